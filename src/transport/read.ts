// The one reader of responses and streams.
import {messageOf} from '../protocol/errors.ts';
import {nextTask} from '../protocol/next-task.ts';
import type {Receiver} from './connection.ts';
import {eventParser, type EventParser, type ServerEvent} from './events.ts';
import {inTime, isEventStream} from './http.ts';
import {TurnFault} from './turn.ts';

/** How long reading may keep the page busy, in milliseconds. */
const SLICE = 12;

export interface Input {
  next(): Promise<{done?: boolean; value?: unknown}>;
  /** Asked before each piece: it throws to stop the reading, or gives a promise to pause it. */
  ready(): Promise<void> | void;
  /** Left out where only the first line can tell. */
  isEventStream?: boolean;
}

export interface Output {
  /** A line, or a part of one, of input that is not SSE. */
  text(piece: string): void;
  event(event: ServerEvent): void;
  /** What is neither bytes nor text. */
  value?(value: unknown): void;
  retry?(milliseconds: number): void;
}

export const isBytes = (value: unknown): value is BufferSource =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

/** Reads to the end, and leaves the page time to draw. */
export async function read(input: Input, output: Output, receiver: Receiver): Promise<void> {
  const decoder = new TextDecoder();
  let {isEventStream} = input;
  let events: EventParser | undefined;
  let deadline = performance.now() + SLICE;

  function takeText(piece: string): void {
    isEventStream ??= piece.startsWith('data: ');
    if (!isEventStream) return output.text(piece);
    events ??= eventParser(receiver.limits, {...output, error: (error) => receiver.error(error)});
    events.feed(piece);
  }

  for (;;) {
    const {done, value} = await input.next();
    const content = done ? decoder.decode() : isBytes(value) ? decoder.decode(value, {stream: true}) : value;
    for (const piece of typeof content === 'string' ? (content.match(/[^\n]+\n?|\n/g) ?? ['']) : [content]) {
      if (performance.now() > deadline) {
        await nextTask();
        deadline = performance.now() + SLICE;
      }
      for (let paused = input.ready(); paused; paused = input.ready()) await paused;
      if (typeof piece !== 'string') output.value?.(piece);
      else if (piece) takeText(piece);
    }
    if (done) return events?.end();
  }
}

/** The body of a request of our own. `patience` limits each wait for more, in milliseconds. */
export function bodyOf(response: Response, signal: AbortSignal, patience?: number): Input {
  const reader = (response.body ?? new Blob().stream()).getReader();
  // A page's own `fetch` may have dropped the signal.
  const cancel = () => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  const next = () =>
    reader.read().catch((thrown) => {
      throw new TurnFault('cut', `The reply broke off: ${messageOf(thrown)}`);
    });
  return {
    next: patience === undefined ? next : () => inTime(next(), signal, patience, 'cut'),
    ready: () => signal.throwIfAborted(),
    isEventStream: isEventStream(response),
  };
}
