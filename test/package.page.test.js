// The package as a user gets it: packed, and unpacked outside the checkout.
import assert from 'node:assert/strict';
import {execFile} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {test} from 'node:test';
import {promisify} from 'node:util';
import {form} from './element/support.js';
import {jsonl} from './support/messages.js';
import {installPackage, manifest} from './support/package.js';
import {open, serve, STRICT_CSP} from './support/pages.js';

const {project, installed, tarball} = installPackage();
const read = (file) => readFileSync(join(installed, file), 'utf8');
const entries = Object.keys(manifest.exports)
  .filter((entry) => manifest.exports[entry].types)
  .map((entry) => `a2ui-surface${entry.slice(1)}`);
const tool = (name) => resolve('node_modules/.bin', name);
const run = (command, args) =>
  promisify(execFile)(command, args, {cwd: project}).then(
    ({stdout}) => stdout,
    ({stdout, stderr}) => assert.fail(`${command} failed:\n${stdout}${stderr}`),
  );

test('every entry imports in Node, and the command runs', async () => {
  await run(process.execPath, ['--input-type=module', '-e', entries.map((entry) => `import '${entry}';`).join('')]);
  assert.match(await run(process.execPath, [join(installed, manifest.bin['a2ui-surface']), '--help']), /compile/);
});

test('the types check under nodenext and bundler resolution', async () => {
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
    run(tool('tsc'), ['--strict', '--noEmit', '--target', 'es2024', ...flags, 'consumer.mts']);
  await Promise.all([check('--module', 'nodenext'), check('--module', 'esnext', '--moduleResolution', 'bundler')]);
});

test('publint and attw find nothing', async () => {
  await Promise.all([
    run(tool('publint'), ['run', tarball, '--strict']),
    run(tool('attw'), [tarball, '--profile', 'esm-only', '--no-definitely-typed']),
  ]);
});

test("it has the changelog, and the manual at which the README's links point", () => {
  assert.match(read('CHANGELOG.md'), /media-hosts="\*"/);
  const links = [...read('README.md').matchAll(/\]\((docs\/[\w.-]+)/g)];
  assert.ok(links.length > 10);
  for (const [, path] of links) assert.ok(read(path), path);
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
