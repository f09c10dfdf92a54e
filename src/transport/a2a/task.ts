import {member, type Json} from '../../protocol/json.ts';
import type {Run} from '../dialogue/run.ts';
import {mentionsMessage, opensMessage} from '../framing.ts';
import {hash} from '../hash.ts';
import {isA2uiType, pushUpdates} from '../payloads.ts';
import {agentFault} from '../turn.ts';
import {uuid} from '../uuid.ts';

interface Part {
  text?: string;
  data?: Json;
  mediaType?: string;
  mimeType?: string;
  metadata?: {mimeType?: string; adk_thought?: boolean};
}

/** A message, an artifact, a task or an update of one, in either version. */
export interface Item {
  id?: string;
  messageId?: string;
  artifactId?: string;
  contextId?: string;
  taskId?: string;
  role?: string;
  parts?: Part[];
  /** The name of `parts` in A2A 0.3 over HTTP+JSON. */
  content?: Part[];
  append?: boolean;
  status?: {state: string; message?: Item};
  artifact?: Item;
  artifacts?: Item[];
  history?: Item[];
}

const partsOf = ({parts, content}: Item): Part[] => parts ?? content ?? [];

const isFromUser = ({role = ''}: Item): boolean => /user/i.test(role);

const typeOf = (part: Part) => [part.metadata?.mimeType, part.mediaType, part.mimeType].find(isA2uiType);

/** A2A 0.3 has no lists as data, so its SDK wraps them. Its HTTP+JSON wraps all data. */
function contentOf({data, text}: Part): Json {
  const inner = member(data, 'data') ?? data;
  return member(inner, 'value') ?? inner ?? text ?? null;
}

function isUi(part: Part): boolean {
  if (typeOf(part)) return true;
  const json = part.data === undefined ? '' : JSON.stringify(contentOf(part));
  return opensMessage(json) && mentionsMessage(json);
}

const isProse = (part: Part): boolean => typeof part.text === 'string' && !part.metadata?.adk_thought && !isUi(part);

const proseOf = (parts: Part[]): string =>
  parts
    .filter(isProse)
    .map(({text}) => text)
    .join('');

/** Follows the task of one turn, and shows each thing that it says once, however often it is repeated. */
export class TaskReader {
  id?: string;
  /** Absent until the agent has given one. */
  state?: string;
  /** Whether the agent has ended the turn. */
  ended = false;
  /** How often something new has come. */
  news = 0;
  /** The agent's own spelling of the media type. */
  mimeType?: string;
  readonly #run: Run;
  readonly #messageId = uuid();
  /** The prose of each artifact and message of this turn. */
  readonly #texts = new Map<string, string>();
  /** The hashes of the messages that came while the task was working, which may be one for each token. */
  readonly #passing = new Map<string, number[]>();
  /** The pieces of prose that were shown, and the kind of holder of the last. */
  readonly #pieces: string[] = [];
  #lastProseKind = '';
  #lastUi = {kind: '', key: 0};

  constructor(run: Run) {
    this.#run = run;
  }

  get isWorking(): boolean {
    return /working|submitted/i.test(this.state ?? '');
  }

  take(item: Item): void {
    const {thread} = this.#run;
    const {status, artifact, artifacts = [], history = []} = item;
    // Only a whole task has an `id`.
    const isWhole = item.id !== undefined;
    this.id = item.taskId || item.id || this.id;
    thread.id = item.contextId || thread.id;
    if (status && status.state !== this.state) this.news++;
    this.state = status?.state ?? this.state;
    const state = status?.state ?? '';
    const hasFailed = /failed|rejected/i.test(state);
    // A finished task refuses messages.
    if (status) thread.taskId = /required/i.test(state) ? this.id : undefined;

    for (const message of history.slice(history.findLastIndex(isFromUser) + 1)) {
      if (message.messageId !== status?.message?.messageId) this.#show(message, 'message', true);
    }
    this.#show(item, 'message', false);
    if (artifact) this.#show(artifact, 'artifact', !item.append && Boolean(artifact.artifactId));
    for (const whole of artifacts) this.#show(whole, 'artifact', true);
    if (status?.message) this.#show(status.message, 'message', isWhole, hasFailed);

    if (hasFailed) {
      const cause = proseOf(partsOf(status?.message ?? {}));
      throw agentFault(`The agent's task failed. ${cause}`.trim(), /rejected/i.test(state) ? 'declined' : 'failed');
    }
    if (/cancel/i.test(state)) throw agentFault('The task was cancelled on the server.', 'cut');
    // A stream that takes up a waiting task opens with the whole task as it stood, still waiting.
    if (status) this.ended = (isWhole ? /completed/i : /completed|required/i).test(state);
    else if (item.messageId && !this.isWorking) this.ended = true;
  }

  /** `isWhole` says that these are all the holder's parts, some of which may have come before. */
  #show(holder: Item, kind: 'message' | 'artifact', isWhole: boolean, withoutProse = false): void {
    const parts = partsOf(holder);
    if (!parts.length || isFromUser(holder)) return;
    const run = this.#run;
    const name = `${this.id} ${holder.artifactId ?? holder.messageId}`;
    const fresh = this.#unseen(name, parts, isWhole, kind === 'artifact' || !this.isWorking);
    if (fresh.length) this.news++;
    for (const part of fresh) {
      this.mimeType = typeOf(part) ?? this.mimeType;
      if (part.metadata?.adk_thought) run.think(part.text, this.#messageId);
    }

    const before = this.#texts.get(name) ?? '';
    const text = proseOf(parts);
    const continues = isWhole && before && text.startsWith(before);
    const prose = continues ? text.slice(before.length) : proseOf(fresh);
    run.count(prose.length);
    if (!withoutProse && prose && (before || !this.#isEcho(prose, kind))) {
      this.#pieces.push(prose);
      this.#lastProseKind = kind;
      run.speak(prose, this.#messageId);
    }
    this.#texts.set(name, isWhole ? text : before + text);

    const payloads = fresh.filter((part) => !part.metadata?.adk_thought && isUi(part)).map(contentOf);
    if (!payloads.length) return;
    const key = hash(JSON.stringify(payloads));
    if (key !== this.#lastUi.key || kind === this.#lastUi.kind) pushUpdates(run.receiver, payloads);
    this.#lastUi = {kind, key};
  }

  /** `lasts` says that a later turn may repeat the holder too. */
  #unseen(name: string, parts: Part[], isWhole: boolean, lasts: boolean): Part[] {
    const run = this.#run;
    const known = run.seen(name) ?? this.#passing.get(name) ?? [];
    const hashes = parts.map((part) => hash(JSON.stringify(contentOf(part))));
    if (lasts) run.remember(name, isWhole ? hashes : known);
    else this.#passing.set(name, isWhole ? hashes : known);
    if (!isWhole) {
      run.count(hashes.length * 4 + (known.length ? 0 : name.length));
      for (const key of hashes) known.push(key);
      return parts;
    }
    const repeats = Map.groupBy(known, (key) => key);
    return parts.filter((_, index) => repeats.get(hashes[index])?.pop() === undefined);
  }

  /** ADK and its kin say a thing in messages, whole or in pieces, and then once more as one message or an artifact. */
  #isEcho(text: string, kind: string): boolean {
    let end = text.length;
    let count = 0;
    while (end > 0) {
      const piece = this.#pieces.at(-1 - count);
      if (piece === undefined || !text.endsWith(piece, end)) return false;
      end -= piece.length;
      count++;
    }
    return count > 1 || kind !== this.#lastProseKind;
  }
}
