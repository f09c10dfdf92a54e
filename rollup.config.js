import {readFileSync, rmSync} from 'node:fs';
import {resolve} from 'node:path';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import {nodeResolve} from '@rollup/plugin-node-resolve';
import esbuild from 'rollup-plugin-esbuild';
import {css, icons, packedCatalog} from './.config/rollup/assets.js';
import {recordCalls} from './.config/rollup/function-names.js';
import {minifyAddOn, minifyMain} from './.config/rollup/minify.js';
import {notices} from './.config/rollup/notices.js';
import {trimEventsourceParser} from './.config/rollup/trim-eventsource-parser.js';
import {trimMarkdownIt} from './.config/rollup/trim-markdown-it.js';

const {dependencies} = JSON.parse(readFileSync('package.json', 'utf8'));
const main = resolve('src/index.ts');
/** Modules with state that add-ons share with the main script. The main entry exports what they use of them. */
const shared = [main, resolve('src/catalogs.ts'), resolve('src/format/registry.ts')];
const quick = Boolean(process.env.QUICK);

const typescript = () => [esbuild({target: 'es2022'}), css(), icons(), json({compact: true, namedExports: false})];

/** A classic script. Add-ons extend the global and take the main entry and Lit from it. */
function script(input, name) {
  const addOn = resolve(input) !== main;
  return {
    input,
    external: addOn ? [...shared, 'lit/html.js'] : [],
    plugins: [
      trimMarkdownIt(),
      trimEventsourceParser(),
      packedCatalog(),
      ...typescript(),
      nodeResolve({browser: true}),
      addOn && commonjs({include: /node_modules/}),
      notices(),
      process.env.RECORD && recordCalls(),
      !quick && (addOn ? minifyAddOn() : minifyMain()),
    ],
    output: {
      file: `dist/${name}.js`,
      format: 'iife',
      name: 'A2UI',
      extend: true,
      globals: (id) => (id === 'lit/html.js' ? 'A2UI.lit' : 'A2UI'),
      // A second copy must leave the global as it is: the element that is defined belongs to the first.
      intro: addOn ? '' : 'if (exports.A2uiSurfaceElement) return;',
      sourcemap: !quick,
    },
  };
}

const modules = {
  input: {
    index: 'src/index.ts',
    core: 'src/core.ts',
    catalog: 'src/catalog.ts',
    extras: 'catalog/extras/index.ts',
    express: 'src/express.ts',
    agent: 'src/agent/index.ts',
    cli: 'src/cli/main.ts',
  },
  external: (id) => id.startsWith('node:') || Object.hasOwn(dependencies, id.split('/')[0]),
  plugins: typescript(),
  output: {dir: 'dist/esm', chunkFileNames: 'chunks/[name].js', sourcemap: !quick},
};

rmSync('dist', {recursive: true, force: true});

export default [
  script('src/index.ts', 'a2ui-surface'),
  script('src/catalog.ts', 'a2ui-catalog'),
  script('catalog/extras/index.ts', 'a2ui-extras'),
  script('src/express.ts', 'a2ui-express'),
  modules,
];
