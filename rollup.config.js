import {readFileSync, rmSync} from 'node:fs';
import {resolve} from 'node:path';
import alias from '@rollup/plugin-alias';
import commonjs from '@rollup/plugin-commonjs';
import json from '@rollup/plugin-json';
import {nodeResolve} from '@rollup/plugin-node-resolve';
import {icons} from './.config/rollup/icons.js';
import {css, typescript} from './.config/rollup/languages.js';
import {minify} from './.config/rollup/minify.js';
import {notices} from './.config/rollup/notices.js';

const {dependencies} = JSON.parse(readFileSync('package.json', 'utf8'));

/** The entries for pages. Each is built as a classic script, as a module for browsers and as one for bundlers. */
const pageEntries = {
  index: 'src/index.ts',
  catalog: 'src/catalog.ts',
  extras: 'catalog/extras/index.ts',
  express: 'src/express.ts',
  chat: 'src/chat.ts',
};

/** As a module the chat loads Express on demand; beside classic scripts, that is a script of its own. */
const classicEntries = {...pageEntries, chat: 'src/chat/index.ts'};

/** Modules with state that add-ons share with the main script. The main entry exports what they use of them. */
const shared = [pageEntries.index, 'src/catalogs.ts', 'src/format/registry.ts'].map((file) => resolve(file));
const lit = ['lit', 'lit/html.js'];

const plugins = () => [
  alias({
    entries: [{find: /^(?:entities|linkify-it|mdurl|punycode\.js)$/, replacement: resolve('.config/rollup/unused.js')}],
  }),
  typescript(),
  css(),
  icons(),
  json({compact: true, namedExports: false}),
  nodeResolve({browser: true}),
  commonjs({include: /node_modules/}),
  notices(),
];

/** markdown-it calls `mdurl` only in the methods that our parser replaces. */
function onLog(level, log, handler) {
  if (log.code === 'MISSING_EXPORT' && log.exporter.endsWith('unused.js')) return;
  handler(level, log);
}

/** One file that fetches nothing. Add-ons extend the global, and take the main entry and Lit from it. */
function classicScript([name, input]) {
  const addOn = name !== 'index';
  return {
    input,
    external: addOn ? [...shared, ...lit] : [],
    plugins: [...plugins(), minify()],
    onLog,
    output: {
      file: `dist/a2ui-${addOn ? name : 'surface'}.js`,
      format: 'iife',
      name: 'A2UI',
      extend: true,
      inlineDynamicImports: true,
      globals: (id) => (lit.includes(id) ? 'A2UI.lit' : 'A2UI'),
      // A second copy must leave the global as it is: the element that is defined belongs to the first.
      intro: addOn ? '' : 'if (exports.A2uiSurfaceElement) return;',
      sourcemap: true,
    },
  };
}

const browserModules = {
  input: pageEntries,
  plugins: [...plugins(), minify()],
  onLog,
  output: {dir: 'dist/browser', chunkFileNames: 'chunks/[name]-[hash].js', sourcemap: true},
};

const bundlerModules = {
  input: {...pageEntries, core: 'src/core.ts', agent: 'src/agent/index.ts', cli: 'src/cli/main.ts'},
  external: (id) =>
    id.startsWith('node:') || Object.keys(dependencies).some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: plugins(),
  onLog,
  // Bare imports, which hoisting and unused externals leave, make bundlers warn.
  treeshake: {moduleSideEffects: 'no-external'},
  output: {dir: 'dist/esm', chunkFileNames: 'chunks/[name].js', hoistTransitiveImports: false, sourcemap: true},
};

rmSync('dist', {recursive: true, force: true});

export default [...Object.entries(classicEntries).map(classicScript), browserModules, bundlerModules];
