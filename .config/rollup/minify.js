// Rollup plugins that make a script small once it is gzipped.
import {resolve} from 'node:path';
import MagicString from 'magic-string';
import terser from '@rollup/plugin-terser';
import {minifySync} from 'oxc-minify';

/** Terser is the better at inlining; Oxc, run after it, at syntax and names. */
export const minify = () => [
  terser({ecma: 2022, compress: {passes: 2}, format: {comments: /^!/}}),
  {
    name: 'oxc',
    renderChunk(source, {fileName}) {
      const {code, map, errors} = minifySync(fileName, source, {compress: {target: 'es2022'}, sourcemap: true});
      if (errors.length) this.error(errors[0].message);
      return {code, map};
    },
  },
];

/**
 * Puts these files, which must import nothing, at the start of the script. Gzip has a code table for each
 * stretch of a file and finds repeats only nearby, so it does better when like is next to like.
 */
export const dataFirst = (files) => ({
  name: 'data-first',
  transform(source, id) {
    if (!this.getModuleInfo(id).isEntry) return null;
    const result = new MagicString(source).prepend(
      files.map((file) => `import ${JSON.stringify(resolve(file))};`).join(''),
    );
    return {code: result.toString(), map: result.generateMap({hires: 'boundary'})};
  },
});
