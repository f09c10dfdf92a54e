// The adapters, as dist/browser loads them.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {serve, STRICT_CSP} from '../support/pages.js';
import {until} from '../support/until.js';
import {call, FINISHED, say} from './ag-ui.js';
import {events, reply, script, SSE, visit} from './support.js';

const ADAPTER = /\/(ag-ui|a2a|ai-sdk|mcp-app)[^/]*\.js$/;

/** `serveAdapter` stands between the page and the file of an adapter. */
async function start(t, attributes, routes, serveAdapter = (send) => send()) {
  const html = `<!doctype html><script type="module" src="/dist/browser/index.js"></script><a2ui-surface ${attributes}></a2ui-surface>`;
  const loaded = [];
  const adapter = (path) => (request, response) => {
    loaded.push(ADAPTER.exec(path)[1]);
    serveAdapter(() => reply('text/javascript', readFileSync(`.${path}`))(request, response), response);
  };
  const all = new Proxy(
    {'/': html, ...routes},
    {get: (known, path) => (ADAPTER.test(path) ? adapter(path) : known[path])},
  );
  const page = await visit(t, await serve(t, all, {'content-security-policy': STRICT_CSP}));
  return {page, loaded};
}

test('plain A2UI loads no adapter', async (t) => {
  const {page, loaded} = await start(t, 'action="/a"', {'/a': reply('text/plain', 'Hello there')});
  assert.equal(await page.send('Hi'), true);
  assert.deepEqual([await page.prose(), loaded], ['Hello there', []]);
});

test('what is sent while an adapter loads goes in order, and a tool is checked under the strict CSP', async (t) => {
  const arrival = Promise.withResolvers();
  const agent = script(
    reply(SSE, events([...call('c', 'add', {amount: 'x'}), FINISHED])),
    reply(SSE, events([...say('m', 'Yes'), FINISHED])),
  );
  const {page, loaded} = await start(t, 'protocol="ag-ui" src="/agent"', {'/agent': agent}, (send) =>
    arrival.promise.then(send),
  );
  await page.element.evaluate((element) => {
    element.tools = {add: {parameters: {properties: {amount: {type: 'number'}}}, run() {}}};
    window.sent = Promise.all([element.send('One'), element.send('Two')]);
  });
  await page.reaches('connecting');
  arrival.resolve();
  assert.deepEqual(await page.evaluate(() => window.sent), [true, true]);
  const {messages} = agent.calls.at(-1).body;
  assert.deepEqual([messages[0].content, messages.at(-1).content], ['One', 'Two']);
  assert.match(messages[2].error, /\/amount/);
  assert.deepEqual([loaded, page.faults], [['ag-ui'], []]);
});

for (const [protocol, name] of Object.entries({
  'ag-ui': 'AG-UI',
  a2a: 'A2A',
  'ai-sdk': 'AI SDK',
  'mcp-app': 'MCP Apps',
})) {
  test(`a missing ${name} adapter is a clear error, and a message is not sent`, async (t) => {
    const {page} = await start(t, `protocol="${protocol}" src="/agent"`, {}, (send, response) =>
      response.writeHead(404).end(),
    );
    await until(async () => (await page.errors()).length);
    const [{code, message}] = await page.errors();
    assert.equal(code, 'LOAD_FAILED');
    assert.match(message, new RegExp(`^The ${name} adapter could not be loaded`));
    assert.equal(await page.send('Hi'), false);
    await page.shows('could not be sent');
  });
}
