import {toError} from '../protocol/errors.ts';
import {STOPPED, type Delivery, type Outgoing} from './adapter.ts';
import type {Receiver} from './connection.ts';
import {asTurnFault, TurnFault, type TurnEnd} from './turn.ts';

export interface TurnQueueOptions {
  /** Whether a message waits until the reply to the one before has ended. */
  oneAtATime: boolean;
  /** Whether the connection's status is that of this turn, and not of a stream. */
  setsStatus(outgoing: Outgoing): boolean;
  deliver(outgoing: Outgoing, delivery: Delivery): Promise<void>;
  ended(outgoing: Outgoing, end: TurnEnd): void;
}

/** Runs turns, tells the receiver how each begins and ends, and stops or repeats them. */
export class TurnQueue {
  readonly #receiver: Receiver;
  readonly #options: TurnQueueOptions;
  readonly #running = new Map<AbortController, Outgoing>();
  /** Those that wait, each as the function that lets it start. */
  readonly #waiting: (() => void)[] = [];
  /** The last turn, if it failed or was stopped. */
  #unfinished?: Outgoing;
  #busy = 0;

  constructor(receiver: Receiver, options: TurnQueueOptions) {
    this.#receiver = receiver;
    this.#options = options;
  }

  get idle(): boolean {
    return !this.#busy;
  }

  get canRetry(): boolean {
    return Boolean(this.#unfinished);
  }

  /** `life` aborts when the connection stops. */
  async run(outgoing: Outgoing, life: AbortSignal): Promise<void> {
    if (outgoing.turn) this.#unfinished = undefined;
    const mustWait = this.#options.oneAtATime && !this.idle;
    this.#busy++;
    if (mustWait) await new Promise<void>((start) => this.#waiting.push(start));
    let end: TurnEnd;
    try {
      if (life.aborted) throw new TurnFault('unsent', 'The connection was closed.');
      end = await this.#perform(outgoing, life);
    } finally {
      this.#busy--;
      this.#waiting.shift()?.();
    }
    this.#options.ended(outgoing, end);
    if (end.outcome === 'failed') throw end.fault;
  }

  retry(life: AbortSignal): Promise<void> | void {
    const last = this.#unfinished;
    if (last?.turn) return this.run({...last, turn: {...last.turn, replaces: last.turn}}, life);
  }

  stop(): void {
    for (const [controller, {turn}] of this.#running) if (turn) controller.abort(STOPPED);
  }

  async #perform(outgoing: Outgoing, life: AbortSignal): Promise<TurnEnd> {
    const receiver = this.#receiver;
    const {turn} = outgoing;
    const controller = new AbortController();
    const signal = AbortSignal.any([life, controller.signal]);
    const setsStatus = turn && this.#options.setsStatus(outgoing);
    this.#running.set(controller, outgoing);
    if (turn) receiver.turnStarted(turn);
    if (setsStatus) receiver.status('connecting');
    let end: TurnEnd = {outcome: 'done'};
    try {
      await this.#options.deliver(outgoing, {
        signal,
        isAwaited: () => this.#waiting.length > 0,
        opened: () => setsStatus && receiver.status('open'),
      });
    } catch (thrown) {
      end = signal.aborted ? {outcome: 'stopped'} : {outcome: 'failed', fault: asTurnFault(thrown)};
    }
    controller.abort();
    this.#running.delete(controller);
    if (!turn) return end;
    if (end.outcome !== 'done' && !this.#waiting.length) this.#unfinished = outgoing;
    if (setsStatus && !life.aborted) {
      receiver.progress(undefined);
      if (end.outcome === 'failed') receiver.status('failed', toError(end.fault));
      else if (![...this.#running.values()].some((other) => other.turn)) receiver.status('closed');
    }
    receiver.turnEnded(turn, end);
    return end;
  }
}
