import {statedVersion} from '../protocol/envelope.ts';
import {type Json, type JsonObject, member} from '../protocol/json.ts';
import type {FormatOutput} from './format.ts';
import {JsonParser} from './json-parser.ts';
import type {JsonSource} from './json-source.ts';

/** Hands on the messages of a whole value: a list, `{messages: […]}` or one alone. */
export function sendMessages(value: Json, source: JsonSource, output: FormatOutput): void {
  const list = Array.isArray(value) ? value : member(value, 'messages');
  if (Array.isArray(list)) list.forEach((message, index) => output.message(message, undefined, source.origin(index)));
  else output.message(value, undefined, source.origin());
}

/** An open message whose components can be drawn ahead of it. */
interface Draft {
  operation: string;
  /** The members that came before the components, beside the operation and inside it. */
  outer: JsonObject;
  inner: JsonObject;
  components: Json[];
  sent: number;
}

const without = (object: Json, known: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object ?? {}).filter(([key]) => !Object.hasOwn(known, key)));

/** Hands on the messages of one growing JSON value as each closes, and their components even sooner. */
export class GrowingMessages {
  readonly parser: JsonParser;
  /** The text of the message being read. */
  source: JsonSource;
  #draft?: Draft;
  /** The message, or the whole value, at whose end the parser paused. */
  #finished?: {value: Json; isListed: boolean};
  readonly #output: FormatOutput;

  constructor(depth: number, source: JsonSource, output: FormatOutput) {
    this.source = source;
    this.#output = output;
    // The margin is for the envelope, so that what is too deep still looks too deep to the store.
    this.parser = new JsonParser(depth + 16, (value) => this.#take(value));
  }

  /** How many of the open containers only wrap messages. */
  get wrappers(): number {
    const {open, keys} = this.parser;
    return Array.isArray(open[0]) ? 1 : keys[0] === 'messages' && Array.isArray(open[1]) ? 2 : 0;
  }

  /** Hands on the components that were finished since the last call. */
  flush(): void {
    const draft = this.#draft;
    if (!draft || draft.sent === draft.components.length) return;
    if (draft.sent) this.#send(draft);
    else this.#send(draft, draft.outer, draft.inner);
  }

  /** Hands on what the last read finished, and says whether it finished anything. */
  deliver(): boolean {
    if (!this.#finished) return false;
    const {value, isListed} = this.#finished;
    const draft = this.#draft;
    this.#finished = undefined;
    this.#draft = undefined;
    if (draft?.sent) {
      this.#send(draft, without(value, draft.outer), without(member(value, draft.operation) ?? null, draft.inner));
    } else sendMessages(isListed ? [value] : value, this.source, this.#output);
    return true;
  }

  /** Each member goes in one piece only, so that a fault in it is reported once. */
  #send(draft: Draft, outer?: JsonObject, inner?: JsonObject): void {
    const {sent} = draft;
    const {version} = draft.outer;
    const body = {...inner, surfaceId: draft.inner.surfaceId, components: draft.components.slice(sent)};
    draft.sent = draft.components.length;
    this.#output.message({...(version && {version}), ...outer, [draft.operation]: body}, sent, this.source.origin());
  }

  #take(value: Json): boolean {
    const {open, keys} = this.parser;
    if (open.length > 5) return false;
    const base = this.wrappers;
    if (open.length === base) {
      this.#finished = {value, isListed: base > 0};
      return true;
    }
    if (!this.#draft && open.length === base + 3 && keys[base + 1] === 'components') {
      const [outer, inner, components] = open.slice(base) as [JsonObject, JsonObject, Json[]];
      const operation = keys[base];
      const version = statedVersion(outer);
      // What is not known yet could change the meaning of the components, so then they wait for their message.
      const drawable =
        operation === 'createSurface'
          ? this.#output.createsInPieces && version?.endsWith('1.0') && inner.catalogId
          : operation === (version ? 'updateComponents' : 'surfaceUpdate');
      if (drawable && inner.surfaceId && components.length === 0) {
        this.#draft = {operation, outer: {...outer}, inner: {...inner}, components, sent: 0};
      }
    }
    return false;
  }
}
