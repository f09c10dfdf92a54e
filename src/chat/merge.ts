import type {SavedConversation} from '../index.ts';

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Their items with our changes to them, and then those that we have added. */
function mergeLists<Item extends {id?: unknown}>(base: Item[] = [], ours: Item[] = [], theirs: Item[] = []): Item[] {
  const byId = (items: Item[]) => new Map(items.map((item) => [item.id, item]));
  const [before, own, merged] = [byId(base), byId(ours), byId(theirs)];
  for (const id of before.keys()) if (!own.has(id)) merged.delete(id);
  for (const [id, item] of own) if (!same(item, before.get(id))) merged.set(id, item);
  return [...merged.values()];
}

/** Joins what two tabs have each made of `base`, so that neither loses a turn. */
export function merge(
  base: SavedConversation | undefined,
  ours: SavedConversation,
  theirs: SavedConversation,
): SavedConversation {
  const ourChanges = Object.entries(ours.thread).filter(
    ([name, value]) => !same(value, base && Reflect.get(base.thread, name)),
  );
  return {
    ...theirs,
    surfaces: mergeLists(base?.surfaces, ours.surfaces, theirs.surfaces),
    transcript: mergeLists(base?.transcript, ours.transcript, theirs.transcript),
    thread: {
      ...theirs.thread,
      ...Object.fromEntries(ourChanges),
      messages: mergeLists(base?.thread.messages, ours.thread.messages, theirs.thread.messages),
    },
  };
}
