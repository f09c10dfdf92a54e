// The stored format of `save()`. Whatever a released version has written must open in every later one.
import {overLimit} from '../protocol/errors.ts';
import {isObject, sizeOf, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Session} from '../session.ts';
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
