import {overLimit} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';

/** The limits that are totals, each with what it counts. */
const SUBJECTS = {
  surfaces: 'The number of surfaces',
  components: 'The number of components',
  instances: 'The number of rendered components',
  textBytes: 'The rendered text',
  dataBytes: 'The data',
};

export type Total = keyof typeof SUBJECTS;

/** One batch of drawing, or one press, may do the work of this many `steps` limits. */
const LIMITS_PER_BATCH = 8;
/** What each component may still do after that, so that plain ones beside a hostile one are drawn. */
const LAST_STEPS = 4000;

/** All the memory and work that one conversation's streams may use. */
export class Budget {
  readonly limits: Limits;
  /** Asked before a total is refused, for as long as it answers that it has let go of something. */
  makeRoom: ((name: Total, askerId?: string) => boolean) | undefined;
  readonly #used: Record<Total, number> = {surfaces: 0, components: 0, instances: 0, textBytes: 0, dataBytes: 0};
  #steps = 0;
  /** Work on obscured values is counted apart, or running out would tell the agent something about them. */
  #secretSteps = 0;
  /** Work in the present burst of messages that was larger than the messages that caused it. */
  #redone = 0;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  room(name: Total): number {
    return this.limits[name] - this.#used[name];
  }

  /** `askerId` names the surface that needs the room. */
  fits(name: Total, amount: number, askerId?: string): boolean {
    if (amount <= 0) return true;
    // Letting go of everything else would not help an amount that is over the whole limit.
    if (amount > this.limits[name]) return false;
    while (amount > this.room(name)) if (!this.makeRoom?.(name, askerId)) return false;
    return true;
  }

  exceeded(name: Total, subject = SUBJECTS[name]): Error {
    return overLimit(name, this.limits, subject);
  }

  /** Takes an amount, or gives it back if it is negative. Throws, and takes nothing, if it does not fit. */
  take(name: Total, amount: number, subject?: string): void {
    if (!this.fits(name, amount)) throw this.exceeded(name, subject);
    this.#used[name] += amount;
  }

  /** Counts what is held already and cannot be refused. If that passes the limit, the next `take` is refused. */
  count(name: Total, amount: number): void {
    this.#used[name] += amount;
  }

  /** The steps that the next component may take. */
  allowance(secret = false): number {
    const {steps} = this.limits;
    return this.#isExhausted(secret) ? Math.min(steps, LAST_STEPS) : steps;
  }

  /** Counts work that has been done. */
  spent(steps: number, secret = false): void {
    if (secret) this.#secretSteps += steps;
    else this.#steps += steps;
  }

  /** Counts work that is about to be done, and throws if it may not be. */
  spend(steps: number, secret = false): void {
    this.spent(steps, secret);
    if (this.#isExhausted(secret)) throw overLimit('steps', this.limits, 'The work to compute a value');
  }

  /** Whether a small message may still cause work on a large part of the data. */
  mayRedo(): boolean {
    return this.#redone < this.limits.steps / 2;
  }

  checkRedo(): void {
    if (!this.mayRedo()) throw overLimit('steps', this.limits, 'The work that these messages cause');
  }

  redone(steps: number): void {
    if (!this.#redone) queueMicrotask(() => (this.#redone = 0));
    this.#redone += steps + 1;
  }

  /** Starts a new batch of work. */
  refill(): void {
    this.#steps = 0;
    this.#secretSteps = 0;
  }

  #isExhausted(secret: boolean): boolean {
    return (secret ? this.#secretSteps : this.#steps) > LIMITS_PER_BATCH * this.limits.steps;
  }
}
