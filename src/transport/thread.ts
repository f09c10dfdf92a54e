import {Fault} from '../protocol/errors.ts';
import {clone, isObject, type Json, type JsonObject} from '../protocol/json.ts';
import type {Interrupt} from './turn.ts';

/** What a protocol remembers between turns. It is plain JSON with no obscured value, and part of a stored format. */
export type Thread = {
  protocol: string;
  /** AG-UI's `threadId`, the AI SDK's chat id or A2A's `contextId`. */
  id?: string;
  /** The history, in the protocol's own form. */
  messages: JsonObject[];
  /** AG-UI's shared state. */
  state?: Json;
  /** The A2A task that waits for input. */
  taskId?: string;
  interrupts: Interrupt[];
  /** Hashes of what each recent activity, artifact or message has held, so that a repetition is not drawn again. */
  seen?: Record<string, number[]>;
  /** Whether AG-UI's A2UI middleware has shown itself. */
  middleware?: boolean;
};

export const newThread = (protocol = ''): Thread => ({protocol, messages: [], interrupts: []});

const isListWithIds = (list: unknown): boolean =>
  Array.isArray(list) && list.every((item) => isObject(item) && typeof item.id === 'string');

/** A copy of a saved thread. It throws if that is damaged, or was saved under another protocol. */
export function readThread(saved: unknown, protocol = ''): Thread {
  const refuse = (cause: string) => new Fault('VALIDATION_FAILED', `The saved thread ${cause}.`);
  if (!isObject(saved)) throw refuse('is not an object');
  if (saved.protocol !== protocol) throw refuse(`is of the protocol "${saved.protocol}", not "${protocol}"`);
  for (const name of ['messages', 'interrupts']) {
    if (!isListWithIds(saved[name])) throw refuse(`needs "${name}", a list of objects with ids`);
  }
  for (const name of ['id', 'taskId']) {
    if (typeof (saved[name] ?? '') !== 'string') throw refuse(`has a "${name}" that is not a string`);
  }
  const {seen = {}} = saved;
  if (!isObject(seen) || !Object.values(seen).every(Array.isArray)) throw refuse('has a "seen" that is not of lists');
  return clone(saved) as Thread;
}
