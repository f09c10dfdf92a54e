import MarkdownIt, {type Env, type Token} from 'markdown-it';
import {Fault} from '../../../../src/protocol/errors.ts';

/** Marks and blocks in one text. A megabyte of ordinary Markdown has about half as many. */
const MAX_MARKS = 200_000;
export const MAX_DEPTH = 40;

export const LINKABLE = /^(?:https?|mailto|tel):/i;

const ENTITY = /&(?:#(\d{1,7}|x[\da-f]{1,6})|(\w{2,6}));/gi;
const NAMES = 'amp lt gt quot apos nbsp ndash mdash hellip bull middot copy reg trade deg times euro pound larr rarr';
const CHARACTERS = '&<>"\'\xa0–—…•·©®™°×€£←→';

/** An entity, or marks that are not meant as such: a masked number, a blank to fill in, a product. */
const LITERAL = /&#?\w{1,7};|\*{4,}|_{4,}|~{4,}|(?<=\d)\*(?=\d)/y;

/** Images are never loaded, so only their alternative text is wanted. */
const IMAGE = /!\[([^[\]]*)\]\([^()]*(?:\([^()]*\)[^()]*)?\)/y;

/** A link's definition is one line with an address, so that "[Status]: open" does not vanish as one. */
const DEFINITION = /^\[([^[\]]+)\]: *<?([^\s<>]+)>?(?: +["'(].*| *)$/;

const decode = (text: string) =>
  text.replace(ENTITY, (entity, digits?: string, name = '') => {
    if (!digits) return CHARACTERS[NAMES.split(' ').indexOf(name)] ?? entity;
    const code = Number(`0${digits}`);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
  });

export const overMarkdownLimit = (limit: string, value: number): Fault =>
  new Fault('LIMIT_EXCEEDED', `The text is over the Markdown "${limit}" limit of ${value}, and is shown as it is.`);

let parser: ReturnType<typeof createParser> | undefined;
let marks = 0;

/** Counts work against the text that is being parsed. */
export function spend(count: number): void {
  if ((marks += count) > MAX_MARKS) throw overMarkdownLimit('marks', MAX_MARKS);
}

/** Only what is used here survives in the script build: see .config/rollup/trim-markdown-it.js. */
function createParser() {
  const md = new MarkdownIt({maxNesting: MAX_DEPTH + 1});
  md.inline.ruler.disable(['entity', 'image'], true);
  // A model that puts `---` under a line means a rule, not a heading.
  md.block.ruler.disable(['lheading', 'reference']);
  md.normalizeLink = md.normalizeLinkText = (url) => url;
  // A refused link still shows its text.
  md.validateLink = () => true;

  md.block.ruler.after('list', 'definition', (state, line) => {
    const [, label, href] =
      DEFINITION.exec(state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line])) ?? [];
    if (!label || !LINKABLE.test(href)) return false;
    const references = (state.env.references ??= {});
    references[label.trim().replace(/\s+/g, ' ').toLowerCase().toUpperCase()] ??= {href: decode(href), title: ''};
    state.line = line + 1;
    return true;
  });

  // The library's own decoding needs its table of entities, which the script build leaves out.
  const {parseLinkDestination} = md.helpers;
  md.helpers.parseLinkDestination = (source, start, max) => {
    const result = parseLinkDestination(source, start, max);
    const written = source.slice(start, result.pos);
    spend(written.length >> 6);
    result.str = decode(written.replace(/^<(.*)>$/, '$1').replace(/\\([^a-z\d])/gi, '$1'));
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
    if (state.parentType === 'blockquote') spend((state.bMarks[end] - state.bMarks[start]) >> 4);
    tokenize(state, start, end);
  };

  // Every character that may be a mark comes here before any other rule sees it.
  md.inline.ruler.after('text', 'literal', (state, silent) => {
    spend(1);
    LITERAL.lastIndex = IMAGE.lastIndex = state.pos;
    const found = LITERAL.exec(state.src) ?? IMAGE.exec(state.src);
    if (!found || state.pos + found[0].length > state.posMax) return false;
    if (!silent) state.pending += decode(found[1] ?? found[0]);
    state.pos += found[0].length;
    return true;
  });
  return md;
}

/** Starts on a new text. `env` gathers its link definitions. */
export function startParsing(): {env: Env; parse(source: string, level: 'block' | 'inline'): Token[]} {
  const md = (parser ??= createParser());
  const env = {};
  marks = 0;
  return {
    env,
    parse(source, level) {
      const tokens: Token[] = [];

      md[level].parse(source, md, env, tokens);
      return tokens;
    },
  };
}
