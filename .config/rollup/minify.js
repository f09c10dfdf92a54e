import {minifySync} from 'oxc-minify';

/** The output is ASCII, because a classic script is read in the page's encoding, which need not be UTF-8. */
export const minify = () => ({
  name: 'minify',
  renderChunk(source, {fileName}, {format}) {
    const {code, map, errors} = minifySync(fileName, source, {
      module: format === 'es',
      compress: {target: 'es2024'},
      codegen: {removeWhitespace: true, asciiOnly: true},
      sourcemap: true,
    });
    if (errors.length) this.error(errors[0].message);
    return {code, map};
  },
});
