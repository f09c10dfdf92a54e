// What the Markdown parser.ts and tree.ts never run or read of markdown-it. A test compares the result with the whole.
import {trim} from './trim.js';

/** Its dependencies serve only what is dropped, but for two character classes that the browser has built in. */
const standIns = {
  entities: 'export const decodeHTMLStrict = (text) => text;',
  'linkify-it': 'export class LinkifyIt {}',
  mdurl: 'export {};',
  'punycode.js': 'export default {};',
  'uc.micro': String.raw`export const P = /\p{P}/u, S = /\p{S}/u;`,
};

const MARKDOWN_IT = `MarkdownIt = class {
  inline = new ParserInline();
  block = new ParserBlock();
  helpers = {parseLinkDestination, parseLinkLabel, parseLinkTitle};
  constructor(options) { this.options = options; }
}`;

/** No rule is ever switched off: the one that parser.ts disables is not in the table. */
const RULER = `Ruler = class {
  #rules = [];
  #chains = {};
  push(name, rule, {alt = []} = {}) { this.#rules.push([name, rule, alt]); }
  after(previous, name, rule) { this.#rules.splice(this.#rules.findIndex(([name]) => name === previous) + 1, 0, [name, rule, []]); }
  disable() {}
  getRules(chain) { return this.#chains[chain] ??= this.#rules.filter(([, , alt]) => !chain || alt.includes(chain)).map(([, rule]) => rule); }
}`;

const PUNCTUATION = '(c > 32 && c < 48) || (c > 57 && c < 65) || (c > 90 && c < 97) || (c > 122 && c < 127)';

const edits = [
  // The renderer, the core rules, HTML, linkifying and entities. What only these used is then shaken out.
  ['Declarator', /MarkdownIt =/, MARKDOWN_IT],
  ['Declarator', /MarkdownItCallable =/, '$& MarkdownIt'],
  ['Declarator', /(\w+_exports|UNESCAPE_ALL_RE|HTML_OPEN_CLOSE_TAG_RE|HTML_SEQUENCES|open_tag|close_tag) =/, '$& 0'],
  ['ArrayExpression', /\[ ?"(html_block|html_inline|entity|linkify)", \w/, '...[]'],
  ['Statement', /default_rules\.|_defineProperty\(MarkdownIt,|new RegExp\(/],
  ['MethodDefinition', /attr[A-Z]/],

  // What is written but never read, and checks on plugins' rules.
  [
    'ExpressionStatement',
    /\w+\.(markup|info|meta|linkLevel|pendingLevel|html\w+End)\b|token\.level = this\.pendingLevel/,
  ],
  ['ExpressionStatement', /_defineProperty\( ?this, "(Token|linkLevel|pendingLevel)"/],
  ['IfStatement', /if \(label\) \{ const meta|if \(title\) attrs|if \(state\.env\.referenceBudget/],
  ['VariableDeclaration', /const meta =/],
  ['Statement', /meta\.label =/],
  ['ThrowStatement', /throw new Error\("[^"]* rule/],

  // Joining neighbouring texts, which tree.ts does.
  ['ArrayExpression', /\["fragments_join"/, '...[]'],

  // Only destinations, which parser.ts decodes, and titles, which are not shown, pass through this.
  ['FunctionDeclaration', /function unescapeAll\(/, 'const unescapeAll = (text) => text;'],

  // The same, said more briefly.
  ['Declarator', /Ruler =/, RULER],
  ['FunctionDeclaration', /function isMdAsciiPunct\(/, `const isMdAsciiPunct = (c) => ${PUNCTUATION};`],
  ['FunctionDeclaration', /function fromCodePoint\(/, 'const fromCodePoint = String.fromCodePoint;'],
  ['FunctionDeclaration', /function isSpace\(/, 'const isSpace = (c) => c === 32 || c === 9;'],
  ['VariableDeclaration', /var ESCAPED =/],
  ['Statement', /for \(.*\) ESCAPED\.push|"\S+"\.split\(""\)\.forEach/],
  ['LogicalExpression', /ch1 < 256 && ESCAPED/, 'isMdAsciiPunct(ch1)'],
  ['CallExpression', /_defineProperty\( ?this, "(\w+)", (.*)\)$/, 'this.$1 = $2'],
];

export const trimMarkdownIt = () => trim('markdown-it', {standIns, edits});
