import {overLimit} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';

type Total = 'surfaces' | 'components' | 'instances' | 'textBytes' | 'dataBytes';

/** How much of the limits on totals is in use. */
export class Quota {
  readonly #used: Record<Total, number> = {surfaces: 0, components: 0, instances: 0, textBytes: 0, dataBytes: 0};
  readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  room(name: Total): number {
    return this.limits[name] - this.#used[name];
  }

  /** Takes an amount, or gives it back if it is negative. Throws, and takes nothing, if it does not fit. */
  take(name: Total, amount: number, subject = 'This'): void {
    if (amount > 0 && amount > this.room(name)) throw overLimit(name, this.limits, subject);
    this.#used[name] += amount;
  }
}
