/** Something that depends on a value. */
export interface Watcher {
  /** Only which items a list has matters to it, not what they hold. */
  readonly itemsOnly?: boolean;
  /** `key` is given when the only change is one item: a new last one, or one that is `removed`. */
  invalidate(key?: string, removed?: boolean): void;
}

/** What a watcher subscribes to. Most have one watcher, which needs no set. */
export interface Topic {
  watchers: Watcher | Set<Watcher> | undefined;
  /** Called when the last watcher leaves. */
  clear(): void;
}

export const NO_TOPICS: readonly Topic[] = [];

/** A set of more watchers than this is told only once between two updates, however many messages change its topic. */
const CROWD = 16;
const told = new WeakMap<Set<Watcher>, {round: number; ofItems: boolean}>();
let round = 0;

/** Call when a watcher is about to bring itself up to date. */
export function startRound(): void {
  round++;
}

function tell({watchers}: Topic, ofItems: boolean, key?: string, removed?: boolean): void {
  if (!(watchers instanceof Set)) {
    if (watchers && (ofItems || !watchers.itemsOnly)) watchers.invalidate(key, removed);
    return;
  }
  if (watchers.size > CROWD) {
    const last = told.get(watchers);
    if (last?.round === round && (last.ofItems || !ofItems)) return;
    told.set(watchers, {round, ofItems});
    key = undefined;
  }
  for (const watcher of watchers) if (ofItems || !watcher.itemsOnly) watcher.invalidate(key, removed);
}

/** `key` and `removed` are as for `Watcher.invalidate`. */
export const notify = (topic: Topic, key?: string, removed?: boolean): void => tell(topic, true, key, removed);

/** For a change inside an item, which leaves the items of a list as they are. */
export const notifyOfContent = (topic: Topic): void => tell(topic, false);

/** Moves a watcher from one list of topics to another, and returns the list to pass as `before` next time. */
export function resubscribe(watcher: Watcher, before: readonly Topic[], after: readonly Topic[]): readonly Topic[] {
  startRound();
  if (before === after) return before;
  if (before.length === after.length && before.every((topic, index) => topic === after[index])) return before;
  for (const topic of after) {
    const {watchers} = topic;
    if (watchers instanceof Set) watchers.add(watcher);
    else topic.watchers = watchers && watchers !== watcher ? new Set([watchers, watcher]) : watcher;
  }
  if (!before.length) return after;
  const kept = after.length ? new Set(after) : undefined;
  for (const topic of before) {
    if (kept?.has(topic)) continue;
    const {watchers} = topic;
    if (watchers instanceof Set ? watchers.delete(watcher) && !watchers.size : watchers === watcher) topic.clear();
  }
  return after;
}
