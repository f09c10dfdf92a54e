import assert from 'node:assert/strict';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {test} from 'node:test';
import {WebSocketServer} from 'ws';
import {jsonl} from '../support/messages.js';
import {until} from '../support/until.js';
import {builtScript, events, form, fromManual, hold, note, reply, script, show, SSE, status, visit} from './support.js';

const UNSENT = 'That could not be sent';

/** Runs in the page or in a worker: sends the form, and answers an action with a note. */
function agent(port, form) {
  port.onmessage = ({data}) =>
    port.postMessage({
      version: 'v0.9',
      updateDataModel: {surfaceId: 'main', path: '/note', value: `Hi ${data.action.context.name}`},
    });
  for (const message of form) port.postMessage(message);
}

for (const [kind, setUp] of Object.entries({
  MessagePort: 'const {port1, port2} = new MessageChannel(); element.source = port1; agent(port2, form);',
  BroadcastChannel: 'element.source = new BroadcastChannel("ui"); agent(new BroadcastChannel("ui"), form);',
  Worker: 'element.source = new Worker("/agent.js");',
})) {
  test(`a ${kind} carries messages and actions as objects`, async (t) => {
    const shared = `${agent}; const form = ${JSON.stringify(form)};`;
    const page = await show(t, '', {'/agent.js': `${shared} agent(self, form);`}, {});
    await page.addScriptTag({content: `${shared} const element = document.querySelector('a2ui-surface'); ${setUp}`});
    await page.nameField.fill('Ada');
    await page.go();
    await page.shows('Hi Ada');
    assert.deepEqual(await page.errors(), []);
  });
}

test('sources that cannot work fail with a cause', async (t) => {
  const page = await show(t, '', {}, {});
  for (const [source, cause] of [
    ['new Worker("/missing.js")', /worker/],
    ['await fetch("/missing")', /404/],
    ['new EventSource("/missing")', /EventSource/],
    ['({})', /not a stream/],
    ['(async function* () { throw new Error("Out of tokens"); })()', /Out of tokens/],
  ]) {
    await page.evaluate(`(async () => { document.querySelector('a2ui-surface').source = ${source}; })()`);
    await until(async () => cause.test((await page.errors()).at(-1)?.message));
    await page.reaches('failed');
  }
  assert.equal((await page.errors()).length, 5);
});

for (const [kind, source] of Object.entries({
  'a Response with SSE': 'await fetch("/events")',
  'a Response with JSON Lines': 'await fetch("/lines")',
  'a stream of bytes': '(await fetch("/lines")).body',
  'a stream of text': '(await fetch("/lines")).body.pipeThrough(new TextDecoderStream())',
  'an async iterable of messages': `(async function* () { yield* ${JSON.stringify(form)}; })()`,
})) {
  test(`${kind} is read to its end`, async (t) => {
    const page = await show(t, '', {
      '/events': reply(SSE, events(form)),
      '/lines': reply('application/jsonl', jsonl(form)),
    });
    await page.evaluate(`(async () => { document.querySelector('a2ui-surface').source = ${source}; })()`);
    await page.reaches('closed');
    await page.shows('Hello');
    assert.deepEqual(await page.errors(), []);
  });
}

test('an endless source that never waits leaves the page usable, and rests while the element is away', async (t) => {
  const page = await show(t, '');
  await page.element.evaluate((element, form) => {
    window.pulled = 0;
    element.source = (async function* () {
      yield form;
      for (;;)
        yield {version: 'v0.9', updateDataModel: {surfaceId: 'main', path: '/note', value: `No. ${++window.pulled}`}};
    })();
  }, form);
  await page.shows('No. ');
  await page.nameField.fill('Ada');
  await page.element.evaluate((element) => element.remove());
  const pulled = () => page.evaluate(() => window.pulled);
  await until(async () => (await pulled()) === (await pulled()));
});

test('removal unlocks a stream, and a return carries on in mid-message', async (t) => {
  const page = await show(t, '');
  const last = jsonl([note('Back')]);
  await page.element.evaluate(
    (element, text) => {
      window.element = element;
      element.source = new ReadableStream({start: (controller) => (window.controller = controller).enqueue(text)});
    },
    jsonl(form) + last.slice(0, 30),
  );
  await page.shows('Hello');
  await page.evaluate(() => window.element.remove());
  await until(() => page.evaluate(() => !window.element.source.locked));
  await page.evaluate((text) => {
    window.controller.enqueue(text);
    document.body.append(window.element);
  }, last.slice(30));
  await page.shows('Back');
  assert.deepEqual(await page.errors(), []);
});

test("an EventSource's own replay is silent, and `events` names what is heard", async (t) => {
  const named = (messages) => `retry: 10\n${events(messages).replaceAll('data:', 'event: ui\ndata:')}`;
  const stream = script(
    hold(named(form)),
    reply(SSE, named(form)),
    reply(SSE, named([...form, note('More')]) + events([note('Unheard')])),
    status(204),
  );
  const page = await show(t, 'events="ui"', {'/s': stream});
  await page.element.evaluate((element) => void (element.source = new EventSource('/s')));
  await page.nameField.fill('Ada');
  stream.calls[0].response.end();
  await page.reaches('closed');
  await page.shows('More');
  assert.equal(await page.nameField.inputValue(), 'Ada');
  assert.deepEqual(await page.errors(), []);
});

/** Opens the manual's WebSocket page. The socket stays connecting until `accept` is called. */
async function socketPage(t) {
  const sockets = new WebSocketServer({noServer: true});
  const html = fromManual('Sources');
  const server = createServer((request, response) =>
    response
      .setHeader('content-type', `text/${request.url === '/' ? 'html' : 'javascript'}; charset=utf-8`)
      .end(request.url === '/' ? html : builtScript()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const [upgrade, page] = await Promise.all([
    once(server, 'upgrade'),
    visit(t, `http://127.0.0.1:${server.address().port}/`),
  ]);
  const accept = () => new Promise((resolve) => sockets.handleUpgrade(...upgrade, resolve));
  return {page, accept};
}

test('a WebSocket carries text and binary frames in order, and actions as JSON text', async (t) => {
  const {page, accept} = await socketPage(t);
  const socket = await accept();
  socket.send(Buffer.from(JSON.stringify(form)));
  socket.send(JSON.stringify(note('Second')));
  await page.shows('Second');
  const [[text]] = await Promise.all([once(socket, 'message'), page.go()]);
  assert.equal(JSON.parse(text).action.name, 'go');
  socket.close();
  await page.reaches('closed');
  assert.deepEqual(await page.errors(), []);
  await page.go();
  await page.shows(UNSENT);
});

test('an action waits for a WebSocket that is still connecting, and a dropped socket fails', async (t) => {
  const {page, accept} = await socketPage(t);
  await page.element.evaluate((element, form) => element.push(form), form);
  await page.go();
  const socket = await accept();
  assert.equal(JSON.parse((await once(socket, 'message'))[0]).action.name, 'go');
  socket.terminate();
  await page.reaches('failed');
  assert.match((await page.errors())[0].message, /1006/);
});
