import {pattern, type Cursor} from './cursor.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';

const PLAIN = /[^"\\\r\n]*/y;
const UNICODE = pattern(String.raw`\\u[\da-f]{4}`, String.raw`\\(?:u[\da-f]{0,3})?`);
const ESCAPES: Record<string, string> = {n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"'};

/** Reads the inside of a string or a quoted path. Its node always holds the text so far. */
export class OpenString {
  readonly node: SyntaxNode;
  readonly #raw: boolean;
  readonly #triple: boolean;
  #text = '';
  /** Line breaks that count only if more text follows them. */
  #breaks = '';

  constructor(node: SyntaxNode, opener: string) {
    this.node = node;
    this.#raw = opener[0] === 'r' || opener[0] === 'R';
    this.#triple = opener.length > 2;
    node.open = true;
    node.value = '';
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
      const unicode = cursor.look(UNICODE);
      if (unicode === undefined) return false;
      const escaped =
        unicode?.[1] === 'u' ? String.fromCharCode(parseInt(unicode.slice(2), 16)) : ESCAPES[text[at + 1]];
      if (escaped && !this.#raw) {
        piece = escaped;
        length = unicode?.length ?? 2;
      }
    } else if (char === '\r' || char === '\n') {
      if (this.#raw && !triple) throw CompileError.syntax(this.node, 'This raw string is not closed');
      // CRLF reads as LF, and only triple quotes keep the breaks at a string's edges.
      piece = char === '\n' && triple ? char : '';
      if (char === '\n' && !triple && this.#text) this.#breaks += char;
    } else {
      piece = cursor.run(PLAIN);
      length = piece.length;
    }
    if (piece) {
      this.#text += this.#breaks + piece;
      this.node.value = this.#text;
      this.#breaks = '';
    }
    if (char === '\n' || char === '\r') cursor.skip(1);
    else cursor.at += length;
    return true;
  }

  #close(cursor: Cursor): true {
    if (this.node.kind === 'path') this.node.text = this.#text;
    this.node.open = false;
    cursor.at += this.#triple ? 3 : 1;
    return true;
  }
}
