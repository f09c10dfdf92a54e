import {nextTask} from '../protocol/next-task.ts';
import {startRound} from '../store/topic.ts';

interface View {
  readonly disposed: boolean;
  /** Called after each slice that worked on the view, and at the end of the batch. */
  endSlice(done: boolean): void;
}

export interface Task {
  readonly view: View;
  /** Whether it is in the queue. Clearing this takes it out. */
  queued: boolean;
  update(): void;
}

export interface SliceHooks {
  /** False leaves the tasks waiting until the next `wake`. */
  beforeSlice(): boolean;
  afterSlice(done: boolean): void;
}

/** Milliseconds of drawing after which the page gets a turn. */
const SLICE = 40;
/** Finding the global costs more than reading it. */
const clock = performance;

/** Runs tasks in one batch after a burst of changes, and in slices if there are many. */
export class Scheduler {
  #queue: Task[] = [];
  #deadline = 0;
  /** Whether the hooks have work, even with no task. */
  #again = false;
  #done: Promise<void> | undefined;
  /** The views that the present batch has worked on. */
  readonly #views = new Set<View>();
  readonly #drawing = new Set<Promise<unknown>>();
  readonly #hooks: SliceHooks;

  constructor(hooks: SliceHooks) {
    this.#hooks = hooks;
  }

  /** Resolves once the queue is empty, and the elements that draw in their own time have done so. */
  get idle(): Promise<void> {
    return this.#done || this.#drawing.size ? this.#settle() : Promise.resolve();
  }

  get overdue(): boolean {
    return clock.now() > this.#deadline;
  }

  add(task: Task): void {
    if (task.queued) return;
    task.queued = true;
    this.#queue.push(task);
    this.#done ??= this.#run();
  }

  wake(): void {
    this.#again = true;
    this.#done ??= this.#run();
  }

  /** Has `idle` wait for an element's own update. */
  waitFor(update: Promise<unknown>): void {
    const end = (): boolean => this.#drawing.delete(update);
    this.#drawing.add(update);
    update.then(end, end);
  }

  async #settle(): Promise<void> {
    await this.#done;
    if (this.#drawing.size) await Promise.allSettled(this.#drawing);
  }

  async #run(): Promise<void> {
    try {
      // The rest of the burst comes first.
      await undefined;
      for (let fresh = true; this.#again || this.#queue.length;) {
        if (fresh) this.#deadline = clock.now() + SLICE;
        this.#again = false;
        if (!this.#hooks.beforeSlice()) return;
        this.#slice();
        fresh = (this.#again || this.#queue.length > 0) && this.overdue;
        if (fresh) await nextTask();
      }
    } finally {
      this.#done = undefined;
    }
  }

  #slice(): void {
    const queue = this.#queue;
    let next = 0;
    try {
      while (next < queue.length && !(next && this.overdue)) {
        const task = queue[next++];
        if (!task.queued || task.view.disposed) continue;
        task.queued = false;
        this.#views.add(task.view);
        startRound();
        task.update();
      }
    } finally {
      this.#queue = queue.slice(next);
    }
    const done = !this.#queue.length;
    for (const view of this.#views) view.endSlice(done);
    if (done) this.#views.clear();
    this.#hooks.afterSlice(done);
  }
}
