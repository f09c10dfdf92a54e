import {ANY_OPERATION} from '../protocol/envelope.ts';
import {overLimit, quote, toError} from '../protocol/errors.ts';
import {parseJson} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Place} from '../protocol/origin.ts';
import type {Format, FormatContext, FormatOutput, FormatReader} from './format.ts';
import {GrowingMessages, sendMessages} from './json-messages.ts';
import {past, type JsonParser} from './json-parser.ts';
import {JsonSource} from './json-source.ts';
import {Position} from './position.ts';
import {retain} from './retention.ts';
import {SilenceCheck} from './silence.ts';

/** How a message opens, and a run of them, with keys between these quotes. */
const message = (mark: string): string =>
  `\\{\\s*${mark}(version${mark}\\s*:\\s*${mark}[\\w.]+${mark}\\s*,\\s*${mark})?(${ANY_OPERATION})${mark}\\s*:`;
const messages = (mark: string): string => `(\\{\\s*${mark}messages${mark}\\s*:\\s*)?(\\[\\s*)?${message(mark)}`;
/** Nothing inside a string matches these, since there the quotes are escaped. */
const MESSAGE = message('["“”]');
const MESSAGES = messages('["“”]');
const ANY_QUOTE = `["“”']?`;
const FENCED = `\`{3}[\\w-]{0,9}\\s*${messages(ANY_QUOTE)}`;
const TAG = '</?a2ui-json(\\s[^<>]{0,99})?>';
/** A tag with a sentence running on after it is only being talked about. */
const TAG_IN_PROSE = `${TAG}(?![.,:)]|(\` ?| )[^\\s"[{<\`])`;
const FENCE = '`{1,9}[\\w-]{0,9}';

const AT_MESSAGE = RegExp(MESSAGES, 'y');
/** How any JSON of ours opens, unlike a Markdown link, a task list or a `{placeholder}`. */
const AT_JSON = /\{\s{0,99}["“”}]|\[(?! \])\s{0,99}[{\]]/y;
const AT_MARK = RegExp(`${TAG}|${FENCE}`, 'iy');
/** What ends prose. Once a reply has shown that it marks its UI, a message in mid-sentence is only being quoted. */
const AFTER_PROSE = RegExp(`(${FENCE}\\s*)?(${TAG_IN_PROSE}|${MESSAGES})|${FENCED}`, 'gi');
const AFTER_MARKED_PROSE = RegExp(`(${FENCE}\\s*)?(${TAG_IN_PROSE}|(?<=[\\r\\n])${MESSAGES})|${FENCED}`, 'gi');
/** Where reading resumes after a broken message, and after a broken line. */
const AFTER_MESSAGE = RegExp(`${TAG}|(?<=[\\r\\n])\`{3}|${message(ANY_QUOTE)}`, 'gi');
const AFTER_LINE = RegExp(`${TAG}|(?<=[\\r\\n])[^\\s\\]}",]|${MESSAGE}`, 'gi');
/** A tail that more text could turn into one of the above. */
const UNDECIDED =
  /(`{1,9}[\w-]{0,9}\s{0,99})?(<\/?[\w-]{0,9}|<\/?a2ui-json(\s[^<>]{0,99})?(>`? ?)?|[[{][\s\w[{"“”'.:,]{0,199})?$/gi;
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
  readonly #position = new Position();
  /** Where the present message or run of prose began, and its size so far. */
  #start = this.#position.place;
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
  /** The start of text that is prose if a mark follows and garbage if none does. */
  #doubtful?: Place;
  /** After damage, the brackets that wrapped the broken message are left over. */
  #damaged = false;
  /** Space after a block, which is prose only if more prose follows. */
  #gap = '';
  readonly #limits: Limits;
  readonly #isReply?: boolean;
  readonly #output: FormatOutput;
  readonly #silence: SilenceCheck;

  constructor(context: FormatContext, output: FormatOutput) {
    this.#isReply = context.isReply;
    this.#limits = context.limits;
    this.#silence = new SilenceCheck('JSON', context, output);
    this.#output = this.#silence.output;
  }

  push(text: string): void {
    this.#read(text, false);
    this.#value?.flush();
  }

  end(): void {
    this.#read('', true);
    if (this.#value) this.#fail('it is cut off');
    else if (this.#inBlock && !this.#until) this.#report(this.#position, 'the <a2ui-json> block is never closed');
    if (!this.#silence.end()) this.#reportDoubtful();
  }

  #read(chunk: string, last: boolean): void {
    const kept = Math.min(this.#at, LOOK_BACK);
    const text = this.#text.slice(this.#at - kept) + chunk;
    this.#text = text;
    this.#at = kept;
    // A unit runs up to the next line that starts with a brace: one line of JSON Lines, or one indented document.
    let unitEnd = 0;
    let tried = false;
    while (this.#at < text.length) {
      const at = this.#at;
      const char = text[at];
      if (this.#until) {
        if (!this.#pass(this.#until, last)) return;
      } else if (this.#value || this.#opensValue(char)) {
        if (at >= unitEnd) {
          unitEnd = (find(NEXT_UNIT, text, at) ?? text.length - 1) + 1;
          tried = false;
        }
        if (!this.#value) {
          this.#begin();
          if (!tried && this.#readWhole(unitEnd)) continue;
          tried = true;
          this.#value = new GrowingMessages(this.#limits.depth, new JsonSource(this.#start), this.#output);
          this.#value.parser.lenient = this.#inBlock || this.#inFence;
        } else if (char === '{' && this.#atLineStart && this.#value.parser.open.length > this.#value.wrappers) {
          // A line cut where a value may follow must not swallow the next message as that value.
          if (past(AT_MESSAGE, text, at)) {
            this.#fail('it is cut off');
            continue;
          }
          if (this.#undecided(last) === at) return;
        }
        this.#readPart(this.#value, unitEnd);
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
    return last || place < earliest
      ? text.length
      : (find(UNDECIDED, text, Math.max(this.#at, earliest)) ?? text.length);
  }

  #advance(to: number): string {
    const passed = this.#position.pass(this.#text, this.#at, to);
    this.#size += passed.length;
    this.#at = to;
    return passed;
  }

  #opensValue(char: string): boolean {
    if (char !== '{' && char !== '[') return false;
    if (this.#strict) return true;
    return past(this.#marked || this.#doubtful ? AT_MESSAGE : AT_JSON, this.#text, this.#at) > 0;
  }

  #begin(): void {
    this.#reportDoubtful();
    this.#bare ||= !this.#marked && !this.#isReply;
    this.#start = this.#position.place;
    this.#size = 0;
  }

  /** The fast path, for clean and complete text. */
  #readWhole(end: number): boolean {
    const unit = this.#text.slice(this.#at, end).trimEnd();
    const value = unit.length <= this.#limits.messageBytes && /[\]}]/.test(unit.slice(-1)) && parseJson(unit);
    if (!value) return false;
    // Elsewhere, the space that follows may be the start of prose.
    this.#advance(this.#strict ? end : this.#at + unit.length);
    const source = new JsonSource(this.#start, unit);
    retain(this.#limits, source, unit.length);
    sendMessages(value, source, this.#output);
    return true;
  }

  #readPart(value: GrowingMessages, end: number): void {
    const {parser} = value;
    if (this.#size >= this.#limits.messageBytes) return this.#refuse();
    if (parser.open.length && parser.open.length === value.wrappers && !parser.reading) {
      // Between the messages of a list: the next one has a place and a size of its own.
      const start = past(/[\s,]*/y, this.#text, this.#at);
      if (start > this.#at) end = start;
      else this.#begin();
      value.source = new JsonSource(this.#position.place);
    }
    const text = this.#text.slice(0, Math.min(end, this.#at + this.#limits.messageBytes - this.#size));
    const {source} = value;
    source.add(this.#advance(parser.read(text, this.#at)));
    if (parser.fault) this.#failAt(parser, source);
    else if (value.deliver()) {
      retain(this.#limits, source, this.#size);
      this.#size = 0;
      if (!parser.open.length) this.#value = undefined;
    }
  }

  #failAt({fault, reading, expected, raw}: JsonParser, source: JsonSource): void {
    const position = this.#position;
    const lacksQuote = expected === 'a comma' && /[\r\n]/.test(raw);
    const place = lacksQuote ? source.latestValue() : position.place;
    if (reading === 'word') place.column -= raw.length;
    // A string that was cut off runs on to the first quote of the next message: give that opening back.
    const before = this.#text.slice(Math.max(0, this.#at - LOOK_BACK), this.#at);
    const opening = /((?<=[\r\n])\[\s*)?\{\s*"$/.exec(before)?.[0] ?? '';
    this.#at -= opening.length;
    position.line -= opening.match(BREAKS)?.length ?? 0;
    position.column = this.#atLineStart ? 1 : Math.max(1, position.column - opening.length);
    const lines = position.line - this.#start.line;
    if (this.#atLineStart && lines === 1) return this.#fail('it is cut off');
    const cause = lacksQuote ? `${fault}, so a string may lack its closing quote` : fault;
    this.#fail(lines ? `${cause} on line ${place.line}` : `${cause}`, !lines, place);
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
        if (this.#inBlock) this.#silence.noteBlock(this.#position.place);
      } else if (!this.#inBlock) this.#inFence = !this.#inFence;
      this.#marked = true;
      this.#bare = false;
      this.#doubtful = undefined;
      this.#advance(markEnd);
      return true;
    }
    this.#start = this.#position.place;
    this.#size = 0;
    const isPage = !this.#marked && past(/<(!|html)/iy, text, at) > 0;
    if (isPage || this.#strict) {
      this.#fail(isPage ? 'it is an HTML page' : `expected a message but found ${quote(char)}`, !isPage);
      this.#advance(at + 1);
    } else {
      if (!this.#marked) this.#doubtful ??= this.#start;
      this.#until = this.#marked ? AFTER_MARKED_PROSE : AFTER_PROSE;
      this.#inProse = true;
      this.#say(this.#advance(markEnd || at + 1));
    }
    return true;
  }

  /** Passes over prose or damage. False if it needs more text. */
  #pass(until: RegExp, last: boolean): boolean {
    const found = find(until, this.#text, this.#at) ?? Infinity;
    const undecided = this.#undecided(last, found);
    const end = Math.min(found, undecided);
    const stop = this.#inProse ? Math.min(end, this.#at + this.#limits.messageBytes - this.#size) : end;
    const passed = this.#advance(stop);
    if (this.#inProse && passed) this.#say(passed);
    if (stop < end) this.#refuse();
    else if (found >= undecided) return false;
    else if (this.#inProse && this.#inCode && this.#text.startsWith('```', found)) this.#say(this.#advance(found + 3));
    else this.#until = undefined;
    return true;
  }

  #say(prose: string): void {
    if (prose.split('```').length % 2 === 0) this.#inCode = !this.#inCode;
    this.#silence.noteProse(prose, this.#start);
    this.#output.prose(this.#gap + prose);
    this.#gap = '';
  }

  #refuse(): void {
    this.#skip(true);
    this.#doubtful = undefined;
    const fault = overLimit('messageBytes', this.#limits, `The text from line ${this.#start.line}`);
    this.#output.error({...toError(fault), ...this.#start});
  }

  #fail(cause: string, oneLine = true, place = this.#start): void {
    this.#skip(oneLine);
    this.#report(this.#start, cause, place);
  }

  #skip(oneLine: boolean): void {
    // With other chunks the finished components would have been drawn by now, so they always are.
    this.#value?.flush();
    if (this.#value) retain(this.#limits, this.#value.source, this.#size);
    this.#value = undefined;
    this.#until = oneLine ? AFTER_LINE : AFTER_MESSAGE;
    this.#inProse = false;
    this.#damaged = true;
  }

  #reportDoubtful(): void {
    if (this.#doubtful && !this.#isReply) {
      this.#report(this.#doubtful, 'expected a message or an <a2ui-json> block but found text');
    }
    this.#doubtful = undefined;
  }

  /** The words name the line on which the broken message starts, and the fields the place of the fault in it. */
  #report(start: Place, cause: string, {line, column} = start): void {
    this.#output.error({code: 'INVALID_JSON', message: `Invalid JSON at line ${start.line}: ${cause}.`, line, column});
  }
}

/** A2UI as JSON, however it is laid out: JSON Lines, one document, or a model's reply with `<a2ui-json>` blocks. */
export const jsonFormat: Format = {read: (context, output) => new JsonReader(context, output)};
