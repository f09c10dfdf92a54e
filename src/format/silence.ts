import {ANY_OPERATION} from '../protocol/envelope.ts';
import {member} from '../protocol/json.ts';
import type {Place} from '../protocol/origin.ts';
import type {FormatContext, FormatOutput} from './format.ts';
import {Position} from './position.ts';

type Language = 'JSON' | 'Express';

const JSON_SIGNS = [
  String.raw`<a2ui-json>\s{0,80}(?:[[{<]|\`{3})`,
  String.raw`\b(?:${ANY_OPERATION})\\?["'\u201d]?\s{0,80}:(?:\s{0,80}\{| *$)`,
  String.raw`["']surfaceId["']\s?:`,
  // A component with no message around it. Routes and manifests have the same key, but no id beside it.
  String.raw`["']component["'](?:(?<=["']id["'][^{}]{1,99})|(?=[^{}]{1,99}["']id["']))\s?:\s?["'{]`,
  // A message that is cut before it has named its operation.
  String.raw`"version":\s?"v?[01]\.[09]\.?1?",\s{0,80}"(?:cre|upd|del)\w{0,20}"?(?![^])`,
];
const EXPRESS_SIGNS = [
  String.raw`<a2ui>\s{0,80}[\w$/]{1,80} ?[=(]`,
  String.raw`\b(?:surface|deleteSurface)\(["']`,
  String.raw`\$/[\w/]{0,200} ?= `,
  String.raw`^ {0,80}(?<container>[A-Z]\w{0,80})\(\[`,
  String.raw`(?<![\w.])(?<name>\w{1,80}) ?= ?(?<callee>[A-Z]\w{0,80})\(`,
];
const SIGNS = RegExp(
  `(?<fence>\`{3}(?<label>a2ui)?)|(?<json>${JSON_SIGNS.join('|')})|${EXPRESS_SIGNS.join('|')}`,
  'gm',
);
/** The start of a line, if it is words and not the start of code or of a message. */
const IN_SENTENCE = /^[^"'{[]*\p{L}[,.]? /u;

const ADVICE: Record<Language, string> = {
  JSON: 'write a list of messages, with double quotes, between <a2ui-json> and </a2ui-json>',
  Express: 'write statements such as root = …, between <a2ui> and </a2ui>',
};

interface Sign {
  language: Language;
  place: Place;
}

export const hasComponent = (context: FormatContext, name: string): boolean =>
  context.catalogs('1.0').some(({components}) => member(components, name));

/** Reports UI that would be lost without a word: what was taken for prose, and a block that gave nothing. */
export class SilenceCheck {
  /** For the reader to use in place of the output that it was given. */
  readonly output: FormatOutput;
  readonly #language: Language;
  readonly #context: FormatContext;
  #prose?: {start: Place; text: string};
  /** The first UI in prose that stands alone, and the first in a sentence, which may only be a quotation. */
  #stray?: Sign;
  #quoted?: Sign;
  /** The first block since the last message or error. */
  #idleBlock?: Sign;
  #isSilent = true;

  constructor(language: Language, context: FormatContext, output: FormatOutput) {
    this.#language = language;
    this.#context = context;
    const hear = (): void => {
      this.#isSilent = false;
      this.#idleBlock = undefined;
    };
    this.output = {
      ...output,
      prose: (text) => output.prose(text),
      message(message, firstComponent, origin) {
        hear();
        output.message(message, firstComponent, origin);
      },
      error(error, cause) {
        hear();
        output.error(error, cause);
      },
    };
  }

  noteBlock(place: Place): void {
    this.#idleBlock ??= {language: this.#language, place};
  }

  /** Takes the next piece of the run of prose that began at `start`. */
  noteProse(piece: string, start: Place): void {
    if (this.#prose?.start !== start) {
      this.#search();
      this.#prose = {start, text: ''};
    }
    this.#prose.text += piece.slice(0, this.#context.limits.messageBytes - this.#prose.text.length);
  }

  /** Says whether it reported the turn. */
  end(): boolean {
    this.#search();
    const sign = this.#stray ?? this.#idleBlock ?? (this.#isSilent ? this.#quoted : undefined);
    if (!sign) return false;
    const language = this.#language;
    const cause =
      sign.language === language
        ? `The text looks like A2UI in ${language}, but gives nothing to show`
        : `The text is A2UI in ${sign.language}, but the format is ${language}`;
    const code = language === 'JSON' ? 'INVALID_JSON' : 'PARSE_ERROR';
    this.output.error({code, message: `${cause}: ${ADVICE[language]}.`, ...sign.place});
    return true;
  }

  #search(): void {
    if (!this.#prose || this.#stray) return;
    const {start, text} = this.#prose;
    const signAt = (index: number, language: Language): Sign => {
      const position = new Position(start);
      position.pass(text, 0, index);
      return {language, place: position.place};
    };
    // Some models draft their answer aloud first.
    const thoughtsEnd = text.lastIndexOf('</think>');
    let inCode = false;
    for (const {0: found, index, groups = {}} of text.matchAll(SIGNS)) {
      const {fence, label, json, name, callee, container} = groups;
      if (fence) inCode = !inCode;
      if ((fence && !label) || index < thoughtsEnd) continue;
      // Many a toolkit has a Button or a Text.
      if (callee && inCode && name !== 'root') continue;
      const component = callee ?? container;
      if (component && !hasComponent(this.#context, component)) continue;
      const language = json || text.startsWith('```a2ui-json', index) ? 'JSON' : 'Express';
      const before = text.slice(Math.max(0, index - 200), index).split(/[\r\n]/);
      if (found[0] === '<' || !IN_SENTENCE.test(before[before.length - 1])) {
        this.#stray = signAt(index, language);
        return;
      }
      this.#quoted ??= signAt(index, language);
    }
  }
}
