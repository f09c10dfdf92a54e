// What the page has to tell, in words that a model can read.
import {messageOf} from '../../protocol/errors.ts';
import {isObject, type Json} from '../../protocol/json.ts';
import type {Action} from '../../protocol/messages.ts';
import {inTime} from '../http.ts';
import {TurnFault} from '../turn.ts';
import type {Run} from './run.ts';

export interface Attachment {
  name: string;
  mediaType: string;
  /** A `data:` URL. */
  url: string;
}

export interface UserMessage {
  text: string;
  files: Attachment[];
}

/** Something that holds for this turn alone, and is not kept in the history. */
export interface Note {
  description: string;
  value: string;
}

/** JSON without the bytes of uploaded files, which go to `files`. */
function toText(value: unknown, files: Attachment[] = []): string {
  return JSON.stringify(value, (_, item: Json) => {
    if (!isObject(item) || typeof item.url !== 'string' || !/^data:[^,]*;base64,/.test(item.url)) return item;
    const {url, ...rest} = item;
    const mediaType = url.slice('data:'.length, url.indexOf(';')) || 'application/octet-stream';
    if (!files.some((file) => file.url === url)) files.push({name: String(item.name ?? 'file'), mediaType, url});
    return rest;
  });
}

const errorsOf = (run: Run): string => toText(run.outgoing.errors?.map(({error}) => error));

function describeAction({name, surfaceId, sourceComponentId, context, userMessage}: Action, run: Run): UserMessage {
  const files: Attachment[] = [];
  const details = toText({name, surfaceId, sourceComponentId, context}, files);
  // The surface's data goes as a note, which cannot carry its files.
  for (const {surfaces} of Object.values(run.dataEcho)) toText(surfaces[surfaceId], files);
  return {text: `${userMessage ? `${userMessage}\n\n` : ''}I used the interface: ${details}`, files};
}

/** The visitor's side of a turn. An answer to an interrupt has none. */
export function userMessageOf(run: Run, action = run.action): UserMessage | undefined {
  const {turn} = run.outgoing;
  if (!turn) throw new TurnFault('unsent', 'This protocol carries no calls of functions.');
  if (action) return describeAction(action, run);
  if (turn.cause !== 'repair') return turn.text === undefined ? undefined : {text: turn.text, files: []};
  const request = 'Part of your interface could not be shown. Send the corrected parts, and say nothing else.';
  return {text: `${request} The errors: ${errorsOf(run)}`, files: []};
}

/** The page's `context` as it is now. */
export async function contextOf(run: Pick<Run, 'options' | 'receiver' | 'signal'>): Promise<unknown> {
  const {options, receiver, signal} = run;
  const {context} = options;
  try {
    return await inTime(typeof context === 'function' ? context() : context, signal, receiver.limits.replyTimeout);
  } catch (thrown) {
    throw new TurnFault('unsent', `The page's context function failed: ${messageOf(thrown)}`);
  }
}

export function notesOf(run: Run, context: unknown): Note[] {
  const {turn, errors} = run.outgoing;
  const notes: Note[] = [];
  if (context) notes.push({description: 'Context from the page', value: toText(context)});
  for (const {surfaces} of Object.values(run.dataEcho)) {
    notes.push({description: 'The present data of the surfaces', value: toText(surfaces)});
  }
  if (errors?.length && turn?.cause !== 'repair') {
    notes.push({description: 'Errors in your earlier interface, not to be repeated', value: errorsOf(run)});
  }
  return notes;
}
