import type {Entry} from './entries.ts';

/** A plain stream may start over with each load of the page. This drops the prose that a restored transcript has already. */
export class Replay {
  /** The messages that may still be repeated, in order. */
  #expected: string[];
  /** The start of what may be one of them. */
  #held = '';

  constructor(entries: Entry[]) {
    this.#expected = entries.flatMap((entry) => (entry.kind === 'prose' ? entry.text.trim() || [] : []));
  }

  /** Takes the next piece of prose, and gives what is new. After anything new, nothing is a repetition. */
  news(piece: string): string {
    if (!this.#expected.length) return piece;
    let text = (this.#held + piece).trimStart();
    for (const [index, message] of this.#expected.entries()) {
      if (message.startsWith(text)) {
        this.#expected = this.#expected.slice(index);
        this.#held = text;
        return '';
      }
      if (text.startsWith(message)) text = text.slice(message.length).trimStart();
    }
    this.#expected = [];
    return text;
  }
}
