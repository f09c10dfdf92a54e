// Rollup plugins that make a script small once it is gzipped.
import {resolve} from 'node:path';
import terser from '@rollup/plugin-terser';
import MagicString from 'magic-string';
import {minifySync} from 'oxc-minify';
import {echoNames} from './echo-names.js';
import {internalNames} from './internal-names.js';
import {nodesOf, withMap} from './syntax.js';

const compress = () =>
  terser({ecma: 2022, compress: {passes: 2, keep_fargs: false, reduce_funcs: false}, format: {comments: /^!/}});

/** Terser is the better at inlining; Oxc, run after it, at syntax and names. */
const oxc = (shortenProperties) => ({
  name: 'oxc',
  renderChunk(source, {fileName, facadeModuleId, modules}) {
    const options = {compress: {target: 'es2022'}, codegen: {legalComments: 'inline'}, sourcemap: true};
    if (shortenProperties) {
      const parsed = Object.entries(modules).map(([file, {code}]) => [file, nodesOf(this.parse(code ?? ''))]);
      const names = internalNames(parsed, facadeModuleId);
      options.mangleProps = {include: new RegExp(`^(${names.join('|').replaceAll('$', '\\$')})$`)};
    }
    const {code, map, errors} = minifySync(fileName, source, options);
    if (errors.length) this.error(errors[0].message);
    return {code, map};
  },
});

/**
 * Puts these modules at the start of the script. Gzip has a code table for each stretch of a file and finds repeats
 * only nearby, so it does better when data and libraries do not come between our own modules.
 */
const putFirst = (modules) => ({
  name: 'put-first',
  transform(source, id) {
    if (!this.getModuleInfo(id).isEntry) return null;
    const imports = modules.map((name) => `import ${JSON.stringify(name.startsWith('.') ? resolve(name) : name)};`);
    return withMap(new MagicString(source).prepend(imports.join('')));
  },
});

export const minifyAddOn = () => [compress(), oxc(false)];

/** The main script has a size limit, so it gets the slower steps too. */
export const minifyMain = (first) => [putFirst(first), compress(), oxc(true), echoNames()];
