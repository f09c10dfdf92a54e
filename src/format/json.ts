import {ANY_OPERATION} from '../protocol/envelope.ts';
import {overLimit, quote, toError} from '../protocol/errors.ts';
import {parseJson} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Format, FormatContext, FormatOutput, FormatReader} from './format.ts';
import {GrowingMessages, messagesOf} from './json-messages.ts';
import {past} from './json-parser.ts';

/** How a message opens. Nothing inside a string matches, since there the quotes are escaped. */
const MESSAGE = `\\{\\s*["“](version["”]\\s*:\\s*["“][\\w.]+["”]\\s*,\\s*["“])?(${ANY_OPERATION})["”]\\s*:`;
const MESSAGES = `(\\{\\s*["“]messages["”]\\s*:\\s*)?(\\[\\s*)?${MESSAGE}`;
const TAG = '</?a2ui-json(\\s[^<>]{0,99})?>';
const FENCE = '`{1,9}\\w{0,9}';

const AT_MESSAGE = RegExp(MESSAGES, 'y');
const AT_MARK = RegExp(`${TAG}|${FENCE}`, 'iy');
/** What ends prose. Once a reply has shown that it marks its UI, a message in mid-sentence is only being quoted. */
const AFTER_PROSE = RegExp(`(${FENCE}\\s*)?(${TAG}|${MESSAGES})`, 'gi');
const AFTER_MARKED_PROSE = RegExp(`(${FENCE}\\s*)?(${TAG}|(?<=[\\r\\n])${MESSAGES})`, 'gi');
/** Where reading resumes after a broken message, and after a broken line. */
const AFTER_MESSAGE = RegExp(`${TAG}|(?<=[\\r\\n])\`{3}|${MESSAGE}`, 'gi');
const AFTER_LINE = RegExp(`${TAG}|(?<=[\\r\\n])[^\\s\\]}",]|${MESSAGE}`, 'gi');
/** A tail that more text could turn into one of the above. */
const UNDECIDED = /(`{1,9}\w{0,9}\s{0,99})?(<\/?[\w-]{0,9}|<\/?a2ui-json\s[^<>]{0,99}|[[{][\s\w[{"“”.:,]{0,199})?$/gi;
const LONGEST_UNDECIDED = 320;
const LOOK_BACK = 64;
const NEXT_UNIT = /[\r\n]\{/g;
const BREAKS = /\r\n?|\n/g;

function find(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index;
}

/** Finds the JSON in a turn's text, and tells it from prose, marks and damage. */
class JsonReader implements FormatReader {
  /** The text in hand. A little of what was already read stays before `#at`, to look back on. */
  #text = '\n';
  #at = 1;
  #line = 1;
  /** The line on which the present message or run of prose began, and its size so far. */
  #firstLine = 1;
  #size = 0;
  #value?: GrowingMessages;
  /** While passing over prose or damage, the pattern that ends it. */
  #until?: RegExp;
  #inProse = false;
  /** Inside a block or a fence, and after a message that had neither, all text must be JSON. */
  #inBlock = false;
  #inFence = false;
  #bare = false;
  /** Whether the prose has a code fence of its own open. */
  #inCode = false;
  /** Whether a block or a fence was seen, which shows that other text is prose. */
  #marked = false;
  /** The first line of text that is prose if a mark follows and garbage if none does. */
  #doubtfulLine = 0;
  /** After damage, the brackets that wrapped the broken message are left over. */
  #damaged = false;
  /** Space after a block, which is prose only if more prose follows. */
  #gap = '';
  readonly #limits: Limits;
  readonly #isReply?: boolean;
  readonly #output: FormatOutput;

  constructor({limits, isReply}: FormatContext, output: FormatOutput) {
    this.#isReply = isReply;
    this.#limits = limits;
    this.#output = output;
  }

  push(text: string): void {
    this.#read(text, false);
    this.#value?.flush();
  }

  end(): void {
    this.#read('', true);
    if (this.#value) this.#fail('it is cut off');
    else if (this.#inBlock && !this.#until) this.#report(this.#line, 'the <a2ui-json> block is never closed');
    this.#reportDoubtful();
  }

  #read(chunk: string, last: boolean): void {
    const kept = Math.min(this.#at, LOOK_BACK);
    const text = (this.#text = this.#text.slice(this.#at - kept) + chunk);
    this.#at = kept;
    // A unit runs up to the next line that starts with a brace: one line of JSON Lines, or one indented document.
    let unitEnd = 0;
    let tried = false;
    while (this.#at < text.length) {
      const at = this.#at;
      const char = text[at];
      if (this.#until) {
        if (!this.#pass(last)) return;
      } else if (this.#value || this.#opensValue(char, last)) {
        if (at >= unitEnd) {
          unitEnd = (find(NEXT_UNIT, text, at) ?? text.length - 1) + 1;
          tried = false;
        }
        if (!this.#value) {
          this.#begin();
          if (!tried && this.#readWhole(unitEnd)) continue;
          tried = true;
          this.#value = new GrowingMessages(this.#limits.depth, this.#output);
        } else if (char === '{' && this.#atLineStart && this.#value.parser.open.length > this.#value.wrappers) {
          // A line cut where a value may follow must not swallow the next message as that value.
          if (past(AT_MESSAGE, text, at)) {
            this.#fail('it is cut off');
            continue;
          }
          if (this.#undecided(last) === at) return;
        }
        this.#readPart(unitEnd);
      } else if (!this.#readBetween(char, last)) return;
    }
  }

  get #atLineStart(): boolean {
    return /[\r\n]/.test(this.#text[this.#at - 1]);
  }

  get #strict(): boolean {
    return this.#inBlock || this.#inFence || this.#bare;
  }

  /** Where the tail starts that has to wait for more text, if it could start by `place`. */
  #undecided(last: boolean, place = this.#at): number {
    const text = this.#text;
    const earliest = text.length - LONGEST_UNDECIDED;
    return last || place < earliest ? text.length : find(UNDECIDED, text, Math.max(this.#at, earliest))!;
  }

  #advance(to: number): string {
    const from = this.#at;
    const passed = this.#text.slice(from, to);
    this.#line += passed.match(BREAKS)?.length ?? 0;
    if (passed[0] === '\n' && this.#text[from - 1] === '\r') this.#line--;
    this.#size += to - from;
    this.#at = to;
    return passed;
  }

  #opensValue(char: string, last: boolean): boolean {
    if (char !== '{' && char !== '[') return false;
    if (this.#strict) return true;
    if (this.#marked || this.#doubtfulLine) return past(AT_MESSAGE, this.#text, this.#at) > 0;
    // A reply may well open with a Markdown link.
    return char === '{' || /[^a-z]/i.test(this.#text[this.#at + 1] ?? (last ? ' ' : 'a'));
  }

  #begin(): void {
    this.#reportDoubtful();
    this.#bare ||= !this.#marked && !this.#isReply;
    this.#firstLine = this.#line;
    this.#size = 0;
  }

  /** The fast path, for clean and complete text. */
  #readWhole(end: number): boolean {
    const unit = this.#text.slice(this.#at, end).trimEnd();
    const value = unit.length <= this.#limits.messageBytes && /[\]}]/.test(unit.at(-1)!) && parseJson(unit);
    if (!value) return false;
    // Elsewhere, the space that follows may be the start of prose.
    this.#advance(this.#strict ? end : this.#at + unit.length);
    for (const message of messagesOf(value)) this.#output.message(message);
    return true;
  }

  #readPart(end: number): void {
    const value = this.#value!;
    const {parser} = value;
    const room = this.#limits.messageBytes - this.#size;
    if (room <= 0) return this.#refuse();
    if (parser.open.length && parser.open.length === value.wrappers && !parser.reading) {
      // Between the messages of a list: the next one has a line and a size of its own.
      const start = past(/[\s,]*/y, this.#text, this.#at);
      if (start > this.#at) end = start;
      else this.#begin();
    }
    value.finished = false;
    const stop = Math.min(end, this.#at + this.#limits.messageBytes - this.#size);
    this.#advance(parser.read(this.#text.slice(0, stop), this.#at));
    if (parser.fault) {
      // A string that was cut off runs on to the first quote of the next message: give that opening back.
      const before = this.#text.slice(Math.max(0, this.#at - LOOK_BACK), this.#at);
      const opening = /((?<=[\r\n])\[\s*)?\{\s*"$/.exec(before)?.[0] ?? '';
      this.#at -= opening.length;
      this.#line -= opening.match(BREAKS)?.length ?? 0;
      const cut = this.#atLineStart && this.#line === this.#firstLine + 1;
      const where = this.#line > this.#firstLine ? ` on line ${this.#line}` : '';
      this.#fail(cut ? 'it is cut off' : parser.fault + where, cut || !where);
    } else if (value.finished) {
      this.#size = 0;
      if (!parser.open.length) this.#value = undefined;
    }
  }

  /** Reads what stands between values. False if it needs more text. */
  #readBetween(char: string, last: boolean): boolean {
    const text = this.#text;
    const at = this.#at;
    const filler = past(this.#damaged ? /[\s,\]}]*/y : this.#strict ? /[\s,]*/y : /\s*/y, text, at);
    if (filler > at) {
      const passed = this.#advance(filler);
      if (this.#marked && !this.#strict) this.#gap = (this.#gap + passed).slice(0, 9);
      return true;
    }
    const markEnd = past(AT_MARK, text, at);
    if ((char === '`' || !markEnd) && this.#undecided(last) === at) return false;
    if (
      markEnd &&
      (char === '<' || this.#strict || find(AFTER_PROSE, text.slice(at, at + LONGEST_UNDECIDED), 0) === 0)
    ) {
      if (char === '<') {
        this.#inBlock = text[at + 1] !== '/';
        this.#inCode = false;
      } else if (!this.#inBlock) this.#inFence = !this.#inFence;
      this.#marked = true;
      this.#bare = false;
      this.#doubtfulLine = 0;
      this.#advance(markEnd);
      return true;
    }
    this.#firstLine = this.#line;
    this.#size = 0;
    const isPage = !this.#marked && past(/<(!|html)/iy, text, at) > 0;
    if (isPage || this.#strict) {
      this.#fail(isPage ? 'it is an HTML page' : `expected a message but found ${quote(char)}`, !isPage);
      this.#advance(at + 1);
    } else {
      if (!this.#marked) this.#doubtfulLine ||= this.#line;
      this.#until = this.#marked ? AFTER_MARKED_PROSE : AFTER_PROSE;
      this.#inProse = true;
      this.#say(this.#advance(markEnd || at + 1));
    }
    return true;
  }

  /** Passes over prose or damage. False if it needs more text. */
  #pass(last: boolean): boolean {
    const found = find(this.#until!, this.#text, this.#at) ?? Infinity;
    const end = Math.min(found, this.#undecided(last, found));
    const stop = this.#inProse ? Math.min(end, this.#at + this.#limits.messageBytes - this.#size) : end;
    const passed = this.#advance(stop);
    if (this.#inProse && passed) this.#say(passed);
    if (stop < end) this.#refuse();
    else if (found !== end) return false;
    else if (this.#inProse && this.#inCode && this.#text.startsWith('```', found)) this.#say(this.#advance(found + 3));
    else this.#until = undefined;
    return true;
  }

  #say(prose: string): void {
    if (prose.split('```').length % 2 === 0) this.#inCode = !this.#inCode;
    this.#output.prose(this.#gap + prose);
    this.#gap = '';
  }

  #refuse(): void {
    this.#skip(true);
    this.#doubtfulLine = 0;
    this.#output.error(toError(overLimit('messageBytes', this.#limits, `The text from line ${this.#firstLine}`), ''));
  }

  #fail(cause: string, oneLine = true): void {
    this.#skip(oneLine);
    this.#report(this.#firstLine, cause);
  }

  #skip(oneLine: boolean): void {
    // With other chunks the finished components would have been drawn by now, so they always are.
    this.#value?.flush();
    this.#value = undefined;
    this.#until = oneLine ? AFTER_LINE : AFTER_MESSAGE;
    this.#inProse = false;
    this.#damaged = true;
  }

  #reportDoubtful(): void {
    if (this.#doubtfulLine && !this.#isReply)
      this.#report(this.#doubtfulLine, 'expected a message or an <a2ui-json> block but found text');
    this.#doubtfulLine = 0;
  }

  #report(line: number, cause: string): void {
    this.#output.error({code: 'INVALID_JSON', message: `Invalid JSON at line ${line}: ${cause}.`});
  }
}

/** A2UI as JSON, however it is laid out: JSON Lines, one document, or a model's reply with `<a2ui-json>` blocks. */
export const jsonFormat: Format = {read: (context, output) => new JsonReader(context, output)};
