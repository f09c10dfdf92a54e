import {ANY_OPERATION} from '../protocol/envelope.ts';
import {member} from '../protocol/json.ts';
import type {FormatContext, FormatOutput} from './format.ts';

type Language = 'JSON' | 'Express';

const JSON_MARK = String.raw`\b(?:${ANY_OPERATION})\\?["'”]?\s{0,80}:(?:\s{0,80}\{| *$)|["']component["']\s?:\s?["'{]|<a2ui-json>\s{0,80}[[{<\`]`;
const EXPRESS_MARK = String.raw`<a2ui>(?: *$| *[\w$/]+ *[=(])|^[ \t>]{0,80}(?:delete)?[sS]urface\(["']|\b\w{1,80} ?= ?(?<component>[A-Z]\w{0,80})\(`;
const MARKS = RegExp(`(?<json>${JSON_MARK})|${EXPRESS_MARK}`, 'gm');

const ADVICE: Record<Language, string> = {
  JSON: 'write a list of messages, with double quotes, between <a2ui-json> and </a2ui-json>',
  Express: 'write statements such as root = …, between <a2ui> and </a2ui>',
};

export const hasComponent = (context: FormatContext, name: string): boolean =>
  context.catalogs('1.0').some(({components}) => member(components, name));

/** Reports a turn that looks like UI and gives neither a message nor an error. */
export class SilenceCheck {
  /** For the reader to use in place of the output that it was given. */
  readonly output: FormatOutput;
  readonly #language: Language;
  readonly #context: FormatContext;
  /** The start of the turn, until that has given something. */
  #text: string | undefined = '';

  constructor(language: Language, context: FormatContext, output: FormatOutput) {
    this.#language = language;
    this.#context = context;
    this.output = {
      ...output,
      prose: (text) => output.prose(text),
      message: (message, firstComponent, origin) => {
        this.#text = undefined;
        output.message(message, firstComponent, origin);
      },
      error: (error, cause) => {
        this.#text = undefined;
        output.error(error, cause);
      },
    };
  }

  push(text: string): void {
    if (this.#text !== undefined) this.#text += text.slice(0, this.#context.limits.messageBytes - this.#text.length);
  }

  /** Says whether it reported the turn. */
  end(): boolean {
    const text = this.#text ?? '';
    for (const {index, groups = {}} of text.matchAll(MARKS)) {
      if (groups.component && !hasComponent(this.#context, groups.component)) continue;
      const language = this.#language;
      const found = groups.json ? 'JSON' : 'Express';
      const cause =
        found === language
          ? `The text looks like A2UI in ${found}, but gives nothing to show`
          : `The text is A2UI in ${found}, but the format is ${language}`;
      const lines = text.slice(0, index).split(/\r\n?|\n/);
      this.output.error({
        code: language === 'JSON' ? 'INVALID_JSON' : 'PARSE_ERROR',
        message: `${cause}: ${ADVICE[language]}.`,
        line: lines.length,
        column: lines[lines.length - 1].length + 1,
      });
      return true;
    }
    return false;
  }
}
