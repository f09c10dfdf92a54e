// Builds the script that each contestant would ship for a workload.
import {readFileSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const OUR_FILE = here('../../dist/a2ui-surface.js');
export const PEERS = ['lit', 'react', 'web_core'];
export const CONTESTANTS = ['ours', ...PEERS, 'json-render', 'floor', 'floor+cv'];

const CATALOGS = {
  'v0.9': '@a2ui/web_core/v0_9/basic_catalog',
  '1.0': '@a2ui/web_core/catalogs/basic/v1',
};

/** Beyond v0.9 there is one peer for each version. */
const PEER_FOR = {'v0.8': 'react', '1.0': 'web_core'};

/** Whether a contestant can take part in a workload. json-render has no Markdown. */
export function enters(name, {version = 'v0.9', markdown, only}) {
  if ((only && !only.includes(name)) || (markdown && name === 'json-render')) return false;
  return version === 'v0.9' || name === 'ours' || name === PEER_FOR[version];
}

const ENTRIES = {'floor+cv v0.9': 'floor', 'react v0.8': 'react-v0.8'};

async function bundle(name, version, markdown, asModule) {
  const modules = {
    'bench:catalog': `export {basicCatalog} from '${CATALOGS[version]}';`,
    'bench:markdown': markdown ? "export * from '@a2ui/markdown-it';" : 'export const renderMarkdown = undefined;',
  };
  const setup = (bundler) => {
    bundler.onResolve({filter: /^bench:/}, ({path}) => ({path, namespace: 'bench'}));
    bundler.onLoad({filter: /./, namespace: 'bench'}, ({path}) => ({contents: modules[path], resolveDir: here('.')}));
    // A renderer must be given the release of web_core that it depends on itself.
    bundler.onResolve({filter: /^@a2ui\/web_core/}, ({path, importer, kind}) => {
      if (!/contestants.(lit|react)\.js$/.test(importer)) return undefined;
      return bundler.resolve(path, {kind, resolveDir: here(`node_modules/@a2ui/${name}`)});
    });
  };
  const {outputFiles} = await build({
    entryPoints: [here(`contestants/${ENTRIES[`${name} ${version}`] ?? name}.js`)],
    bundle: true,
    minify: true,
    write: false,
    target: 'es2022',
    define: {'process.env.NODE_ENV': '"production"', SKIP_UNSEEN: String(name === 'floor+cv')},
    plugins: [{name: 'bench', setup}],
  });
  const [{text}] = outputFiles;
  if (name !== 'ours') return text;
  if (asModule) return `import '/dist/browser/index.js';\n${text}`;
  return `${readFileSync(OUR_FILE, 'utf8')}\n${text}`;
}

const built = new Map();

/** A peer gets one protocol version, and Markdown only where the workload shows it. */
export function scriptFor(name, {version = 'v0.9', markdown = false, cold}) {
  const settings = [name, version, markdown, cold === 'module'];
  const key = settings.join();
  if (!built.has(key)) built.set(key, bundle(...settings));
  return built.get(key);
}
