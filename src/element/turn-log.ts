import {snapshot} from '../store/snapshot.ts';
import type {Store} from '../store/store.ts';
import type {Turn, TurnEnd} from '../transport/turn.ts';

/** By surface, the way to take back what a turn did to it. What the visitor typed stays. */
type Rollback = Map<string, () => void>;

/** Which turns run, how the last one ended, and what it takes to run that one again. */
export class TurnLog {
  /** The last turn and its end, until the next begins. */
  last: {turn: Turn; end: TurnEnd} | undefined;
  /** Whether the latest turn is an action with values that the visitor has changed since. */
  outdated = false;
  #actedOn: string | undefined;
  readonly #store: Store;
  readonly #running = new Map<Turn, Rollback>();
  #rollback: Rollback | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  get running(): boolean {
    return this.#running.size > 0;
  }

  /** Whether the last turn failed or was stopped. */
  get unfinished(): boolean {
    return this.#rollback !== undefined;
  }

  start(turn: Turn): void {
    if (!turn.replaces) this.outdated = false;
    this.#actedOn = turn.action?.surfaceId;
    const rollback = turn.replaces && this.#rollback;
    this.#rollback = undefined;
    this.last = undefined;
    rollback?.forEach((takeBack) => takeBack());
    this.#running.set(turn, new Map());
  }

  /** False if the turn is none of this log's. */
  end(turn: Turn, end: TurnEnd): boolean {
    const rollback = this.#running.get(turn);
    if (!rollback) return false;
    this.#running.delete(turn);
    this.last = {turn, end};
    this.#rollback = end.outcome === 'done' ? undefined : rollback;
    return true;
  }

  /** The visitor has edited a surface. True if that has made the latest turn outdated. */
  noteEdit(surfaceId: string): boolean {
    if (this.outdated || surfaceId !== this.#actedOn) return false;
    this.outdated = true;
    return true;
  }

  /** Call before each message that names a surface. */
  beforeChange(surfaceId: string): void {
    for (const rollback of this.#running.values()) {
      if (!rollback.has(surfaceId)) rollback.set(surfaceId, this.#checkpoint(surfaceId));
    }
  }

  #checkpoint(surfaceId: string): () => void {
    const store = this.#store;
    const surface = store.surfaces.get(surfaceId);
    const revert = surface?.checkpoint();
    return () => {
      if (store.surfaces.get(surfaceId) === surface) return revert?.();
      // The turn created it, deleted it or both.
      store.delete(surfaceId);
      if (surface) store.apply(snapshot(surface));
    };
  }
}
