// A Rollup plugin that leaves out of the script what parser.ts never runs of markdown-it.
// A name that a later release no longer has fails the build.

/** Its dependencies serve only what is dropped, but for two character classes that the browser has built in. */
const STAND_INS = {
  entities: 'export const decodeHTMLStrict = (text) => text;',
  'linkify-it': 'export class LinkifyIt {}',
  mdurl: 'export {};',
  'punycode.js': 'export default {};',
  'uc.micro': String.raw`export const P = /\p{P}/u, S = /\p{S}/u;`,
};

/** Variables to give a smaller value. What only their old values used is then shaken out. */
const VALUES = {
  MarkdownIt: `class {
    inline = new ParserInline();
    block = new ParserBlock();
    helpers = {parseLinkDestination, parseLinkLabel, parseLinkTitle};
    constructor(options) { this.options = options; }
  }`,
  MarkdownItCallable: 'MarkdownIt',
  utils_exports: '0',
  helpers_exports: '0',
  UNESCAPE_ALL_RE: '0',
  HTML_OPEN_CLOSE_TAG_RE: '0',
  HTML_SEQUENCES: '0',
  open_tag: '0',
  close_tag: '0',
};

const FUNCTIONS = {
  // Only destinations, which parser.ts decodes, and titles, which are not shown, pass through this.
  unescapeAll: '(text) => text',
  _defineProperty: '(object, key, value) => { object[key] = value; }',
  isMdAsciiPunct: '(c) => (c > 32 && c < 48) || (c > 57 && c < 65) || (c > 90 && c < 97) || (c > 122 && c < 127)',
  fromCodePoint: 'String.fromCodePoint',
};

const METHODS = {
  Token: ['attrIndex', 'attrPush', 'attrSet', 'attrGet', 'attrJoin'],
  Ruler: ['at', 'before', 'enable', 'enableOnly'],
};

/** Rows of the tables of block and inline rules. */
const RULES = {_rules$1: ['html_block'], _rules: ['linkify', 'html_inline', 'entity']};

/** Statements that only set up what is dropped, by how they start. */
const STATEMENTS = ['default_rules.', '_defineProperty(MarkdownIt,', 'new RegExp('];

function trim(code, program, fail) {
  const edits = [];
  const replace = (nodes, name, text = '') => {
    if (!nodes.length) fail(`markdown-it no longer has ${name}: bring this plugin up to date.`);
    for (const {start, end} of nodes) edits.push({start, end, text});
  };
  const variables = program.body.flatMap((node) => node.declarations ?? []);
  const valuesOf = (name) => variables.filter(({id}) => id.name === name).map(({init}) => init);

  for (const [name, value] of Object.entries(VALUES)) {
    const declarators = variables.filter(({id}) => id.name === name);
    replace(declarators, name, `${name} = ${value}`);
  }
  for (const [name, value] of Object.entries(FUNCTIONS)) {
    const declarations = program.body.filter(({id}) => id?.name === name);
    replace(declarations, name, `const ${name} = ${value};`);
  }
  for (const [owner, names] of Object.entries(METHODS)) {
    const members = valuesOf(owner).flatMap(({body}) => body.body);
    for (const name of names) {
      const methods = members.filter(({key}) => key.name === name);
      replace(methods, `${owner}.${name}`);
    }
  }
  for (const [table, names] of Object.entries(RULES)) {
    const rows = valuesOf(table).flatMap(({elements}) => elements);
    for (const name of names) {
      const named = rows.filter(({elements}) => elements[0].value === name);
      replace(named, `the rule ${name}`, '...[]');
    }
  }
  for (const opening of STATEMENTS) {
    const statements = program.body.filter(({start}) => code.startsWith(opening, start));
    replace(statements, opening);
  }
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((rest, {start, end, text}) => rest.slice(0, start) + text + rest.slice(end), code);
}

const isLibrary = (id) => /[\\/]node_modules[\\/]markdown-it[\\/]/.test(id ?? '');
const PREFIX = '\0markdown-it:';

export const trimMarkdownIt = () => ({
  name: 'trim-markdown-it',
  resolveId: (id, importer) => (isLibrary(importer) && Object.hasOwn(STAND_INS, id) ? PREFIX + id : null),
  load: (id) => (id.startsWith(PREFIX) ? STAND_INS[id.slice(PREFIX.length)] : null),
  transform(code, id) {
    if (!isLibrary(id)) return null;
    return {code: trim(code, this.parse(code), (message) => this.error(message)), map: {mappings: ''}};
  },
});
