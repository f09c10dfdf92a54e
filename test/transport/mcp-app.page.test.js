import assert from 'node:assert/strict';
import {test} from 'node:test';
import {runInNewContext} from 'node:vm';
import {buildSync} from 'esbuild';
import {column, surface, text} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {builtScript, form, fromManual, note, show, visit, watch} from './support.js';

const mimeType = 'application/a2ui+json';
const resource = (messages, more) => ({
  type: 'resource',
  resource: {uri: 'a2ui://main', mimeType, text: JSON.stringify(messages)},
  ...more,
});
const toolResult = (messages) => ({content: [resource(messages)]});
const [hostScript] = buildSync({entryPoints: ['test/transport/mcp-host.js'], bundle: true, write: false}).outputFiles;

/** The manual's page in a sandboxed frame with no network. `answer` stands for the MCP server and the host's user. */
async function start(t, result, answer = () => ({})) {
  const html = runInNewContext(`${fromManual('MCP Apps', 'js')}; html`, {
    page: fromManual('MCP Apps'),
    script: builtScript(),
  });
  const routes = {'/': '<!doctype html><script src="/host.js"></script><body>', '/host.js': hostScript.text};
  const page = await visit(
    t,
    await serve(t, routes, {'content-security-policy': "default-src 'none'; script-src 'self' 'unsafe-inline'"}),
  );
  const requests = [];
  await page.exposeFunction('server', (method, params) => (requests.push({method, ...params}), answer(method, params)));
  await page.evaluate((html) => window.host(html), html);
  await page.evaluate(async (result) => {
    await window.bridge.sendToolInput({arguments: {}});
    await window.bridge.sendToolResult(result);
  }, result);
  return {page, app: watch(page.frames()[1]), requests};
}

test('a result, a failure and an action pass through AppBridge', async (t) => {
  const replies = [{isError: true, content: [{type: 'text', text: 'Out of tables'}]}, toolResult(note('Booked'))];
  const content = [
    {type: 'text', text: 'Here you are.'},
    resource(form),
    resource(note('Secret'), {annotations: {audience: ['assistant']}}),
  ];
  const {page, app, requests} = await start(t, {content}, () => replies.shift());
  await app.shows('Hello');
  await until(() => app.evaluate(() => innerHeight > 80 && document.documentElement.scrollHeight <= innerHeight));
  await app.nameField.fill('Ada');
  await app.go();
  await app.shows('Something went wrong');
  await app.go();
  await app.shows('Booked');
  assert.deepEqual([requests[1].name, requests[1].arguments.context], ['a2ui_action', {name: 'Ada'}]);
  assert.equal(await app.prose(), 'Here you are.');
  assert.deepEqual(
    (await app.errors()).map(({message}) => message),
    ['The host reported a failure. Out of tables'],
  );
  assert.equal(await app.evaluate(() => getComputedStyle(document.body).colorScheme), 'dark');
  assert.deepEqual(await page.evaluate(() => window.bridge.teardownResource({})), {});
});

test('a layout is read first, and an action calls its own tool where there is no a2ui_action', async (t) => {
  const result = {...toolResult(note('Data')), _meta: {ui: {resourceUri: 'a2ui://form'}}};
  const {app, requests} = await start(t, result, (method, {name, uri}) => {
    if (uri) return {contents: [{uri, mimeType, text: JSON.stringify(form)}]};
    if (name !== 'go') throw new Error(`Tool ${name} not found`);
    return toolResult(note('Booked'));
  });
  await app.shows('Data');
  await app.go();
  await app.shows('Booked');
  assert.deepEqual(requests.at(-1).arguments, {name: ''});
  assert.deepEqual(await app.errors(), []);
});

test('a layout comes back after another has replaced it', async (t) => {
  const result = (resourceUri) => ({content: [], _meta: {ui: {resourceUri}}});
  const layouts = {'a2ui://form': form, 'a2ui://receipt': [...form, note('Receipt')]};
  const next = ['a2ui://receipt', 'a2ui://form'];
  const {app} = await start(t, result('a2ui://form'), (method, {uri}) =>
    uri ? {contents: [{uri, mimeType, text: JSON.stringify(layouts[uri])}]} : result(next.shift()),
  );
  await app.go();
  await app.shows('Receipt');
  await app.go();
  await app.shows('Hello');
  assert.deepEqual(await app.errors(), []);
});

test('links and what the visitor says go through the host', async (t) => {
  const url = 'https://example.com/menu';
  const opener = {
    id: 'go',
    component: 'Button',
    child: 'label',
    action: {functionCall: {call: 'openUrl', args: {url}}},
  };
  const {app, requests} = await start(
    t,
    toolResult(
      surface([column('root', ['link', 'go']), text('link', `[Wine](${url}/wine)`), opener, text('label', 'Go')]),
    ),
  );
  await app.getByRole('link').click();
  await app.go();
  await app.element.evaluate((element) => element.send('Hi'));
  await until(() => requests.length === 3);
  assert.deepEqual(
    requests.map((request) => request.url ?? request.content[0].text),
    [`${url}/wine`, url, 'Hi'],
  );
});

test('only the parent is heard', async (t) => {
  const {page, app} = await start(t, toolResult(form));
  await app.shows('Hello');
  const stray = {
    jsonrpc: '2.0',
    method: 'ui/notifications/tool-result',
    params: toolResult(surface([text('root', 'Stray')], {}, 'v0.9', 'stray')),
  };
  await app.evaluate(
    (stray) => new Promise((heard) => (addEventListener('message', () => heard()), postMessage(stray, '*'))),
    stray,
  );
  await page.evaluate((result) => window.bridge.sendToolResult(result), toolResult(note('Later')));
  await app.shows('Later');
  assert.equal(await app.getByText('Stray').count(), 0);
});

test('outside a frame, or with an unknown protocol, the element says what is wrong', async (t) => {
  for (const [protocol, cause] of [
    ['mcp-app', /frame/],
    ['agui', /"agui" is not "ag-ui"/],
  ]) {
    const page = await show(t, `protocol="${protocol}"`);
    await page.reaches('failed');
    assert.match((await page.errors())[0].message, cause);
  }
});

test('push takes a plain tool result', async (t) => {
  const page = await show(t, '');
  await page.element.evaluate((element, result) => element.push(result), {
    content: [{type: 'text', text: 'A form'}, resource(form)],
  });
  await page.shows('Hello');
  assert.deepEqual(await page.errors(), []);
});

for (const [cause, falls] of [
  ['Tool not found', true],
  ['Tool a2ui_action is not whitelisted', true],
  ['Table not found', false],
]) {
  test(`after "${cause}", an action ${falls ? 'calls' : 'does not call'} its own tool`, async (t) => {
    const {app, requests} = await start(t, toolResult(form), (method, {name}) =>
      name === 'go' ? toolResult(note('Booked')) : {isError: true, content: [{type: 'text', text: cause}]},
    );
    await app.go();
    await app.shows(falls ? 'Booked' : 'went wrong');
    assert.equal(requests.length, falls ? 2 : 1);
  });
}

test("the host's locale and styles are followed, also when they change", async (t) => {
  const price = {call: 'formatNumber', args: {value: 1234.5}};
  const {page, app} = await start(t, toolResult(surface([text('root', price)])));
  await app.shows('1.234,5');
  const look = () =>
    app.getByText(/234/).evaluate((node) => `${getComputedStyle(node).fontFamily} ${getComputedStyle(node).color}`);
  assert.match(await look(), /^system-ui/);
  const variables = {'--font-sans': 'Verdana', '--color-text-primary': 'rgb(1, 2, 3)'};
  await page.evaluate(
    (variables) => window.bridge.sendHostContextChange({locale: 'en-GB', styles: {variables}}),
    variables,
  );
  await app.shows('1,234.5');
  assert.equal(await look(), 'Verdana rgb(1, 2, 3)');
});

test('the frame grows to hold a dialog, and shrinks again', async (t) => {
  const lines = Array.from({length: 12}, (_, i) => text(`line${i}`, `Line ${i}`));
  const {app} = await start(
    t,
    toolResult(
      surface([
        {id: 'root', component: 'Modal', trigger: 'open', content: 'terms'},
        text('open', 'Terms'),
        column(
          'terms',
          lines.map(({id}) => id),
        ),
        ...lines,
      ]),
    ),
  );
  await app.press('Terms');
  const dialog = app.getByRole('dialog');
  await until(() =>
    dialog.evaluate(({clientHeight, scrollHeight}) => clientHeight > 300 && clientHeight >= scrollHeight),
  );
  await app.press('Close');
  await until(() => app.evaluate(() => innerHeight < 120));
});

test("the page's context goes to the host before an action, and stop() cancels the call", async (t) => {
  const {page, app, requests} = await start(t, toolResult(form), (method) =>
    method === 'context' ? {} : new Promise(() => {}),
  );
  await app.element.evaluate((element) => void (element.context = {table: 7}));
  await app.go();
  await until(() => requests.length === 2);
  assert.deepEqual([requests[0].content[0].text, requests[1].name], ['{"table":7}', 'a2ui_action']);
  await page.evaluate(() =>
    addEventListener('message', ({data}) => (window.cancelled ||= data.method === 'notifications/cancelled')),
  );
  await app.element.evaluate((element) => element.stop());
  await until(() => page.evaluate(() => window.cancelled));
  assert.deepEqual(await app.errors(), []);
});
