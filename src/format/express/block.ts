import {overLimit, quote} from '../../protocol/errors.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Place} from '../../protocol/origin.ts';
import {pattern, type Cursor} from './cursor.ts';
import {OpenString} from './open-string.ts';
import {Parser} from './parser.ts';
import type {Program} from './program.ts';
import {Recovery, TAG} from './recovery.ts';
import {SyntaxNode, KEYWORDS, LONGEST_WORD, CompileError, NAME, PATH} from './syntax.ts';

const WORD = new RegExp(`[?@]?${NAME}`, 'uy');
const PATH_TEXT = new RegExp(PATH, 'uy');
const NUMBER = pattern(
  String.raw`[+-]?(?:\d{1,400}(?:\.\d{0,400})?|\.\d{1,400})(?:e[+-]?\d{1,9})?`,
  String.raw`[+-]?\d{0,400}(?:\.\d{0,400})?(?:e[+-]?\d{0,9})?`,
);
const STRING = pattern('(?:r|\\$)?(?:"""|")', '(?:r|\\$)?"{0,2}');
const TICKS = pattern('`{3,5}[\\w-]{1,20}(?=[\\r\\n])|`{1,5}', '`{1,2}|`{3,5}[\\w-]{0,20}');
/** What follows the first word of a sentence, and never the first of a statement. */
const SENTENCE_REST = pattern(String.raw`[,.!?'\u2019]| \p{L}`, ' ?');
const LINE_BREAK = String.raw`\r?\n[ \t]{0,80}`;
const PATH_REST_START = String.raw`\r?|${LINE_BREAK}[\w/]{0,200}[ \t]{0,80}`;
const TARGET_REST = pattern(String.raw`${LINE_BREAK}[\w/]{1,200}`, PATH_REST_START);
const VALUE_REST = pattern(String.raw`${LINE_BREAK}[\w/]{1,200}(?![\w/]|[ \t]{0,80}[=(])`, PATH_REST_START);
const COMMENT_TEXT = /[^\r\n<*]*/y;
const HINTS: [RegExp, string][] = [
  [/['‘’“”`]/, ': strings take straight double quotes'],
  [/[-+*/%!&|<>?]/, ': there are no operators'],
  [/\./, ': the keys of a path are joined by "/"'],
];

const PUNCTUATION = ',()=:[]{}';

/** How the block began: with its tag, or as a bare program that may be in a code fence. */
export type Opening = 'tag' | 'bare' | 'fence';

/** Cuts one block into tokens as it arrives. Each step gives false when it needs more text. */
export class Block {
  readonly #cursor: Cursor;
  readonly #limits: Limits;
  readonly #program: Program;
  readonly #parser: Parser;
  readonly #opening: Opening;
  readonly #place: Place;
  #string?: OpenString;
  #comment?: 'line' | 'block';
  #recovery?: Recovery;
  #empty = true;
  #closed = false;
  #spaced = true;
  /** Until a statement has a string, there is nothing to show of it. */
  #hasString = false;
  /** The last line on which a statement began, and the column of the first one there. */
  #line: Place = {line: 0, column: 0};
  #reread = 0;

  constructor(cursor: Cursor, limits: Limits, program: Program, opening: Opening) {
    this.#cursor = cursor;
    this.#limits = limits;
    this.#program = program;
    this.#opening = opening;
    this.#place = {line: cursor.line, column: cursor.column};
    this.#parser = new Parser(limits, {
      statement: (statement) => {
        program.run(statement, cursor.sinceMark);
        cursor.unmark();
      },
      isCallable: (name, target) => program.isCallable(name, target),
      isBrokenName: (first, second) => program.isBrokenName(first, second),
    });
  }

  /** Reads all that it can, and says whether the block is over. */
  read(): boolean {
    while (!this.#closed) {
      try {
        if (this.#step()) continue;
        if (!this.#cursor.ended) break;
        this.#endOfText();
      } catch (thrown) {
        this.#recover(CompileError.of(thrown, this.#cursor));
      }
    }
    if (this.#closed) this.#program.closeBlock();
    else if (this.#hasString && !this.#parser.idle) this.#program.draft(this.#parser.current, this.#cursor.sinceMark);
    return this.#closed;
  }

  #step(): boolean {
    const cursor = this.#cursor;
    if (this.#recovery) {
      if (!this.#recovery.run(cursor)) return false;
      this.#recovery = undefined;
    }
    if (cursor.sinceMark > this.#limits.messageBytes) {
      const {target, value} = this.#parser.current;
      throw CompileError.of(overLimit('messageBytes', this.#limits, 'The statement'), target ?? value ?? cursor);
    }
    if (cursor.at >= cursor.text.length) return false;
    if (this.#string) return this.#readString(this.#string);
    if (this.#comment) return this.#readComment();
    const char = cursor.text[cursor.at];
    if (char <= ' ' || char === ';' || (char > '~' && /[\s\u200b]/.test(char))) {
      if (char === ';') this.#parser.pause();
      else if (char === '\n' || char === '\r') this.#parser.lineBreak();
      cursor.skip(1);
      this.#spaced = true;
      return true;
    }
    if (PUNCTUATION.includes(char)) {
      this.#begin();
      this.#parser.punctuation(char, cursor);
      if (this.#parser.idle) cursor.unmark();
      cursor.at++;
      this.#spaced = false;
      return true;
    }
    // It takes two characters to tell a comment from a number, and a raw string from a name.
    const next = cursor.text[cursor.at + 1];
    if (next === undefined && !cursor.ended && char !== '"') return false;
    if (char === '#' || (char === '/' && (next === '/' || next === '*')) || (char === '-' && next === '-')) {
      this.#comment = char === '/' && next === '*' ? 'block' : 'line';
      cursor.at += char === '#' ? 1 : 2;
      this.#spaced = true;
      return true;
    }
    if (char === '<') return this.#readTag();
    if (char === '`') return this.#readTicks();
    if (char === '"' || (next === '"' && 'rR$'.includes(char))) return this.#openString();
    if (char === '$') return this.#readPath();
    return char <= '9' ? this.#readNumber() : this.#readWord();
  }

  /** Notes where a statement begins, so that it can be read again if it turns out to be bad. */
  #begin(): void {
    if (!this.#parser.idle) return;
    const {line, column} = this.#cursor;
    this.#cursor.mark();
    this.#empty = false;
    this.#hasString = false;
    if (line !== this.#line.line) this.#line = {line, column};
  }

  #take(kind: SyntaxNode['kind'], text: string, length: number): SyntaxNode {
    if (text.length > LONGEST_WORD) this.#refuse(`A name or path is longer than ${LONGEST_WORD} characters`);
    this.#begin();
    const node = new SyntaxNode(kind, text, this.#cursor);
    this.#parser.value(node);
    this.#cursor.skip(length);
    this.#spaced = false;
    return node;
  }

  #refuse(cause?: string): never {
    const {text, at} = this.#cursor;
    const char = String.fromCodePoint(text.codePointAt(at) ?? 0);
    this.#begin();
    cause ??= `Unexpected ${quote(char)}${HINTS.find(([chars]) => chars.test(char))?.[1] ?? ''}`;
    throw CompileError.syntax(this.#cursor, cause);
  }

  /** Whether a word that ends here may go on in the next chunk. */
  #mayGrow(end: number): boolean {
    return end >= this.#cursor.text.length && !this.#cursor.ended;
  }

  #readWord(): boolean {
    const cursor = this.#cursor;
    const word = cursor.asciiName() ?? cursor.match(WORD);
    if (this.#mayGrow(cursor.at + (word?.length ?? 1))) return false;
    if (!word) this.#refuse();
    if (this.#spaced) this.#parser.pause();
    if (this.#opening === 'bare' && this.#parser.idle && cursor.column === 1 && /^\p{Lu}/u.test(word)) {
      // With no tag or fence to end the program, a sentence does.
      const rest = cursor.look(SENTENCE_REST, cursor.at + word.length);
      this.#closed = Boolean(rest);
      if (rest !== null) return this.#closed;
    }
    const literal = KEYWORDS.get(word);
    if (literal !== undefined) this.#take('literal', word, word.length).value = literal;
    else if (word[0] === '?') this.#take('check', word.slice(1), word.length);
    else this.#take(word === '_' ? 'skip' : 'name', word, word.length);
    return true;
  }

  #readNumber(): boolean {
    const text = this.#cursor.look(NUMBER);
    if (text === undefined) return false;
    if (!text) this.#refuse();
    if (!Number.isFinite(Number(text))) this.#refuse(`The number ${quote(text)} is too large`);
    this.#take('literal', text, text.length).value = Number(text);
    return true;
  }

  #readPath(): boolean {
    const cursor = this.#cursor;
    const path = cursor.run(PATH_TEXT, cursor.at + 1);
    const end = cursor.at + 1 + path.length;
    if (this.#mayGrow(end)) return false;
    if (this.#spaced) this.#parser.pause();
    const rest = path.endsWith('/') ? cursor.look(this.#parser.idle ? TARGET_REST : VALUE_REST, end) : null;
    if (rest === undefined) return false;
    this.#take('path', rest ? path + rest.trim() : path, 1 + path.length + (rest?.length ?? 0));
    return true;
  }

  #openString(): boolean {
    const {text, at} = this.#cursor;
    const isPlain = text[at] === '"' && at + 1 < text.length && text[at + 1] !== '"';
    const opener = isPlain ? '"' : this.#cursor.look(STRING);
    if (!opener) return false;
    const node = this.#take(opener[0] === '$' ? 'path' : 'literal', '"', opener.length);
    this.#string = new OpenString(node, opener);
    this.#hasString = true;
    return true;
  }

  #readString(string: OpenString): boolean {
    const progressed = string.step(this.#cursor);
    if (!string.node.open) this.#string = undefined;
    return progressed;
  }

  #readComment(): boolean {
    const cursor = this.#cursor;
    const {text, at} = cursor;
    const char = text[at];
    if (this.#comment === 'line') {
      const end = char === '<' ? cursor.look(TAG) : char === '\n' || char === '\r';
      if (end === undefined) return false;
      if (end === true || (end && end[1] === '/')) this.#comment = undefined;
    } else if (char === '*') {
      if (at + 1 === text.length && !cursor.ended) return false;
      if (text[at + 1] === '/') {
        this.#comment = undefined;
        cursor.at += 2;
      }
    }
    if (this.#comment) cursor.skip(1 + cursor.run(COMMENT_TEXT, at + 1).length);
    return true;
  }

  #readTicks(): boolean {
    const ticks = this.#cursor.look(TICKS);
    if (!ticks) return false;
    this.#parser.pause();
    if (!this.#parser.idle) this.#refuse();
    this.#cursor.skip(ticks.length);
    this.#closed = this.#opening === 'fence' && /^`{3,}$/.test(ticks);
    return true;
  }

  #readTag(): boolean {
    const tag = this.#cursor.look(TAG);
    if (tag === undefined) return false;
    if (!tag) this.#refuse();
    this.#endStatement();
    const closes = tag[1] === '/';
    if (closes && this.#empty) this.#program.report(CompileError.syntax(this.#place, 'The block is empty'));
    if (closes || this.#empty) this.#cursor.skip(tag.length);
    else this.#reportUnclosed();
    this.#closed = closes || !this.#empty;
    return true;
  }

  #endStatement(): void {
    if (this.#string) throw CompileError.syntax(this.#string.node, 'This string is never closed');
    this.#parser.pause();
    const {inside, current} = this.#parser;
    const start = current.target ?? current.value;
    if (inside) throw CompileError.syntax(inside, `The bracket of ${quote(inside.text)} is never closed`);
    if (start) throw CompileError.syntax(start, 'This statement is unfinished');
  }

  #endOfText(): void {
    this.#endStatement();
    if (this.#comment === 'block') this.#program.report(CompileError.syntax(this.#cursor, 'A comment is never closed'));
    // Text that was cut inside a statement has had its error.
    else if (!this.#recovery) this.#reportUnclosed();
    this.#closed = true;
  }

  #reportUnclosed(): void {
    if (this.#opening === 'tag') this.#program.report(CompileError.syntax(this.#place, 'The block has no </a2ui>'));
  }

  /** Drops the statement, and looks for the next one from its start: a missing quote or bracket may have hidden it. */
  #recover(error: CompileError): void {
    const cursor = this.#cursor;
    this.#program.drop(this.#parser.reset(), cursor.sinceMark, error);
    this.#string = undefined;
    this.#comment = undefined;
    this.#recovery = new Recovery(this.#line.column);
    this.#reread += cursor.sinceMark;
    if (cursor.sinceMark && this.#reread < 4 * cursor.offset) cursor.rewind();
    cursor.unmark();
  }
}
