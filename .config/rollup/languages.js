// Rollup plugins for the languages that it does not read by itself.
import {transform} from 'esbuild';

export const typescript = () => ({
  name: 'typescript',
  transform: (source, id) =>
    id.endsWith('.ts') ? transform(source, {loader: 'ts', target: 'es2024', sourcemap: true, sourcefile: id}) : null,
});

/** Makes a stylesheet's minified text its default export. */
export const css = () => ({
  name: 'css',
  async transform(source, id) {
    if (!id.endsWith('.css')) return null;
    const {code} = await transform(source, {loader: 'css', minify: true});
    return {code: `export default ${JSON.stringify(code.trim())};`, map: {mappings: ''}};
  },
});
