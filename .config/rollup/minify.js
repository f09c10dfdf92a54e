// Rollup plugins that make a script small once it is gzipped.
import terser from '@rollup/plugin-terser';
import MagicString from 'magic-string';
import {minifySync} from 'oxc-minify';
import {markEager, unmarkEager} from './eager.js';
import {echoNames, namesInOrder} from './echo-names.js';
import {internalNames} from './internal-names.js';
import {order} from './order.js';
import {plainFields} from './plain-fields.js';
import {namesIn, nodesOf, withMap} from './syntax.js';

const compress = (options) => terser({ecma: 2022, compress: {passes: 3, ...options}, format: {comments: /^!/}});

/** Terser is the better at inlining; Oxc, run after it, at syntax and names. */
const oxc = (shortenProperties) => ({
  name: 'oxc',
  renderChunk(source, {fileName, facadeModuleId, modules}) {
    const options = {compress: {target: 'es2022'}, codegen: {legalComments: 'inline'}, sourcemap: true};
    if (shortenProperties) {
      const parsed = Object.entries(modules).map(([file, {code}]) => [file, nodesOf(this.parse(code ?? ''))]);
      const names = internalNames(parsed, facadeModuleId);
      const {properties, strings} = namesIn(nodesOf(this.parse(source)));
      const shortNames = namesInOrder(names.length, [...properties, ...strings]);
      options.mangleProps = {
        include: new RegExp(`^(${names.join('|').replaceAll('$', '\\$')})$`),
        cache: Object.fromEntries(names.map((name, index) => [name, shortNames[index]])),
      };
    }
    const {code, map, errors} = minifySync(fileName, source, options);
    if (errors.length) this.error(errors[0].message);
    return {code, map};
  },
});

/** Oxc turns a long list of strings into one string to split, which gzip then cannot match with the list elsewhere. */
const unsplit = () => ({
  name: 'unsplit',
  renderChunk: (code) =>
    withMap(
      new MagicString(code).replaceAll(
        /`([\w.]+)`\.split\(`\.`\)/g,
        (_, list) => `[\`${list.replaceAll('.', '`,`')}\`]`,
      ),
    ),
});

/** A classic script is read in the page's encoding, which need not be UTF-8. */
const ascii = () => ({
  name: 'ascii',
  renderChunk: (code) =>
    withMap(
      new MagicString(code).replaceAll(
        /[^\0-\x7f]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      ),
    ),
});

export const minifyAddOn = () => [compress(), oxc(false), ascii()];

/** The main script has a size limit, so it gets the slower steps too. */
export const minifyMain = () => [
  order(),
  ...plainFields(),
  ...markEager(),
  // Without `reduce_funcs`, data stays where it was put. Arrow functions are shorter, but are parsed in full at once.
  // The last three are left to Oxc, whose forms gzip likes better.
  compress({
    keep_fargs: false,
    reduce_funcs: false,
    arrows: false,
    conditionals: false,
    booleans: false,
    comparisons: false,
  }),
  oxc(true),
  unmarkEager(),
  unsplit(),
  ascii(),
  echoNames(),
];
