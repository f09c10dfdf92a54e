// The typed macro and the route of docs/agent.md, from the packed package, with a chat in a browser in front of them.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {Readable} from 'node:stream';
import {text} from 'node:stream/consumers';
import {before, test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {installPackage} from '../support/package.js';
import {open, serve, STRICT_CSP} from '../support/pages.js';
import {modelOf, says} from './mock-model.js';

const {project} = installPackage(['zod', 'ai']);
const recipes = Object.fromEntries(
  [...readFileSync('docs/agent.md', 'utf8').matchAll(/```ts\n\/\/ (\S+)\n([^]*?)```/g)].map((match) => match.slice(1)),
);
const APP = `import type {LanguageModel} from 'ai';
export const {model} = globalThis as unknown as {model: LanguageModel};
export const loadOrder = async (number: number, signal: AbortSignal) => ({state: \`Order \${number} has shipped\`});`;

before(() => {
  const files = {
    ...recipes,
    'app.ts': APP,
    'mistake.ts': recipes['order-card.ts'].replace('z.int()', 'z.string()'),
    'package.json': '{"type": "module"}',
  };
  for (const [name, source] of Object.entries(files)) writeFileSync(join(project, name), source);
});

test('the recipes compile, and the arguments have the types of the schema', () => {
  const flags = ['--strict', '--noEmit', '--skipLibCheck', '--allowImportingTsExtensions', '--module', 'nodenext'];
  const tsc = resolve('node_modules/.bin/tsc');
  const {stdout} = spawnSync(tsc, [...flags, 'route.ts', 'mistake.ts'], {cwd: project, encoding: 'utf8'});
  assert.match(stdout, /^mistake.ts.*'string' is not assignable to parameter of type 'number'.\n$/);
});

test('the route serves a chat, and Retry takes back a turn that was cut', async (t) => {
  const card =
    'It is on its way.\n<a2ui>\nsurface("order")\nroot = Column([OrderCard(1042), note])\nnote = Text("Soon")\n</a2ui>';
  const change = (words) => `<a2ui>\nsurface("order", update=true)\nnote = Text("${words}")\n`;
  globalThis.model = modelOf([says(card), says(change('Never'), 'length'), says(`${change('Today')}</a2ui>`)]);
  const {POST} = await import(pathToFileURL(join(project, 'route.ts')));
  const routes = {
    '/': '<script type="module" src="/dist/browser/chat.js"></script><a2ui-chat src="/chat" protocol="ai-sdk"></a2ui-chat>',
    async '/chat'(request, response) {
      const reply = await POST(new Request('http://localhost/chat', {method: 'POST', body: await text(request)}));
      Readable.fromWeb(reply.body).pipe(response.writeHead(reply.status, Object.fromEntries(reply.headers)));
    },
  };
  const page = await open(t, await serve(t, routes, {'content-security-policy': STRICT_CSP}));
  const say = async (words) => {
    await page.getByLabel('Message', {exact: true}).fill(words);
    await page.getByRole('button', {name: 'Send'}).click();
  };
  const log = page.getByRole('log');
  await say('Where is it?');
  await log.getByText('Order 1042 has shipped').waitFor();
  await say('When?');
  await page.getByRole('button', {name: 'Retry'}).waitFor();
  await log.getByText('Never').waitFor();
  await page.getByRole('button', {name: 'Retry'}).click();
  await log.getByText('Today').waitFor();
  assert.equal(await log.getByText('Never').count(), 0);
  const {prompt} = globalThis.model.doStreamCalls[2];
  assert.deepEqual(
    prompt.map(({role}) => role),
    ['system', 'user', 'assistant', 'user'],
  );
  assert.equal(prompt[2].content[0].text, card);
  assert.deepEqual(page.faults, []);
});
