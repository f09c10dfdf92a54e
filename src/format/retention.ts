// An error may come long after its message, so a component keeps the text that it came from. This bounds that memory.
import type {Limits} from '../protocol/limits.ts';

/** What an origin holds in order to be exact. Once released, it points to the start of its message. */
export interface Retained {
  release(): void;
}

/** The characters in one generation, and what an entry counts for beside its own. */
const GENERATION = 500_000;
const OVERHEAD = 200;

/** By conversation, which has one object of limits. */
const generations = new WeakMap<Limits, {older: Retained[]; newer: Retained[]; size: number}>();

export function retain(limits: Limits, entry: Retained, size: number): void {
  let kept = generations.get(limits);
  if (!kept || kept.size > GENERATION) {
    for (const old of kept?.older ?? []) old.release();
    kept = {older: kept?.newer ?? [], newer: [], size: 0};
    generations.set(limits, kept);
  }
  kept.newer.push(entry);
  kept.size += size + OVERHEAD;
}
