import type {Place} from '../../protocol/origin.ts';
import {LONGEST_WORD} from './syntax.ts';

/** A sticky pattern, and one for the ends of text that more input could turn into a different match. */
export interface Pattern {
  whole: RegExp;
  start: RegExp;
}

export const pattern = (whole: string, start: string): Pattern => ({
  whole: new RegExp(whole, 'iuy'),
  start: new RegExp(`(?:${start})$`, 'iuy'),
});

export const TAG_END = String.raw`a2ui(?:\s[^<>]{0,200})?>`;
export const TAG_END_START = String.raw`(?:a|a2|a2u|a2ui(?:\s[^<>]{0,200})?)?`;

const LF = 10;
const CR = 13;
const IS_ASCII_WORD = Array.from({length: 128}, (_, code) => /\w/.test(String.fromCharCode(code)));

interface Mark {
  offset: number;
  line: number;
  lineStart: number;
}

/** A position in text that arrives in pieces. It keeps only what is unread, and what follows its mark. */
export class Cursor implements Place {
  text = '';
  at = 0;
  line = 1;
  ended = false;
  /** The length of all that came before `text`. */
  #passed = 0;
  #lineStart = 0;
  /** Where the last CR ended: an LF there ends no further line. */
  #afterReturn = -1;
  #mark?: Mark;
  /** The text from the mark to the start of `text`. */
  #kept = '';
  /** The first half of a character that a chunk ended in. */
  #half = '';

  get offset(): number {
    return this.#passed + this.at;
  }

  get column(): number {
    return this.offset - this.#lineStart + 1;
  }

  get sinceMark(): number {
    return this.#mark ? this.offset - this.#mark.offset : 0;
  }

  append(more: string): void {
    if (this.#mark) this.#kept += this.text.slice(Math.max(0, this.#mark.offset - this.#passed), this.at);
    this.#passed += this.at;
    more = this.#half + more;
    const last = more.charCodeAt(more.length - 1);
    this.#half = last >= 0xd800 && last < 0xdc00 && !this.ended ? more.slice(-1) : '';
    this.text = this.text.slice(this.at) + (this.#half ? more.slice(0, -1) : more);
    this.at = 0;
  }

  moveTo(end: number): void {
    for (let i = this.at; i < end; i++) {
      const code = this.text.charCodeAt(i);
      if (code !== LF && code !== CR) continue;
      if (code === CR || this.#afterReturn !== this.#passed + i) this.line++;
      if (code === CR) this.#afterReturn = this.#passed + i + 1;
      this.#lineStart = this.#passed + i + 1;
    }
    this.at = end;
  }

  skip(length: number): void {
    this.moveTo(this.at + length);
  }

  /** The text that a sticky pattern matches here. */
  match(sticky: RegExp, from = this.at): string | null {
    sticky.lastIndex = from;
    return sticky.test(this.text) ? this.text.slice(from, sticky.lastIndex) : null;
  }

  /** The text that a pattern which may match nothing matches here. */
  run(sticky: RegExp, from = this.at): string {
    return this.match(sticky, from) ?? '';
  }

  /** The ASCII name that stands here, if no other letter follows it. This is the fast path for nearly all names. */
  asciiName(): string | null {
    const {text, at} = this;
    let end = at;
    let code = 0;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (!IS_ASCII_WORD[code]) break;
    }
    return end > at && code < 128 && end - at <= LONGEST_WORD ? text.slice(at, end) : null;
  }

  /** The match here, null if there is none, or undefined while that depends on what comes next. */
  look({whole, start}: Pattern, from = this.at): string | null | undefined {
    return !this.ended && this.match(start, from) !== null ? undefined : this.match(whole, from);
  }

  mark(): void {
    this.#mark = {offset: this.offset, line: this.line, lineStart: this.#lineStart};
    this.#kept = '';
  }

  unmark(): void {
    this.#mark = undefined;
    this.#kept = '';
  }

  /** Goes back to the mark. */
  rewind(): void {
    if (!this.#mark) return;
    const {offset, line, lineStart} = this.#mark;
    this.#passed -= this.#kept.length;
    this.text = this.#kept + this.text;
    this.at = offset - this.#passed;
    this.line = line;
    this.#lineStart = lineStart;
  }
}
