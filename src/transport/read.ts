import {nextTask} from '../protocol/next-task.ts';
import {createParser} from 'eventsource-parser';
import {overLimit, toError} from '../protocol/errors.ts';
import type {Receiver} from './connection.ts';
import {inTime} from './http.ts';

/** How long reading may keep the page busy, in milliseconds. */
const SLICE = 12;

/** Awaited before each piece of input: it throws to stop the reading, or gives a promise to pause it. */
export type Gate = () => Promise<void> | void;

export type Next = () => Promise<{done?: boolean; value?: unknown}>;

export interface ServerEvent {
  data: string;
  id?: string;
  event?: string;
}

export const isBytes = (value: unknown): value is BufferSource =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

/** Reads to the end. Bytes and text are handed on in pieces that hold no line break but at their end. */
export async function drain<T = string>(next: Next, gate: Gate, take: (piece: T) => void): Promise<void> {
  const decoder = new TextDecoder();
  let deadline = performance.now() + SLICE;
  for (let done: boolean | undefined; !done;) {
    const result = await next();
    done = result.done;
    let value = done ? decoder.decode() : result.value;
    if (isBytes(value)) value = decoder.decode(value, {stream: true});
    for (const piece of typeof value === 'string' ? (value.match(/[^\n]+\n?|\n/g) ?? ['']) : [value]) {
      if (performance.now() > deadline) {
        await nextTask();
        deadline = performance.now() + SLICE;
      }
      for (let paused; (paused = gate());) await paused;
      if (piece !== '') take(piece as T);
    }
  }
}

/** Reads the body of a request of our own. `patience` limits each wait for more, in milliseconds. */
export async function drainBody(
  response: Response,
  signal: AbortSignal,
  take: (piece: string) => void,
  patience?: number,
): Promise<void> {
  const reader = response.body?.getReader();
  if (!reader) return;
  // A page's own `fetch` may have dropped the signal.
  const cancel = () => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  await drain(
    () => (patience ? inTime(reader.read(), signal, patience) : reader.read()),
    () => signal.throwIfAborted(),
    take,
  );
}

/** Parses SSE from the pieces that `drain` gives. An event over the size limit is reported and passed over. */
export function eventParser(
  receiver: Receiver,
  take: (event: ServerEvent) => void,
  onRetry?: (milliseconds: number) => void,
): (piece: string) => void {
  let overflow: boolean;
  let afterReturn: boolean;
  let dropping = false;
  const parser = createParser({
    maxBufferSize: receiver.limits.messageBytes + 'data: '.length,
    onRetry,
    onError: (error) => (overflow ||= error.type === 'max-buffer-size-exceeded'),
    onEvent: (event) => (dropping ? (dropping = false) : take(event)),
  });
  return (piece) => {
    overflow = false;
    // The parser would hold back a last CR, and with it an event, to see whether an LF follows.
    parser.feed((afterReturn ? piece.replace(/^\n/, '') : piece).replace(/\r\n?/g, '\n'));
    afterReturn = piece.endsWith('\r');
    if (!overflow) return;
    if (!dropping) receiver.error(toError(overLimit('messageBytes', receiver.limits, 'An event'), ''));
    dropping = true;
    // What is left of the event becomes an event of its own, which is dropped.
    parser.reset();
    parser.feed(afterReturn || piece.endsWith('\n') ? 'data:\n' : 'data:');
  };
}

/** Given to the parser at a clean end, so that a last event without its blank line is not lost. */
export const END_OF_EVENT = '\n\n';
