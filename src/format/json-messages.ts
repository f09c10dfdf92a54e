import {type Json, type JsonObject, member} from '../protocol/json.js';
import type {FormatOutput} from './format.js';
import {JsonParser} from './json-parser.js';

/** The messages of a whole value: a list, `{messages: […]}` or one alone. */
export const messagesOf = (value: Json): Json[] => [value, member(value, 'messages')].find(Array.isArray) ?? [value];

/** Hands on the messages of one growing JSON value as each closes, and their components even sooner. */
export class GrowingMessages {
  readonly parser: JsonParser;
  /** Whether the last read stopped because a message, or the whole value, was finished. */
  finished = false;
  /** The finished components of the open message, if they can be drawn ahead of it, and how many have been. */
  #components?: Json[];
  #sent = 0;
  #piece?: (components: Json[]) => JsonObject;
  #operation = '';
  readonly #output: FormatOutput;

  constructor(depth: number, output: FormatOutput) {
    this.#output = output;
    // The margin is for the envelope, so that what is too deep still looks too deep to the store.
    this.parser = new JsonParser(depth + 16, (value) => (this.finished = this.#take(value)));
  }

  /** How many of the open containers only wrap messages. */
  get wrappers(): number {
    const {open, keys} = this.parser;
    return Array.isArray(open[0]) ? 1 : keys[0] === 'messages' && Array.isArray(open[1]) ? 2 : 0;
  }

  /** Hands on the components that were finished since the last call. */
  flush(): void {
    const first = this.#sent;
    const fresh = this.#components?.slice(first);
    if (!fresh?.length) return;
    this.#sent += fresh.length;
    this.#output.message(this.#piece!(fresh), first);
  }

  #take(value: Json): boolean {
    const {open, keys} = this.parser;
    if (open.length > 5) return false;
    const base = this.wrappers;
    if (open.length === base) {
      if (this.#sent) {
        this.#output.message(this.#rest(value as JsonObject), this.#sent);
      } else for (const message of base ? [value] : messagesOf(value)) this.#output.message(message);
      this.#components = undefined;
      this.#sent = 0;
      return true;
    }
    const [message, body, components] = open.slice(base) as [JsonObject, JsonObject, Json[]];
    if (open.length === base + 3 && keys[base + 1] === 'components' && components.length === 0 && !this.#components) {
      const operation = (this.#operation = keys[base]);
      const {version} = message;
      const {surfaceId} = body;
      // What is not known yet could change the meaning of the components, so then they wait for their message.
      if (surfaceId && operation === (version ? 'updateComponents' : 'surfaceUpdate')) {
        this.#components = components;
        this.#piece = (components) => ({...message, [operation]: {surfaceId, components}});
      }
    }
    return false;
  }

  #rest(message: JsonObject): JsonObject {
    const components = this.#components!.slice(this.#sent);
    return {...message, [this.#operation]: {...(message[this.#operation] as JsonObject), components}};
  }
}
