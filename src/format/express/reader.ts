import type {Edition} from '../../protocol/messages.ts';
import type {FormatContext, FormatOutput, FormatReader} from '../format.ts';
import {Block, type Opening} from './block.ts';
import {Cursor, pattern, TAG_END, TAG_END_START} from './cursor.ts';
import {Program} from './program.ts';
import {OPENING, OPENING_START} from './recovery.ts';

const FENCE = '```[\\w-]{0,20}\\s{0,80}';
const COMMENTS = String.raw`(?:(?:#|//|--)[^\n<]{0,200}\n\s{0,80}){0,8}`;
const PROGRAM = pattern(
  `(?:${FENCE})?(?=${COMMENTS}${OPENING})`,
  `\`{1,2}|(?:${FENCE})?${COMMENTS}(?:${OPENING_START}|[/-]|(?:#|//|--)[^\\n<]{0,200})`,
);
/** A tag with a sentence running on after it is only being talked about. */
const MENTION = '`?(?:[.,] | \\p{L}{1,20}(?:[.,]| \\p{L}))';
const MENTION_START = '`?(?:[.,]| (?:\\p{L}{1,20} ?)?)?';
const OPEN_TAG = pattern(
  `(?:${FENCE}|\`)?<${TAG_END}(?!${MENTION})`,
  `\`{1,2}|${FENCE}|(?:${FENCE}|\`)?<(?:${TAG_END_START}|${TAG_END}${MENTION_START})`,
);
const CLOSING_TICKS = pattern('\\s{0,80}```|`', '\\s{0,80}`{0,2}');
const PLAIN = /[^<`]*/y;
const TICKS = /`{1,3}|</y;
const SPACE = /\s*/y;

/** Splits a turn into prose and blocks. */
export class ExpressReader implements FormatReader {
  readonly #context: FormatContext;
  readonly #output: FormatOutput;
  readonly #program: Program;
  readonly #cursor = new Cursor();
  #block?: Block;
  #atStart = true;
  /** The last block opened with backticks, which are matched after it. */
  #wrapped = false;
  /** The prose is inside a code fence of its own, whose end must not be taken for a wrapper. */
  #fenced = false;
  #said = '';
  /** White space that is passed on only between two pieces of prose. Undefined before the first. */
  #gap?: string;

  constructor(edition: Edition, context: FormatContext, output: FormatOutput) {
    this.#context = context;
    this.#output = output;
    this.#program = new Program(edition, context, output);
  }

  push(text: string): void {
    this.#cursor.append(text);
    while (this.#block ? this.#readBlock(this.#block) : this.#readProse());
    this.#flushProse();
  }

  end(): void {
    this.#cursor.ended = true;
    this.push('');
    this.#program.end();
  }

  #readBlock(block: Block): boolean {
    if (block.read()) this.#block = undefined;
    this.#program.flush();
    return !this.#block;
  }

  #readProse(): boolean {
    const cursor = this.#cursor;
    if (this.#atStart) cursor.skip(cursor.match(SPACE)!.length);
    if (cursor.at >= cursor.text.length) return false;
    if (this.#atStart || this.#wrapped) {
      const found = cursor.look(this.#atStart ? PROGRAM : CLOSING_TICKS);
      if (found === undefined) return false;
      cursor.skip(found?.length ?? 0);
      if (this.#atStart && found !== null) this.#open(found ? 'fence' : 'bare');
      this.#atStart = this.#wrapped = false;
      return true;
    }
    let prose = cursor.match(PLAIN)!;
    if (!prose) {
      prose = cursor.match(TICKS)!;
      const tag = this.#fenced && prose === '```' ? null : cursor.look(OPEN_TAG);
      if (tag === undefined) return false;
      if (tag) {
        this.#wrapped = tag[0] === '`';
        this.#open('tag');
        cursor.skip(tag.length);
        return true;
      }
      if (prose === '```') this.#fenced = !this.#fenced;
    }
    cursor.skip(prose.length);
    this.#say(prose);
    return true;
  }

  #open(opening: Opening): void {
    this.#flushProse();
    this.#block = new Block(this.#cursor, this.#context.limits, this.#program, opening);
  }

  #say(text: string): void {
    const words = text.trimEnd();
    if (words) this.#said += this.#gap === undefined ? words.trimStart() : this.#gap + words;
    if (words) this.#gap = text.slice(words.length);
    else if (this.#gap !== undefined) this.#gap += text;
  }

  #flushProse(): void {
    const said = this.#said;
    this.#said = '';
    if (said) this.#output.prose(said);
  }
}
