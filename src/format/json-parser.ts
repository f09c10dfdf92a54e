import {quote} from '../protocol/errors.ts';
import {type Json, type JsonObject, parseJson, put} from '../protocol/json.ts';

const SPACE = /\s*/y;
const WORD = /[\w.+-]*/y;
const STRAIGHT = /[^"\\]*/y;
const CURLY = /[^"”\\]*/y;

/** Where a sticky pattern's match from `at` ends; 0 if there is none. */
export function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(text);
  return pattern.lastIndex;
}

/** The string that stands between two quotes, where a model may have left raw line breaks and tabs. */
export const unescaped = (raw: string): string | undefined =>
  raw.includes('\\')
    ? (parseJson(`"${raw.replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1))}"`) as string)
    : raw;

/**
 * Parses one JSON value from text that is cut anywhere, in linear time and without recursion. It lets pass what has
 * one meaning: trailing commas, curly quotes as delimiters and raw line breaks in strings.
 */
export class JsonParser {
  /** The containers that are open, outermost first. Each holds only its finished members. */
  readonly open: (Json[] | JsonObject)[] = [];
  /** For each open container, the key being read; empty in an array. */
  readonly keys: string[] = [];
  /** The text so far of the string or word being read. */
  raw = '';
  /** The pattern for the inside of the token being read, if there is one. */
  #token?: RegExp;
  expected: 'a value' | 'a key' | 'a colon' | 'a comma' = 'a value';
  /** Why the text is not JSON. Nothing more can be read. */
  fault?: string;
  #escaped = false;
  readonly #depth: number;
  readonly #onValue: (value: Json) => boolean | void;

  /**
   * `onValue` hears each finished value before it joins its container, and returns true to take it instead and
   * pause. Containers deeper than `depth` are left empty, which bounds the memory that nesting can take.
   */
  constructor(depth: number, onValue: (value: Json) => boolean | void) {
    this.#depth = depth;
    this.#onValue = onValue;
  }

  /** What is half read, if anything. */
  get reading(): 'word' | 'string' | undefined {
    return this.#token && (this.#token === WORD ? 'word' : 'string');
  }

  /**
   * Reads on from `at` until a pause, a fault or the end of the text, and returns where it stopped. It also pauses
   * inside an array near the top, which may be a list of messages.
   */
  read(text: string, at: number): number {
    const {open, keys} = this;
    while (at < text.length && !this.fault) {
      let value: Json | undefined;
      const token = this.#token;
      const {expected} = this;
      if (token) {
        const end = past(token, text, this.#escaped ? at + 1 : at);
        this.#escaped = token !== WORD && text[end] === '\\';
        this.raw += text.slice(at, (at = this.#escaped ? end + 1 : end));
        if (this.#escaped || at === text.length) continue;
        this.#token = undefined;
        if (token === WORD) value = parseJson(this.raw);
        else {
          at++;
          value = unescaped(this.#unwrapped());
        }
        if (value === undefined) {
          this.fault = `${quote(this.raw)} ${token === WORD ? 'is not a value' : 'has a bad escape'}`;
          break;
        }
        if (expected === 'a key') {
          keys[keys.length - 1] = value as string;
          this.expected = 'a colon';
          continue;
        }
      } else {
        const char = text[at];
        const inArray = Array.isArray(open.at(-1));
        const wantsValue = expected === 'a value';
        if ((wantsValue || expected === 'a key') && (char === '"' || char === '“' || char === '”')) {
          this.#token = char === '"' ? STRAIGHT : CURLY;
        } else if (char === ':' && expected === 'a colon') this.expected = 'a value';
        else if (char === ',' && expected === 'a comma') this.expected = inArray ? 'a value' : 'a key';
        else if (wantsValue && (char === '{' || char === '[')) {
          open.push(open.length > this.#depth ? (char === '{' ? NO_MEMBERS : NO_ITEMS) : char === '{' ? {} : []);
          keys.push('');
          if (char === '{') this.expected = 'a key';
        } else if (inArray ? char === ']' : char === '}' && !wantsValue && expected !== 'a colon') {
          value = open.pop();
          keys.pop();
        } else if (wantsValue && past(WORD, text, at) > at) {
          this.#token = WORD;
          at--;
        } else {
          const end = past(SPACE, text, at);
          if (end === at) this.fault = `expected ${expected} but found ${quote(char)}`;
          at = end;
          continue;
        }
        at++;
        this.raw = '';
        if (char === '[' && open.length < 3) break;
        if (value === undefined) continue;
      }
      this.expected = 'a comma';
      if (this.#onValue(value) || !open.length) break;
      const parent = open.at(-1)!;
      if (open.length > this.#depth) continue;
      if (Array.isArray(parent)) parent.push(value);
      else put(parent, keys.at(-1)!, value);
    }
    return at;
  }

  /** A raw line break is only wrapping in a key or an id; in prose and data it is meant. */
  #unwrapped(): string {
    const {raw, keys} = this;
    const isName =
      /[\r\n]/.test(raw) &&
      (this.expected === 'a key' ||
        (/^(id|component|child|children|\w+Id)$/.test(keys.at(-1) || keys.at(-2)!) &&
          !keys.slice(0, 9).some((key) => /^(value|dataModel|context)$/.test(key))));
    return isName ? raw.replace(/[\r\n]\s*/g, '') : raw;
  }
}

const NO_MEMBERS: JsonObject = {};
const NO_ITEMS: Json[] = [];
