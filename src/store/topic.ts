/** Something that depends on a value. */
export interface Watcher {
  /** Only which items a list has matters to it, not what they hold. */
  readonly itemsOnly?: boolean;
  /** `key` is given when the only change is one item: a new last one, or one that is `removed`. */
  invalidate(key?: string, removed?: boolean): void;
}

/** What a watcher subscribes to. Most have one watcher, which needs no set. */
export interface Topic {
  value: Watcher | Set<Watcher> | undefined;
  /** Called when the last watcher leaves. */
  clear(): void;
}

export const NO_TOPICS: readonly Topic[] = [];

export function eachWatcher({value}: Topic, visit: (watcher: Watcher) => void): void {
  if (value instanceof Set) value.forEach(visit);
  else if (value) visit(value);
}

const invalidate = (watcher: Watcher): void => watcher.invalidate();

export const notify = (topic: Topic): void => eachWatcher(topic, invalidate);

/** For a change inside an item, which leaves the items of a list as they are. */
export const notifyOfContent = (topic: Topic): void =>
  eachWatcher(topic, (watcher) => watcher.itemsOnly || watcher.invalidate());

/** Moves a watcher from one list of topics to another, and returns the list to pass as `before` next time. */
export function resubscribe(watcher: Watcher, before: readonly Topic[], after: readonly Topic[]): readonly Topic[] {
  if (before.length === after.length && before.every((topic, index) => topic === after[index])) return before;
  for (let index = 0; index < after.length; index++) {
    const topic = after[index];
    if (topic.value instanceof Set) topic.value.add(watcher);
    else topic.value = topic.value && topic.value !== watcher ? new Set([topic.value, watcher]) : watcher;
  }
  if (!before.length) return after;
  const kept = after.length ? new Set(after) : undefined;
  for (const topic of before) {
    const {value} = topic;
    if (!kept?.has(topic) && (value instanceof Set ? value.delete(watcher) && !value.size : value === watcher))
      topic.clear();
  }
  return after;
}
