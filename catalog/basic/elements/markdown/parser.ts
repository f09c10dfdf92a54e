import MarkdownIt, {type Token} from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import {Fault} from '../../../../src/protocol/errors.ts';
import {hideOpenMarks, type Certainty} from './unfinished.ts';

/** Marks and blocks in one text. A megabyte of ordinary Markdown has about half as many. */
const MAX_MARKS = 200_000;
const MAX_NUMBERED_ENTITIES = 5000;
export const MAX_DEPTH = 40;

export const LINKABLE = /^(?:https?|mailto|tel):/i;

/** Marks that are not meant as such: a masked number or address, a blank to fill in, a product. */
const LITERAL = /\*{4,}|_{4,}|~{4,}|(?<=[a-z\dÀ-ɏ])\*+(?=[a-z\dÀ-ɏ])/iy;

/** The only way to break a line in a table's cell, and the only HTML that is not shown as text. */
const LINE_BREAK = /<br ?\/?>\n?/iy;

export const overMarkdownLimit = (limit: string, value: number): Fault =>
  new Fault('LIMIT_EXCEEDED', `The text is over the Markdown "${limit}" limit of ${value}, and is shown as it is.`);

let parser: ReturnType<typeof createParser> | undefined;
let marks = 0;

/** Counts work against the text that is being parsed. */
export function spend(count: number): void {
  marks += count;
  if (marks > MAX_MARKS) throw overMarkdownLimit('marks', MAX_MARKS);
}

function createParser() {
  const md = new MarkdownIt({maxNesting: MAX_DEPTH + 1}).use(cjkFriendly);
  md.normalizeLink = (url) => url;
  md.normalizeLinkText = (url) => url;

  const {parseLinkDestination} = md.helpers;
  md.helpers.parseLinkDestination = (source, start, max) => {
    const result = parseLinkDestination(source, start, max);
    spend(Math.max(result.pos - start, 0) / 64);
    return result;
  };

  md.block.State = class extends md.block.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1) {
      if (nesting >= 0) spend(1);
      return super.push(type, tag, nesting);
    }
  };

  // A quotation is scanned to its furthest possible end before its inside is read, and again at each level.
  const tokenize = md.block.tokenize.bind(md.block);
  md.block.tokenize = (state, start, end) => {
    if (state.parentType === 'blockquote') spend((state.bMarks[end] - state.bMarks[start]) / 16);
    tokenize(state, start, end);
  };

  // Every character that may be a mark comes here before any other rule sees it.
  md.inline.ruler.after('text', 'literal', (state, silent) => {
    // Numbered entities could spell a paragraph that is slow to lay out, unseen by the limit on text.
    spend(state.src.startsWith('&#', state.pos) ? MAX_MARKS / MAX_NUMBERED_ENTITIES : 1);
    const isTag = state.src[state.pos] === '<';
    const pattern = isTag ? LINE_BREAK : LITERAL;
    pattern.lastIndex = state.pos;
    const [found] = pattern.exec(state.src) ?? [];
    if (!found || state.pos + found.length > state.posMax) return false;
    if (!silent && isTag) state.push('hardbreak', 'br', 0);
    else if (!silent) state.pending += found;
    state.pos += found.length;
    return true;
  });

  md.inline.ruler2.after('emphasis', 'unfinished', (state) => {
    if (state.env.unfinished) hideOpenMarks(state, state.env.unfinished as Certainty);
  });
  return md;
}

/** Parses one text: first its blocks, and then what each holds. */
export class Parse {
  readonly #md = (parser ??= createParser());
  readonly #env: {references?: Record<string, {href: string; title: string}>; unfinished?: Certainty} = {};

  constructor() {
    marks = 0;
  }

  /** The addresses of the link definitions, once the blocks are parsed. Each acts on the whole text. */
  get defined(): Set<string> {
    return new Set(Object.values(this.#env.references ?? {}).map(({href}) => href));
  }

  blocks(source: string): Token[] {
    // A definition needs an address, so that "[Status]: open" does not vanish as one.
    this.#md.validateLink = (url) => LINKABLE.test(url);
    return this.#tokens('block', source);
  }

  inline(source: string, unfinished?: Certainty): Token[] {
    // A link that is refused still shows its text.
    this.#md.validateLink = () => true;
    this.#env.unfinished = unfinished;
    return this.#tokens('inline', source);
  }

  #tokens(level: 'block' | 'inline', source: string): Token[] {
    const tokens: Token[] = [];
    this.#md[level].parse(source, this.#md, this.#env, tokens);
    return tokens;
  }
}
