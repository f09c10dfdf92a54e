import type {Edition} from '../../protocol/messages.ts';
import type {Place} from '../../protocol/origin.ts';
import type {FormatContext, FormatOutput, FormatReader} from '../format.ts';
import {hasComponent, SilenceCheck} from '../silence.ts';
import {Block, type Opening} from './block.ts';
import {Cursor, pattern, TAG_END, TAG_END_START} from './cursor.ts';
import {Program} from './program.ts';
import {OPENING, OPENING_START} from './recovery.ts';
import {NAME, placeOf} from './syntax.ts';

const FENCE = '`{3,5}[\\w-]{0,20}\\s{0,80}';
const COMMENTS = String.raw`(?:(?:#|//|--)[^\r\n<]{0,200}[\r\n]\s{0,80}){0,8}`;
const PROGRAM = pattern(
  `(?:${FENCE})?(?=${COMMENTS}${OPENING})`,
  `\`{1,2}|(?:${FENCE})?${COMMENTS}(?:${OPENING_START}|[/-]|(?:#|//|--)[^\\r\\n<]{0,200})`,
);
/** A statement that no other language would have, or the call of what may be a component. */
const TELLING = new RegExp(
  String.raw`(?:^|;)[ \t]*(?:(?:surface|deleteSurface)\s*\(|\$/\S{0,200}[ \t]*=|(?<name>${NAME})[ \t]*=\s*(?<callee>\p{Lu}\w*)\s*\((?<list>\[)?)`,
  'gmu',
);
/** How far to look for one. */
const LOOK_AHEAD = 2000;
/** A tag with a sentence running on after it is only being talked about. */
const MENTION = '`?(?:[.,:] |\\)| \\p{L}{1,20}(?:[.,]| \\p{L}))';
const MENTION_START = '`?(?:[.,:]| (?:\\p{L}{1,20} ?)?)?';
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
  readonly #silence: SilenceCheck;
  readonly #program: Program;
  readonly #cursor = new Cursor();
  #block?: Block;
  #atStart = true;
  /** The last block opened with backticks, which are matched after it. */
  #wrapped = false;
  /** The prose is inside a code fence of its own, whose end must not be taken for a wrapper. */
  #fenced = false;
  /** Where the present run of prose began. */
  #proseStart?: Place;
  #said = '';
  /** White space that is passed on only between two pieces of prose. Undefined before the first. */
  #gap?: string;

  constructor(edition: Edition, context: FormatContext, output: FormatOutput) {
    this.#context = context;
    this.#silence = new SilenceCheck('Express', context, output);
    this.#output = output;
    this.#program = new Program(edition, context, this.#silence.output);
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
    this.#silence.end();
  }

  #readBlock(block: Block): boolean {
    if (block.read()) this.#block = undefined;
    this.#program.flush();
    return !this.#block;
  }

  #readProse(): boolean {
    const cursor = this.#cursor;
    if (this.#atStart) cursor.skip(cursor.run(SPACE).length);
    if (cursor.at >= cursor.text.length) return false;
    if (this.#wrapped) {
      const ticks = cursor.look(CLOSING_TICKS);
      if (ticks === undefined) return false;
      cursor.skip(ticks?.length ?? 0);
      this.#wrapped = false;
      return true;
    }
    if (this.#atStart || (!this.#fenced && cursor.text.startsWith('```', cursor.at))) {
      const fence = this.#untaggedProgram();
      if (fence === undefined) return false;
      this.#atStart = false;
      if (fence !== null) {
        cursor.skip(fence.length);
        this.#open(fence ? 'fence' : 'bare');
        return true;
      }
    }
    let prose = cursor.run(PLAIN);
    if (!prose) {
      prose = cursor.run(TICKS);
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
    this.#proseStart ??= placeOf(cursor);
    this.#silence.noteProse(prose, this.#proseStart);
    cursor.skip(prose.length);
    this.#say(prose);
    return true;
  }

  /**
   * The fence, or nothing, that opens a program with no tags here. Null if none does, and undefined while that depends
   * on what comes next. Prose and other languages have assignments too, so it takes a telling statement.
   */
  #untaggedProgram(): string | null | undefined {
    const cursor = this.#cursor;
    const fence = cursor.look(PROGRAM);
    if (typeof fence !== 'string') return fence;
    const language = fence.replace(/^`+(?:(?:plain)?te?xt\b)?/, '').trim();
    if (/^(?:a2ui|express)/i.test(language)) return fence;
    const start = cursor.at + fence.length;
    const ahead = cursor.text.slice(start, start + LOOK_AHEAD);
    const [text, afterEnd] = ahead.split(/```|<a2ui/i);
    const isExpected = this.#atStart && !language;
    for (const {groups: {name, callee, list} = {}} of text.matchAll(TELLING)) {
      if (!callee) return fence;
      const isRoot = name === 'root';
      // Models label Express as Python, but Python too has a Button and an Image.
      if ((isRoot || !language) && hasComponent(this.#context, callee)) return fence;
      // An unknown component is a slip in a root with children or at the very start, unless it is a formula's `SUM(`.
      const isSlip = fence ? isRoot && !language && (list || this.#atStart) : /\p{Ll}/u.test(callee);
      if (isSlip) return fence;
    }
    if (afterEnd !== undefined) return null;
    // A program may open with a long variable.
    if (ahead.length === LOOK_AHEAD) return isExpected && /=\s*[[{"]/.test(text) ? fence : null;
    return cursor.ended ? null : undefined;
  }

  #open(opening: Opening): void {
    this.#flushProse();
    this.#proseStart = undefined;
    this.#silence.noteBlock(placeOf(this.#cursor));
    this.#block = new Block(this.#cursor, this.#context.limits, this.#program, opening);
  }

  #say(text: string): void {
    const words = text.trimEnd();
    if (words) {
      this.#said += this.#gap === undefined ? words.trimStart() : this.#gap + words;
      this.#gap = text.slice(words.length);
    } else if (this.#gap !== undefined) this.#gap += text;
  }

  #flushProse(): void {
    const said = this.#said;
    this.#said = '';
    if (said) this.#output.prose(said);
  }
}
