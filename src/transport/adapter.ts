// What a connection asks of each protocol.
import {toError} from '../protocol/errors.ts';
import type {RendererMessage} from '../protocol/messages.ts';
import type {ConnectionOptions, Receiver} from './connection.ts';
import type {Thread} from './thread.ts';
import type {InterruptAnswer, Turn} from './turn.ts';

export interface FinishedCall {
  name: string;
  input: unknown;
  /** As JSON. */
  output: string;
}

/** What goes to the agent at one time. */
export interface Outgoing {
  /** Absent where the visitor is not to see a turn, as for a call of the agent's function. */
  turn?: Turn;
  message?: RendererMessage;
  /** The message without its obscured values. */
  redacted?: RendererMessage;
  answers?: InterruptAnswer[];
  /** The errors that the agent has not heard of yet. */
  errors?: RendererMessage[];
  /** The calls of the page's tools that have run for it, which a retry does not run again. */
  calls?: FinishedCall[];
}

export interface Delivery {
  /** Aborts with the reason `STOPPED` if the turn is stopped, and otherwise when it or the connection is over. */
  readonly signal: AbortSignal;
  /** Whether another message waits for this one to end. */
  isAwaited(): boolean;
  /** The reply has begun. */
  opened(): void;
}

export const STOPPED = new DOMException('The turn was stopped.', 'AbortError');

export interface Adapter {
  /** Listens until the signal aborts. It is called again to carry on. */
  open?(signal: AbortSignal): void;
  /** Lasts until the reply has ended. */
  deliver(outgoing: Outgoing, delivery: Delivery): Promise<void>;
  openLink?(url: string, signal: AbortSignal): void;
  dispose?(): void;
}

/** The adapter keeps `thread` up to date, and changes it only as a turn ends. */
export type CreateAdapter = (options: ConnectionOptions, receiver: Receiver, thread: Thread) => Adapter;

/** Ends a connection for a cause that belongs to no turn. */
export function fail(receiver: Receiver, thrown: unknown): void {
  const error = toError(thrown, 'CONNECTION_FAILED');
  receiver.error(error);
  receiver.status('failed', error);
}

/** Settles what a reply that did not reach its end has drawn. That it is unfinished is no further error. */
export function abandon(receiver: Receiver, endChannels: () => void): void {
  receiver.muted('errors', () => {
    endChannels();
    receiver.endTurn();
  });
}
