import {JsonParser, unescaped} from '../../format/json-parser.ts';
import {type Json, type JsonObject, isObject, member} from '../../protocol/json.ts';
import {defaultLimits} from '../../protocol/limits.ts';
import {ScreenError} from './error.ts';
import type {Field} from './grammar.ts';

const HALF_AN_ESCAPE = /(\\\\)|\\(?:u[\da-f]{0,3})?$/gi;
const TYPES = {text: 'string', url: 'string', number: 'number', boolean: 'boolean', list: 'array'};

/** The JSON Schema of the object that holds these fields, closed as structured output wants it. */
export function schemaOf(fields: Field[]): JsonObject {
  const property = ({type, description, fields}: Field): JsonObject => ({
    type: TYPES[type],
    description,
    ...(type === 'list' && {items: fields.length ? schemaOf(fields) : {type: 'string'}}),
  });
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map((field) => [field.name, property(field)])),
    required: fields.map((field) => field.name),
    additionalProperties: false,
  };
}

/** Finds the first JSON object in a model's reply, whatever is said or fenced around it. */
export class ObjectReader {
  /** The object, once it is closed. */
  value?: JsonObject;
  parser: JsonParser;
  readonly #onMember?: (value: Json) => void;

  constructor(onMember?: (value: Json) => void) {
    this.#onMember = onMember;
    this.parser = this.#newParser();
  }

  push(text: string): void {
    for (let at = 0; at < text.length && !this.value && !this.parser.fault;) {
      const {parser} = this;
      if (!parser.open.length) at = text.indexOf('{', at);
      if (at < 0) return;
      at = parser.read(text, at);
      // A brace with no key after it belongs to the words before the object.
      if (parser.fault && parser.keys[0] === '') this.parser = this.#newParser();
    }
  }

  #newParser(): JsonParser {
    return new JsonParser(defaultLimits.depth, (value) => {
      if (this.parser.open.length) this.#onMember?.(value);
      else this.value = value as JsonObject;
    });
  }

  /** Why there is no value. */
  get fault(): string {
    return this.parser.fault ?? (this.parser.open.length ? 'it is cut off' : 'it holds no JSON object');
  }
}

type Write = [path: string, value: Json];

const failure = (cause: string) => new ScreenError('WRITER_FAILED', `The writer's reply is not usable: ${cause}.`);

/** Turns the writer's growing JSON into writes to the data model. What the grammar did not ask for is dropped. */
export class GrowingText {
  /** The fields of which something has been written, and those that are whole. */
  readonly started = new Set<string>();
  readonly finished = new Set<string>();
  readonly #fields: Field[];
  readonly #reader = new ObjectReader((value) => this.#take(value));
  #writes: Write[] = [];
  #size = 0;
  /** How much of the open string was written. */
  #shown = 0;
  #fault?: string;

  constructor(fields: Field[]) {
    this.#fields = fields;
  }

  /** Whether more text could add anything. */
  get done(): boolean {
    return Boolean(this.#reader.value ?? this.#fault ?? this.#reader.parser.fault);
  }

  /** The writes that a chunk gives. */
  push(chunk: string): Write[] {
    this.#size += chunk.length;
    if (this.#size > defaultLimits.stringBytes) {
      this.#fault = `it is longer than ${defaultLimits.stringBytes} characters`;
    } else this.#reader.push(chunk);
    const {parser} = this.#reader;
    // A long string is sent again only when it has grown by a share, which keeps the total linear.
    if (
      !this.done &&
      parser.reading === 'string' &&
      parser.expected === 'a value' &&
      parser.raw.length > this.#shown * 1.05
    ) {
      const [path, type] = this.#place();
      const text = unescaped(parser.raw.replace(HALF_AN_ESCAPE, '$1'));
      if (type === 'text' && text && !/[\ud800-\udbff]$/.test(text)) this.#writes.push([path, text]);
      if (text) this.#shown = parser.raw.length;
    }
    for (const [path] of this.#writes) this.started.add(path.split('/')[1]);
    return this.#writes.splice(0);
  }

  /** All that was written. Throws if it is broken or lacks a field. */
  end(): JsonObject {
    const {value, fault} = this.#reader;
    if (this.#fault || !value) throw failure(this.#fault ?? fault);
    const missing = this.#fields.find(({name}) => member(value, name) === undefined);
    if (missing) throw failure(`it lacks "${missing.name}"`);
    return Object.fromEntries(this.#fields.map(({name}) => [name, value[name]]));
  }

  /** The path of the value being read, and what the grammar wants there. */
  #place(): [string, (Field['type'] | 'object')?] {
    const {open, keys} = this.#reader.parser;
    let path = '';
    let type: Field['type'] | 'object' | undefined = 'object';
    let fields = this.#fields;
    for (const [i, container] of open.entries()) {
      if (type !== (Array.isArray(container) ? 'list' : 'object')) return [path];
      if (Array.isArray(container)) {
        path += `/${container.length}`;
        type = fields.length ? 'object' : 'text';
      } else {
        const field = fields.find(({name}) => name === keys[i]);
        path += `/${keys[i]}`;
        type = field?.type;
        fields = field?.fields ?? [];
      }
    }
    return [path, type];
  }

  #take(value: Json): void {
    this.#shown = 0;
    const [path, type] = this.#place();
    const {open, keys} = this.#reader.parser;
    if (!type || value === null || this.#fault) return;
    const found = Array.isArray(value) ? 'array' : typeof value;
    const wanted = type === 'object' ? type : TYPES[type];
    if (found === 'number' && type === 'text') this.#writes.push([path, String(value)]);
    else if (found !== wanted) this.#fault = `${path} must be of type ${wanted}, not ${found}`;
    // The members of a container were written one by one, and the visitor may have changed them since.
    else if (Array.isArray(value) ? !value.length : !isObject(value)) this.#writes.push([path, value]);
    if (open.length === 1 && !this.#fault) this.finished.add(keys[0]);
  }
}
