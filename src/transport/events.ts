// Server-sent events.
import {createParser} from 'eventsource-parser';
import {overLimit, toError, type A2uiError} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import {isSignal, isWholeMessage} from './framing.ts';

export interface ServerEvent {
  /** Empty in a block that has only an id. */
  data: string;
  id?: string;
  event?: string;
  /** The stream ended before the event's blank line, so a proxy may have cut it. */
  unfinished?: boolean;
}

export interface EventHandlers {
  event(event: ServerEvent): void;
  error(error: A2uiError): void;
  retry?(milliseconds: number): void;
}

export interface EventParser {
  /** Takes a line or a part of one. */
  feed(piece: string): void;
  end(): void;
}

/** An event over the size limit is reported and passed over. */
export function eventParser(limits: Limits, handlers: EventHandlers): EventParser {
  let overflow = false;
  let dropping = false;
  let unfinished = false;
  /** The id of the block that has just ended, until an event claims it. */
  let bareId: string | undefined;
  const parser = createParser({
    maxBufferSize: limits.messageBytes + 'data: '.length,
    onRetry: handlers.retry,
    onError(error) {
      if (error.type === 'max-buffer-size-exceeded') overflow = true;
    },
    onId(id) {
      bareId = id;
    },
    onEvent(event) {
      bareId = undefined;
      if (!dropping) handlers.event(unfinished ? {...event, unfinished} : event);
      dropping = false;
    },
  });
  return {
    feed(piece) {
      parser.feed(piece);
      if (bareId !== undefined) handlers.event({data: '', id: bareId});
      bareId = undefined;
      if (!overflow) return;
      if (!dropping) handlers.error(toError(overLimit('messageBytes', limits, 'An event')));
      overflow = false;
      dropping = true;
      // What is left of the event becomes an event of its own, which is dropped.
      parser.reset();
      parser.feed(`data:${/\r?\n$|\r$/.exec(piece.slice(-2))?.[0] ?? ''}`);
    },
    end() {
      unfinished = true;
      parser.feed('\n\n');
    },
  };
}

/** Tells the events of one stream that hold content from those that only keep its connection alive. */
export class SignalFilter {
  #betweenMessages = true;

  passes({data, event = ''}: ServerEvent): boolean {
    if (!data || isSignal(event, data, this.#betweenMessages)) return false;
    this.#betweenMessages = isWholeMessage(data);
    return true;
  }
}
