// The stored format of `save()`. Whatever a released version has written must open in every later one.
import {overLimit, quote} from '../protocol/errors.ts';
import {isObject, sizeOf, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {nextTask} from '../protocol/next-task.ts';
import {Session} from '../session.ts';
import {snapshot} from '../store/snapshot.ts';
import {readThread, type Thread} from '../transport/thread.ts';

export interface SavedSurface {
  id: string;
  /** As `snapshot()` gives them. */
  messages: AgentMessage[];
}

export interface SavedConversation {
  version: 1;
  surfaces: SavedSurface[];
  thread: Thread;
  /** Written by `<a2ui-chat>`. */
  transcript?: JsonObject[];
}

/** Milliseconds of work after which the page gets a turn. */
const SLICE = 12;

export function writeSaved({store}: Session, thread: Thread): SavedConversation {
  const surfaces = [...store.surfaces.values()].filter(({creation}) => creation);
  return {version: 1, surfaces: surfaces.map((surface) => ({id: surface.id, messages: snapshot(surface)})), thread};
}

/** Takes what `save()` gave, or its JSON text. It throws the cause if that has the wrong shape. */
export function readSaved(input: unknown, protocol: string | undefined, limits: Limits): SavedConversation {
  const saved: unknown = typeof input === 'string' ? JSON.parse(input) : input;
  if (!isObject(saved)) throw new Error('It is not an object.');
  const {version, surfaces, thread} = saved;
  if (version !== 1) throw new Error(`Its "version" is ${JSON.stringify(version)}, and this release reads 1.`);
  const isSurface = (item: unknown) => isObject(item) && typeof item.id === 'string' && Array.isArray(item.messages);
  if (!Array.isArray(surfaces) || !surfaces.every(isSurface)) {
    throw new Error('Its "surfaces" is not a list of {id, messages}.');
  }
  if (thread && sizeOf(thread) > limits.dataBytes) throw overLimit('dataBytes', limits, 'Its "thread"');
  return {...saved, thread: readThread(thread, protocol)} as unknown as SavedConversation;
}

/** Works through a list, and gives the page a turn now and then. It gives a promise only if it had to. */
export function inSlices<Item>(items: Item[], signal: AbortSignal, work: (item: Item) => void): Promise<void> | void {
  const deadline = performance.now() + SLICE;
  for (const [index, item] of items.entries()) {
    if (performance.now() > deadline) return nextTask().then(() => inSlices(items.slice(index), signal, work));
    signal.throwIfAborted();
    work(item);
  }
}

/** Tries the surfaces in a session like this one, and fails with the cause if anything of theirs would be lost. */
export function checkSurfaces(like: Session, surfaces: SavedSurface[], signal: AbortSignal): Promise<void> | void {
  let loss: string | undefined;
  const {store} = new Session({
    limits: like.limits,
    catalogIds: like.store.aliases,
    onError({code, message, harmless}) {
      // A catalog may be defined later, and its surfaces then draw.
      if (!harmless && code !== 'CATALOG_NOT_FOUND') loss ??= message;
    },
  });
  return inSlices(surfaces, signal, ({id, messages}) => {
    store.apply(messages);
    if (!store.surfaces.get(id)?.creation) loss ??= 'Its messages do not create it.';
    if (loss) throw new Error(`The surface ${quote(id)} is damaged. ${loss}`);
  });
}
