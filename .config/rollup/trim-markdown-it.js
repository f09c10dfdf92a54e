// What the Markdown parser.ts and tree.ts never run or read of markdown-it. A test compares the result with the whole.
import {trim} from './trim.js';

/** Its dependencies serve only what is dropped. */
const standIns = {
  entities: 'export const decodeHTMLStrict = (text) => text;',
  'linkify-it': 'export class LinkifyIt {}',
  mdurl: 'export {};',
  'punycode.js': 'export default {};',
  'uc.micro': 'export {};',
};

const MARKDOWN_IT = `MarkdownIt = class {
  inline = new ParserInline();
  block = new ParserBlock();
  helpers = {parseLinkDestination, parseLinkLabel, parseLinkTitle};
  constructor(options) { this.options = options; }
}`;

/** No rule is ever switched off: those that parser.ts disables are not in the table. */
const RULER = `Ruler = class {
  #rules = [];
  #chains = {};
  push(name, rule, {alt = []} = {}) { this.#rules.push([name, rule, alt]); }
  after(previous, name, rule) { this.#rules.splice(this.#rules.findIndex(([name]) => name === previous) + 1, 0, [name, rule, []]); }
  disable() {}
  getRules(chain) { return this.#chains[chain] ??= this.#rules.filter(([, , alt]) => !chain || alt.includes(chain)).map(([, rule]) => rule); }
}`;

const PUNCTUATION = '(c > 32 && c < 48) || (c > 57 && c < 65) || (c > 90 && c < 97) || (c > 122 && c < 127)';

const WHITE_SPACE = '(c > 8 && c < 14) || (c > 8191 && c < 8203) || [32, 160, 5760, 8239, 8287, 12288].includes(c)';
const CHARACTER_BEFORE = 'this.src.codePointAt(start - (this.src.codePointAt(start - 2) > 65535 ? 2 : 1))';

const withoutRule = (name) => ['ArrayExpression', new RegExp(`\\[ ?"${name}", `), '...[]'];

const edits = [
  // The whole module becomes the body of its constructor, so that a page with no Markdown never runs it.
  ['ImportDeclaration', /import punycode .*/, '$& export default function (options) {'],
  ['ExportNamedDeclaration', /export/, 'return new MarkdownIt(options); }'],
  // The renderer, the core rules, HTML, linkifying and entities. What only these used is then shaken out.
  ['Declarator', /MarkdownIt =/, MARKDOWN_IT],
  ['Declarator', /MarkdownItCallable =/, '$& 0'],
  ['Declarator', /(\w+_exports|UNESCAPE_ALL_RE|HTML_OPEN_CLOSE_TAG_RE|HTML_SEQUENCES|open_tag|close_tag) =/, '$& 0'],
  ...['lheading', 'reference', 'image', 'html_block', 'html_inline', 'entity', 'linkify'].map(withoutRule),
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
  ['ExpressionStatement', /token_tbo\.map =/, 'tbodyLines = true;'],
  ['Statement', /meta\.label =/],
  ['IfStatement', /if \([^)]*\) throw new Error\("[^"]* rule/],
  ['Literal', /"(?!paragraph_open|s_close)(\w+_(open|close|block|inline|special|definition)|hardbreak)"/, '""'],
  ['ExpressionStatement', /token_[oc]\.type =|token_il?\.(map|children) =|token_(tho|h?tro)\.map =|\w*[lL]ines\[1\] =/],
  ['Literal', /"(fence|heading|newline|escape|backticks|strikethrough|emphasis|link|autolink|balance_pairs)"/, '""'],
  ['Literal', /"(root|style|href|start)"/, '""'],
  ['ExpressionStatement', /token\.map = itemLines|token\.attrs = attrs/],

  // Joining neighbouring texts, which tree.ts does.
  withoutRule('fragments_join'),

  // Only destinations, which parser.ts decodes, and titles, which are not shown, pass through this.
  ['FunctionDeclaration', /function unescapeAll\(/, 'const unescapeAll = (text) => text;'],

  // What follows a definition of the library's own rule.
  ['IfStatement', /if \(state\.afterReference && /],
  ['ExpressionStatement', /state\.afterReference =/],
  ['VariableDeclaration', /const \w+ = state\.afterReference;/],

  // The same, said more briefly.
  ['Declarator', /Ruler =/, RULER],
  ['FunctionDeclaration', /function isMdAsciiPunct\(/, `const isMdAsciiPunct = (c) => ${PUNCTUATION};`],
  ['FunctionDeclaration', /function fromCodePoint\(/, 'const fromCodePoint = String.fromCodePoint;'],
  ['FunctionDeclaration', /function isSpace\(/, 'const isSpace = (c) => c === 32 || c === 9;'],
  ['VariableDeclaration', /var ESCAPED =/],
  ['Statement', /for \(.*\) ESCAPED\.push|"\S+"\.split\(""\)\.forEach/],
  ['LogicalExpression', /ch1 < 256 && ESCAPED/, 'isMdAsciiPunct(ch1)'],
  ['FunctionDeclaration', /function isWhiteSpace\(/, `const isWhiteSpace = (c) => ${WHITE_SPACE};`],
  ['FunctionDeclaration', /function countCodePoints\(/, 'const countCodePoints = (text) => [...text].length;'],
  [
    'IfStatement',
    /if \(labelEnd - labelStart > 999\)/,
    '$& if ([...state.src.slice(labelStart, labelEnd)].length > 999) return false;',
  ],
  ['IfStatement', /if \(start === 0\) lastChar/, `lastChar = start ? ${CHARACTER_BEFORE} : 32;`],
  ['IfStatement', /if \(\(nextChar & 64512\)/, 'if (pos < max) nextChar = this.src.codePointAt(pos);'],
  [
    'FunctionDeclaration',
    /function isPunctChar\(/,
    String.raw`let marks; const isPunctChar = (c) => (marks ??= RegExp('[\\p{P}\\p{S}\\p{Cs}]', 'u')).test(c);`,
  ],
  ['IfStatement', /if \(ch1 >= 55296/],
  ['IfStatement', /if \(code >= 55296/, 'if (end < max && state.src.codePointAt(end - 1) > 65535) end++;'],
  ['ConditionalExpression', /\(\S+ = (\S+)\) === null \|\| \S+ === void 0 \? void 0 : [^.]+\.(.*)/, '$1?.$2'],
  ['ConditionalExpression', /\(\S+ = (\S+)\) !== null && \S+ !== void 0 \? \S+ : (.*)/, '$1 ?? ($2)'],
  ['ExpressionStatement', /\(\S+ = state\.env\) !== null/],
  ['ExpressionStatement', /\(_state\$env2\$tableCell.* = (\w+)\);/, 'state.env.tableCellBudget ??= $1;'],
  ['CallExpression', /_defineProperty\( ?this, (?:\/\*.*\*\/ )?"(\w+)", (.*)\)$/, 'this.$1 = $2'],
];

export const trimMarkdownIt = () => trim('markdown-it', {standIns, edits});
