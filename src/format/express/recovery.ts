import {pattern, TAG_END, TAG_END_START, type Cursor} from './cursor.ts';
import {NAME, PATH} from './syntax.ts';

export const TAG = pattern(`</?${TAG_END}`, `</?${TAG_END_START}`);

export const OPENING = String.raw`(?:(?:${NAME}|\$${PATH})[ \t]{0,80}=|(?:delete)?surface\s{0,80}\()`;
export const OPENING_START = String.raw`(?:${NAME}|\$${PATH})?[ \t]{0,80}|(?:delete)?surface\s{0,80}`;
const STATEMENT = pattern(OPENING, OPENING_START);
const STATEMENT_OR_CALL = pattern(String.raw`${OPENING}|${NAME}\(`, OPENING_START);
const FENCE = pattern('```', '``?');
const QUOTES = pattern('"""|"', '""?');

/**
 * Passes over a statement with bad syntax. Its quotes and brackets cannot be trusted, so a plain string ends with its
 * line here, and a line that looks like a statement counts as one unless it is indented inside an open bracket.
 */
export class Recovery {
  readonly #indent: number;
  #depth = 0;
  /** The quotes of the open string, or `#` in a comment. */
  #within = '';
  #escaped = false;
  #after?: 'line' | 'statement';

  /** `indent` is the column at which the bad statement's line begins. */
  constructor(indent: number) {
    this.#indent = indent;
  }

  /** Moves on, and says whether the cursor is now at the next statement, tag or fence. */
  run(cursor: Cursor): boolean {
    while (cursor.at < cursor.text.length) {
      const char = cursor.text[cursor.at];
      const found = char === '<' && this.#within !== '"""' ? cursor.look(TAG) : this.#statementAt(cursor, char);
      if (found !== null) return found !== undefined;
      const token = char === '"' && !this.#escaped ? cursor.look(QUOTES) : char;
      if (!token) return false;
      this.#pass(token);
      cursor.skip(token.length);
    }
    return false;
  }

  #statementAt(cursor: Cursor, char: string): string | null | undefined {
    if (!this.#after || char <= ' ') return null;
    if (char === '`') return cursor.look(FENCE);
    if (this.#depth <= 0) return cursor.look(STATEMENT_OR_CALL);
    return this.#after === 'statement' || cursor.column <= this.#indent ? cursor.look(STATEMENT) : null;
  }

  #pass(token: string): void {
    const escaped = this.#escaped;
    this.#escaped = token === '\\' && !escaped;
    if (token > ' ') this.#after = undefined;
    if ((token === '\n' || token === '\r') && this.#within !== '"""') {
      this.#within = '';
      this.#after = 'line';
    } else if (this.#within) {
      if (!escaped && token[0] === '"' && token.startsWith(this.#within)) this.#within = '';
    } else if (token[0] === '"' || token === '#') {
      this.#within = token;
    } else if ('([{'.includes(token)) {
      this.#depth++;
    } else if (token === ';' || (')]}'.includes(token) && --this.#depth <= 0)) {
      this.#after = 'statement';
    }
  }
}
