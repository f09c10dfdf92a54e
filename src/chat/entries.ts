// What a transcript holds. Entries are saved as they are, so their shape is part of the stored format.
import type {JsonObject} from '../protocol/json.ts';
import type {FailureKind, ToolActivity} from '../transport/turn.ts';

export interface TextEntry {
  id: string;
  /** The visitor's `message` or `action`, and the agent's `prose` or `reasoning`. */
  kind: 'message' | 'action' | 'prose' | 'reasoning';
  text: string;
}

export interface CardEntry {
  id: string;
  kind: 'card';
  surfaceId: string;
  /** `locked` once it has been answered, and `expired` once it has given up its room. */
  state: 'live' | 'locked' | 'expired';
}

export interface ToolEntry {
  id: string;
  kind: 'tool';
  callId: string;
  name: string;
  state: ToolActivity['state'];
}

/** The visitor's answer to a question, which `text` repeats. */
export interface AnswerEntry {
  id: string;
  kind: 'answer';
  text: string;
  state: 'approved' | 'declined';
}

/** Why a reply is not whole. */
export interface EndingEntry {
  id: string;
  kind: 'ending';
  state: FailureKind | 'stopped' | 'limited';
}

export type Entry = TextEntry | CardEntry | ToolEntry | AnswerEntry | EndingEntry;

/** Whether it is a card that still has its surface. */
export const isKeptCard = (entry: Entry): entry is CardEntry => entry.kind === 'card' && entry.state !== 'expired';

/** The strings that each kind has beside its id. */
const MEMBERS = new Map<unknown, string[]>([
  ['message', ['text']],
  ['action', ['text']],
  ['prose', ['text']],
  ['reasoning', ['text']],
  ['card', ['surfaceId', 'state']],
  ['tool', ['callId', 'name', 'state']],
  ['answer', ['text', 'state']],
  ['ending', ['state']],
]);

/** A copy of a saved transcript. It throws if that is damaged. */
export function readEntries(saved: unknown = []): Entry[] {
  if (!Array.isArray(saved)) throw new Error('Its "transcript" is not a list.');
  return saved.map((item: JsonObject | null, index) => {
    const members = MEMBERS.get(item?.kind);
    const names = ['id', 'kind', ...(members ?? [])];
    const missing = members ? names.find((name) => typeof item?.[name] !== 'string') : 'kind';
    if (missing) throw new Error(`Entry ${index} of its "transcript" has no valid "${missing}".`);
    return Object.fromEntries(names.map((name) => [name, item?.[name]])) as unknown as Entry;
  });
}

const prefix = Math.random().toString(36).slice(2, 8);
let count = 0;

/** Unlike any that another tab gives. */
export const newId = (): string => `${prefix}-${count++}`;
