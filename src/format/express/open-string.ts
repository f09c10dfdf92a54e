import type {Cursor} from './cursor.ts';
import {Mistake, type Expression} from './syntax.ts';

const PLAIN = /[^"\\\r\n]*/y;
const ESCAPES: Record<string, string> = {n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"'};

/** Reads the inside of a string or a quoted path. Its expression always holds the text so far. */
export class OpenString {
  readonly expression: Expression;
  readonly #raw: boolean;
  readonly #triple: boolean;
  #text = '';
  /** Line breaks that count only if more text follows them. */
  #breaks = '';

  constructor(expression: Expression, opener: string) {
    this.expression = expression;
    this.#raw = opener[0] === 'r';
    this.#triple = opener.length > 2;
    expression.open = true;
    expression.value = '';
  }

  /** Reads one run of text, one escape or the closing quotes. False if that takes more input. */
  step(cursor: Cursor): boolean {
    const {text, at, ended} = cursor;
    const triple = this.#triple;
    const char = text[at];
    let piece = char;
    let length = 1;
    if (char === '"') {
      if (triple && !ended && '""'.startsWith(text.slice(at, at + 3))) return false;
      if (!triple || text.startsWith('"""', at)) return this.#close(cursor);
    } else if (char === '\\') {
      if (at + 1 === text.length && !ended) return false;
      if (!this.#raw && Object.hasOwn(ESCAPES, text[at + 1])) [piece, length] = [ESCAPES[text[at + 1]], 2];
    } else if (char === '\r' || char === '\n') {
      if (this.#raw && !triple) throw Mistake.syntax(this.expression, 'This raw string is not closed');
      // CRLF reads as LF, and only triple quotes keep the breaks at a string's edges.
      piece = char === '\n' && triple ? char : '';
      if (char === '\n' && !triple && this.#text) this.#breaks += char;
    } else {
      piece = cursor.match(PLAIN)!;
      length = piece.length;
    }
    if (piece) {
      this.expression.value = this.#text += this.#breaks + piece;
      this.#breaks = '';
    }
    if (char === '\n') cursor.skip(1);
    else cursor.at += length;
    return true;
  }

  #close(cursor: Cursor): true {
    if (this.expression.kind === 'path') this.expression.text = this.#text;
    this.expression.open = false;
    cursor.at += this.#triple ? 3 : 1;
    return true;
  }
}
