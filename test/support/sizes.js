// What a page must fetch before it can draw, in bytes gzipped. Parts that load on demand are left out.
import {readFileSync} from 'node:fs';
import {relative} from 'node:path';
import {gzipSync} from 'node:zlib';
import {build} from 'esbuild';

/** The gzipped size of a file and its static imports, from one of the tables of esbuild's metafile. */
function staticSize(graph, entry, read) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const {path, kind} of graph[file].imports) if (kind === 'import-statement') files.add(path);
  }
  return [...files].reduce((sum, file) => sum + gzipSync(read(file)).length, 0);
}

const options = {bundle: true, splitting: true, format: 'esm', outdir: 'out', write: false, metafile: true};

/** Of an entry of dist/browser, as it is served. */
export async function browserSize(name) {
  const entry = `dist/browser/${name}.js`;
  const {metafile} = await build({...options, entryPoints: [entry]});
  return staticSize(metafile.inputs, entry, readFileSync);
}

/** Of an application that imports this, and nothing else. */
export async function bundledSize(specifier) {
  const stdin = {contents: `import '${specifier}';`, resolveDir: '.'};
  const {metafile, outputFiles} = await build({...options, stdin, minify: true});
  const read = (file) => outputFiles.find(({path}) => relative('.', path) === file).contents;
  return staticSize(metafile.outputs, 'out/stdin.js', read);
}
