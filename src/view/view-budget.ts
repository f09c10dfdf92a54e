import type {Definition} from '../protocol/definition.ts';
import type {Path} from '../protocol/pointer.ts';
import type {Budget} from '../store/budget.ts';
import type {Scope} from '../store/scope.ts';
import type {Surface} from '../store/surface.ts';
import type {Watcher} from '../store/topic.ts';
import {InstanceCounter} from './instance-counter.ts';

/** Whether an instance and all below it are known to fit the `instances` limit, known not to, or not yet counted. */
export type Fit = 'fits' | 'too large' | 'uncounted';

/** The verdict on each of some children, by its id or key. */
export type Verdicts = (key: string) => Fit;

export const ALL_FIT: Verdicts = () => 'fits';

type Share = 'instances' | 'textBytes';

interface Hooks {
  /** Lets go of what is kept but not shown. */
  makeRoom(): void;
  /** There is now something in `refused`. */
  refused(): void;
}

/** One view's share of the budget. It counts what components would expand to before any is built. */
export class ViewBudget {
  /** What was refused for a reason outside itself. Any change to the surface, or new room, tries it again. */
  readonly refused = new Set<Watcher>();
  /** A component whose Markdown did not fit in this batch. Its other instances need not be parsed to learn the same. */
  plainText: Definition | undefined;
  readonly #taken = {instances: 0, textBytes: 0};
  readonly #budget: Budget;
  readonly #surface: Surface;
  readonly #hooks: Hooks;
  /** Holds for one slice of drawing, since components and data may change before the next. */
  #counter: InstanceCounter | undefined;
  /** For what was refused. It lasts until the next retry: a fresh allowance in each slice would add up to minutes. */
  #retryCounter: InstanceCounter | undefined;
  #suspended = false;

  constructor(surface: Surface, hooks: Hooks) {
    this.#surface = surface;
    this.#budget = surface.budget;
    this.#hooks = hooks;
  }

  /** Takes an amount, or gives it back if it is negative. Throws if it does not fit. */
  take(name: Share, amount: number): void {
    if (!amount) return;
    if (!this.#suspended) {
      if (!this.#fits(name, amount)) throw this.#budget.exceeded(name);
      this.#budget.count(name, amount);
    }
    this.#taken[name] += amount;
  }

  /** Takes one instance for a stand-in if there is room, and says how many it took. */
  takeSpare(): number {
    const amount = this.#budget.room('instances') > 0 ? 1 : 0;
    this.take('instances', amount);
    return amount;
  }

  tooMany(): Error {
    return this.#budget.exceeded('instances');
  }

  /** A view that is out of the page, or whose surface is gone, holds none of the budget. */
  suspend(suspended: boolean): void {
    if (suspended === this.#suspended) return;
    this.#suspended = suspended;
    const sign = suspended ? -1 : 1;
    this.#budget.count('instances', sign * this.#taken.instances);
    this.#budget.count('textBytes', sign * this.#taken.textBytes);
  }

  /** Whether a component that was too large fits by now. */
  fitsNow(id: string, scope: Scope): boolean {
    this.#retryCounter ??= this.#count;
    return this.#fits('instances', this.#retryCounter.of(id, scope));
  }

  /** Undefined if these rows of a template may not be drawn. */
  admitRows(id: string, list: Path, keys: string[]): Verdicts | undefined {
    return this.#fits('instances', this.#count.ofItems(id, list, keys)) ? ALL_FIT : undefined;
  }

  /**
   * Undefined if none of these children may be drawn. If one alone is too large, the cause is looked for inside it,
   * so that what stands beside the cause is still drawn.
   */
  admitChildren(ids: string[], scope: Scope): Verdicts | undefined {
    if (!this.#fits('instances', ids.length)) return undefined;
    const counter = this.#count;
    const counts = ids.map((id) => counter.of(id, scope));
    const total = counts.reduce((sum, count) => sum + count, 0);
    if (this.#fits('instances', total)) return ALL_FIT;
    const room = this.#budget.room('instances');
    const share = counts.some((count) => count > room) ? room : room / ids.length;
    const heavy = ids.filter((_, index) => counts[index] > share);
    const refused = new Set(heavy.length > 1 ? heavy : []);
    return (id) => (refused.has(id) ? 'too large' : 'uncounted');
  }

  retryLater(watcher: Watcher): void {
    this.refused.add(watcher);
    this.#hooks.refused();
  }

  retry(): void {
    this.#retryCounter = undefined;
    for (const watcher of this.refused) watcher.invalidate();
    this.refused.clear();
  }

  endSlice(done: boolean): void {
    this.#counter = undefined;
    if (done) this.plainText = undefined;
  }

  get #count(): InstanceCounter {
    return (this.#counter ??= new InstanceCounter(this.#surface, this.#surface.limits.instances));
  }

  #fits(name: Share, amount: number): boolean {
    if (amount <= 0 || amount <= this.#budget.room(name)) return true;
    this.#hooks.makeRoom();
    return this.#budget.fits(name, amount, this.#surface.id);
  }
}
