// The package as a user gets it: packed, and unpacked outside the checkout.
import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {after, before, test} from 'node:test';
import {promisify} from 'node:util';
import {form} from './element/support.js';
import {jsonl} from './support/messages.js';
import {open, serve, STRICT_CSP} from './support/pages.js';

const project = mkdtempSync(join(tmpdir(), 'a2ui-consumer-'));
const installed = join(project, 'node_modules/a2ui-surface');
const read = (file) => readFileSync(join(installed, file), 'utf8');
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.keys(manifest.exports)
  .filter((entry) => manifest.exports[entry].types)
  .map((entry) => `a2ui-surface${entry.slice(1)}`);
const tool = (name) => resolve('node_modules/.bin', name);
const run = (command, args, cwd = project) =>
  promisify(execFile)(command, args, {cwd}).then(
    ({stdout}) => stdout,
    ({stdout, stderr}) => assert.fail(`${command} failed:\n${stdout}${stderr}`),
  );
let tarball;

before(async () => {
  const packed = await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', project], '.');
  tarball = join(project, packed.trim().split('\n').at(-1));
  mkdirSync(installed, {recursive: true});
  await run('tar', ['-xzf', tarball, '--strip-components=1'], installed);
  // Only the declared dependencies are in reach, and no registry is asked for them.
  for (const name of Object.keys(manifest.dependencies))
    symlinkSync(realpathSync(join('node_modules', name)), join(project, 'node_modules', name));
});
after(() => rmSync(project, {recursive: true}));

test('every entry imports in Node, and the command runs', async () => {
  await run(process.execPath, ['--input-type=module', '-e', entries.map((entry) => `import '${entry}';`).join('')]);
  assert.match(await run(process.execPath, [join(installed, manifest.bin['a2ui-surface']), '--help']), /compile/);
});

test('the types check under node16 and bundler resolution', async () => {
  writeFileSync(
    join(project, 'consumer.mts'),
    `${entries.map((entry, index) => `export * as entry${index} from '${entry}';`).join('\n')}
    import type {AgentMessage} from 'a2ui-surface';
    const element = document.querySelector('a2ui-surface')!;
    element.push({version: 'v0.9', deleteSurface: {surfaceId: 'main'}} satisfies AgentMessage);
    element.addEventListener('a2ui-action', ({detail}) => detail.name satisfies string);
    // @ts-expect-error A URL is no source.
    element.source = '/stream';`,
  );
  const check = (...flags) =>
    run(tool('tsc'), ['--strict', '--noEmit', '--target', 'es2022', ...flags, 'consumer.mts']);
  await Promise.all([check('--module', 'node16'), check('--module', 'esnext', '--moduleResolution', 'bundler')]);
});

test('publint and attw find nothing', async () => {
  await Promise.all([
    run(tool('publint'), ['run', tarball, '--strict']),
    run(tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed']),
  ]);
});

test('it has its licence, the notices, source maps and the manifest', () => {
  assert.match(read('LICENSE'), /Apache License/);
  for (const name of ['ajv', 'chart.js', 'eventsource-parser', 'lit-html', 'lucide-static', 'markdown-it'])
    assert.ok(read('dist/THIRD-PARTY-NOTICES.txt').includes(`\n${name} `), name);
  for (const file of [manifest.unpkg, manifest.exports['.'].default])
    assert.ok(JSON.parse(read(`${file}.map`)).mappings);
  const [element] = JSON.parse(read(manifest.customElements)).modules[0].declarations;
  assert.equal(element.tagName, 'a2ui-surface');
  const reference = readFileSync('docs/element.md', 'utf8');
  for (const kind of ['attributes', 'events', 'slots']) {
    assert.ok(element[kind].length, kind);
    for (const {name} of element[kind]) assert.ok(reference.includes(`\`${name}\``), name);
  }
});

test('its script does the main job in two lines', async (t) => {
  const routes = {
    '/': '<script src="a2ui-surface.js"></script><a2ui-surface src="/stream" action="/action"></a2ui-surface>',
    '/a2ui-surface.js': read(manifest.unpkg),
    '/stream': (_, response) => response.setHeader('content-type', 'application/jsonl').end(jsonl(form())),
    '/action': (_, response) => response.writeHead(204).end(),
  };
  const page = await open(t, await serve(t, routes, {'content-security-policy': STRICT_CSP}));
  await page.getByLabel('Name').fill('typed');
  const [request] = await Promise.all([page.waitForRequest('**/action'), page.getByRole('button').click()]);
  assert.deepEqual([request.postDataJSON().action.context, page.faults], [{name: 'typed'}, []]);
});
