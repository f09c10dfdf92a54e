import {quote} from '../protocol/errors.ts';
import {type Json, type JsonObject, parseJson, put} from '../protocol/json.ts';

const SPACE = /\s*/y;
const WORD = /[\w.+@$-]*/y;
/** Nearly every string: whole, on one line and with no escape. */
const PLAIN_STRING = /"[^"\\\r\n]*"/y;
const STRAIGHT = /[^"\\]*/y;
const CURLY = /[^"”\\]*/y;
const SINGLE = /[^'\\]*/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|[^])/g;
const ESCAPES: Record<string, string> = {'"': '"', '\\': '\\', '/': '/', n: '\n', r: '\r', t: '\t', b: '\b', f: '\f'};
const NO_MEMBERS: JsonObject = {};
const NO_ITEMS: Json[] = [];

/** Where a sticky pattern's match from `at` ends; 0 if there is none. */
export function past(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  pattern.test(text);
  return pattern.lastIndex;
}

/**
 * The string that stands between two quotes. A backslash that JSON does not allow is itself. It also shows that the
 * writer escapes none, so that `\frac` and `\beta` beside it are no control characters.
 */
export function unescaped(raw: string, singleQuoted = false): string {
  if (!raw.includes('\\')) return raw;
  const meaning = (escape: string): string | undefined => {
    if (escape.length > 2) return String.fromCharCode(parseInt(escape.slice(2), 16));
    return singleQuoted && escape === "\\'" ? "'" : ESCAPES[escape[1]];
  };
  const hasStray = raw.match(ESCAPE)?.some((escape) => !meaning(escape));
  return raw.replace(ESCAPE, (escape) => (hasStray && /\\[bf]/.test(escape) ? escape : (meaning(escape) ?? escape)));
}

/**
 * Parses one JSON value from text that is cut anywhere, in linear time and without recursion. It lets pass what has
 * one meaning: trailing commas, curly quotes as delimiters, and raw line breaks and stray backslashes in strings.
 */
export class JsonParser {
  /** The containers that are open, outermost first. Each holds only its finished members. */
  readonly open: (Json[] | JsonObject)[] = [];
  /** For each open container, the key being read; empty in an array. */
  readonly keys: string[] = [];
  /** The text so far of the string or word being read. */
  raw = '';
  expected: 'a value' | 'a key' | 'a colon' | 'a comma' = 'a value';
  /** Why the text is not JSON. Nothing more can be read. */
  fault?: string;
  /** Whether single quotes and bare keys pass too. */
  lenient = false;
  /** Hears where in the text each value starts. */
  onStart?: (at: number) => void;
  /** The pattern for the inside of the token being read, if there is one. */
  #token?: RegExp;
  #escaped = false;
  #paused = false;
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

  /** What is half read, or at fault, if anything. */
  get reading(): 'word' | 'string' | undefined {
    return this.#token && (this.#token === WORD ? 'word' : 'string');
  }

  /**
   * Reads on from `at` until a pause, a fault or the end of the text, and returns where it stopped. It also pauses
   * inside an array near the top, which may be a list of messages.
   */
  read(text: string, at: number): number {
    this.#paused = false;
    while (at < text.length && !this.fault && !this.#paused) {
      at = this.#token ? this.#readToken(this.#token, text, at) : this.#readMark(text, at);
    }
    return at;
  }

  #readToken(token: RegExp, text: string, at: number): number {
    let end = past(token, text, this.#escaped ? at + 1 : at);
    this.#escaped = token !== WORD && text[end] === '\\';
    if (this.#escaped) end++;
    this.raw += text.slice(at, end);
    if (this.#escaped || end === text.length) return end;
    const value = token === WORD ? this.#word() : unescaped(this.#unwrapped(), token === SINGLE);
    if (value === undefined) {
      this.fault = `${quote(this.raw)} is not a value`;
      return end;
    }
    this.#endToken(value);
    return token === WORD ? end : end + 1;
  }

  #endToken(value: Json): void {
    this.#token = undefined;
    if (this.expected === 'a key') {
      this.keys[this.keys.length - 1] = String(value);
      this.expected = 'a colon';
    } else this.#finish(value);
  }

  /** Reads what stands between tokens, or opens one. */
  #readMark(text: string, at: number): number {
    const {open, keys, expected} = this;
    const char = text[at];
    const inArray = Array.isArray(open[open.length - 1]);
    const wantsValue = expected === 'a value';
    if (char === ':' && expected === 'a colon') this.expected = 'a value';
    else if (char === ',' && expected === 'a comma') this.expected = inArray ? 'a value' : 'a key';
    else if (wantsValue && (char === '{' || char === '[')) {
      this.onStart?.(at);
      const isTooDeep = open.length > this.#depth;
      if (char === '{') open.push(isTooDeep ? NO_MEMBERS : {});
      else open.push(isTooDeep ? NO_ITEMS : []);
      keys.push('');
      if (char === '{') this.expected = 'a key';
      else this.#paused = open.length < 3;
    } else if (inArray ? char === ']' : char === '}' && !wantsValue && expected !== 'a colon') {
      keys.pop();
      this.raw = '';
      this.#finish(open.pop() ?? null);
    } else {
      this.#token = wantsValue || expected === 'a key' ? this.#tokenAt(text, at) : undefined;
      if (!this.#token) {
        const end = past(SPACE, text, at);
        if (end === at) this.fault = `expected ${expected} but found ${quote(char)}`;
        return end;
      }
      this.raw = '';
      if (wantsValue) this.onStart?.(at);
      if (this.#token === WORD) return at;
      const end = past(PLAIN_STRING, text, at);
      if (end) this.#endToken(text.slice(at + 1, end - 1));
      return end || at + 1;
    }
    return at + 1;
  }

  #tokenAt(text: string, at: number): RegExp | undefined {
    const char = text[at];
    if (char === '"') return STRAIGHT;
    if (char === '“' || char === '”') return CURLY;
    if (char === "'" && this.lenient) return SINGLE;
    return (this.lenient || this.expected === 'a value') && past(WORD, text, at) > at ? WORD : undefined;
  }

  #finish(value: Json): void {
    const {open, keys} = this;
    this.expected = 'a comma';
    this.#paused = Boolean(this.#onValue(value)) || !open.length;
    if (this.#paused || open.length > this.#depth) return;
    const parent = open[open.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else put(parent, keys[keys.length - 1], value);
  }

  #word(): Json | undefined {
    return this.expected === 'a key' ? this.raw : parseJson(this.raw);
  }

  /** A raw line break is only wrapping in a key or an id; in prose and data it is meant. */
  #unwrapped(): string {
    const {raw, keys} = this;
    const isName =
      /[\r\n]/.test(raw) &&
      (this.expected === 'a key' ||
        (/^(id|component|child|children|\w+Id)$/.test(keys.at(-1) || (keys.at(-2) ?? '')) &&
          !keys.slice(0, 9).some((key) => /^(value|dataModel|context)$/.test(key))));
    return isName ? raw.replace(/[\r\n]\s*/g, '') : raw;
  }
}
