import {questionTitle} from '../element/question-title.ts';
import type {Interrupt, Strings} from '../index.ts';
import type {Entry} from './entries.ts';
import {endingWords} from './entry-view.ts';

/** A screen reader hears this many characters of a new card, and this many entries of one reply. */
const CARD_SUMMARY = 200;
const MOST_ENTRIES = 20;
/** Milliseconds for which words stay in the region, so that reading through the page does not meet them twice. */
const LINGER = 5000;

/** Tells a screen reader of whole messages. The transcript itself is silent, since it changes with every token. */
export class Announcer {
  readonly node = document.createElement('div');
  readonly #unheard = new Set<Entry>();
  /** How much has been said of prose that went on after a silence. */
  readonly #heard = new WeakMap<Entry, number>();
  #heardQuestion: Interrupt | undefined;

  constructor() {
    this.node.className = 'chat-unseen';
    this.node.ariaLive = 'polite';
  }

  add(entry: Entry): void {
    const isNews = entry.kind === 'prose' || entry.kind === 'card';
    if (entry.kind === 'ending' || (isNews && this.#unheard.size < MOST_ENTRIES)) this.#unheard.add(entry);
  }

  forget(): void {
    this.#unheard.clear();
  }

  /** Call once a reply has ended and is drawn. */
  announce(nodeOf: (entry: Entry) => Node | undefined, question: Interrupt | undefined, strings: Strings): void {
    for (const entry of this.#unheard) {
      const node = nodeOf(entry);
      if (!node) continue;
      const words =
        entry.kind === 'ending' ? endingWords(entry, strings) : spokenText(node).replace(/\s+/g, ' ').trim();
      this.#say(entry.kind === 'card' ? words.slice(0, CARD_SUMMARY) : words.slice(this.#heard.get(entry)).trim());
      this.#heard.set(entry, words.length);
    }
    this.forget();
    if (question && question !== this.#heardQuestion) this.#say(questionTitle(question, strings));
    this.#heardQuestion = question;
  }

  #say(words: string): void {
    if (!words) return;
    const line = this.node.appendChild(document.createElement('p'));
    line.textContent = words;
    setTimeout(() => line.remove(), LINGER);
  }
}

/** The text of a node with a space between its blocks. `innerText` would force a layout, and is empty off screen. */
function spokenText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement) || node.hidden || node.ariaHidden === 'true' || node.matches('dialog')) return '';
  const text = Array.from(node.childNodes, spokenText).join('');
  return node.matches('a, strong, em, code, s, del') ? text : ` ${text} `;
}
