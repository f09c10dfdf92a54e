import assert from 'node:assert/strict';
import {test} from 'node:test';
import {create, jsonl} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {breakAfter, events, form, fromManual, hold, note, reply, script, show, SSE, status, visit} from './support.js';

const thanks = reply('application/json', JSON.stringify([note('Thanks')], null, 2));

async function pushed(t, action, messages = form) {
  const page = await show(t, 'action="/a"', {'/a': action});
  await page.element.evaluate((element, messages) => element.push(messages), messages);
  return page;
}

test('A2UI in a reply is applied, and any other reply is ignored', async (t) => {
  const ignored = [
    status(204),
    reply('application/json', '{"ok":true,"surfaceId":"main"}'),
    reply('application/json', '{\n  "queued": [1]\n}\n'),
    reply('text/plain', 'OK'),
    reply('text/html', '<p>OK</p>'),
    reply(SSE, events([{status: 'queued'}, '[DONE]'])),
  ];
  const applied = [
    reply('application/json', JSON.stringify({messages: [note('Reply 0')]}, null, 2)),
    reply('application/jsonl', jsonl([{ok: true}, note('Reply 1'), {done: true}])),
    reply(SSE, events([{status: 'working'}, note('x'), 'ping', note('Reply 2'), '[DONE]'])),
  ];
  const page = await pushed(t, script(...ignored, ...applied));
  for (let i = 0; i < ignored.length; i++) await page.element.evaluate((element) => element.send('Hi'));
  for (const i of applied.keys()) {
    await page.go();
    await page.shows(`Reply ${i}`);
  }
  assert.deepEqual([await page.errors(), await page.prose()], [[], '']);
});

test('with a format, a reply may be all prose, or JSON all the same', async (t) => {
  const action = script(
    reply('application/json', '{\n  "state": "queued(1)"\n}'),
    reply('text/plain', 'OK'),
    reply(SSE, events(['Sorry,', ' no tables.'])),
    reply('application/json', JSON.stringify(form, null, 2)),
  );
  const page = await show(t, 'format="express" action="/a"', {'/a': action}, {});
  await page.addScriptTag({url: '/dist/a2ui-express.js'});
  for (let i = 0; i < 4; i++) await page.element.evaluate((element) => element.send('Hi'));
  await page.shows('Hello');
  const resource = {mimeType: 'application/a2ui+json', text: JSON.stringify(note('From a tool'))};
  await page.element.evaluate((element, resource) => element.push({content: [{resource}]}), resource);
  await page.shows('From a tool');
  assert.deepEqual([await page.errors(), await page.prose()], [[], 'Sorry, no tables.']);
});

test('a reply does not land inside a half-read message of the stream', async (t) => {
  const last = jsonl([note('Late')]);
  const stream = script(hold(jsonl(form) + last.slice(0, 45), 'application/jsonl'));
  const page = await show(t, 'src="/s" action="/a"', {'/s': stream, '/a': thanks});
  await page.go();
  await page.shows('Thanks');
  stream.calls[0].response.end(last.slice(45));
  await page.shows('Late');
  assert.deepEqual(await page.errors(), []);
});

for (const [name, fault, words, cause] of [
  ['is refused', status(500), 'not accepted', /500/],
  ['gets a login page', reply('text/html', '<!doctype html><h1>Log in</h1>'), 'not accepted', /login page/],
  ['gets a reply that breaks', breakAfter(events([note('Looking…')])), 'cut off', /broke off/],
  ['gets half a message', reply(SSE, events([note('Looking…')]).slice(0, 50)), 'cut off', /inside a message/],
  [
    'gets half a line',
    reply('application/jsonl', jsonl([note('Looking…')]).slice(0, 50)),
    'cut off',
    /inside a message/,
  ],
  ['times out', () => {}, 'No answer came', /60 s/],
]) {
  test(`an action that ${name} says so, keeps the form and is resent only by the visitor`, async (t) => {
    const action = script(fault, thanks);
    const page = await pushed(t, action);
    await page.clock.install();
    await page.nameField.fill('Ada');
    await page.go();
    await until(async () => action.calls.length && (name === 'times out' || (await page.errors()).length));
    await page.clock.fastForward(61_000);
    await page.shows(words);
    await action.calls[0].closed;
    assert.match((await page.errors())[0].message, cause);
    assert.equal(action.calls.length, 1);
    await page.go();
    await page.shows('Thanks');
    assert.deepEqual(
      action.calls.map(({body}) => body.action.context),
      [{name: 'Ada'}, {name: 'Ada'}],
    );
  });
}

test('an agent that answers each error with a new fault does not start an endless loop', async (t) => {
  let faults = 0;
  const bad = () => ({
    version: 'v0.9',
    updateComponents: {surfaceId: 'main', components: [{id: 'x', component: `Nope${faults++}`}]},
  });
  const action = script((request, response, body) =>
    reply('application/json', JSON.stringify(body.error ? bad() : note('Done')))(request, response),
  );
  const page = await pushed(t, action, [...form, bad()]);
  await until(async () => action.calls.length > 100 || (action.calls.length && (await settled())));
  async function settled() {
    const before = action.calls.length;
    for (let i = 0; i < 10; i++) await page.evaluate(() => fetch('/').then(() => {}));
    return action.calls.length === before;
  }
  assert.ok(action.calls.length <= 100);
  assert.equal(action.calls[0].body.error.surfaceId, 'main');
  assert.match(action.calls[0].body.error.path, /^\/components\/0/);
});

test('sendDataModel and send(text) use the forms in the manual', async (t) => {
  const action = script(status(204));
  const page = await pushed(t, action, [create({sendDataModel: true}), ...form.slice(1)]);
  await page.nameField.fill('Ada');
  await page.go();
  await until(() => action.calls.length);
  await page.element.evaluate((element) => element.send('Hi'));
  await until(() => action.calls.length === 2);
  const [pressed, said] = action.calls.map(({body}) => body.action);
  assert.deepEqual(pressed.metadata.extensions, {
    a2uiClientDataModel: {version: 'v0.9', surfaces: {main: {note: 'Hello', name: 'Ada'}}},
  });
  assert.deepEqual([said.name, said.context], ['message', {text: 'Hi'}]);
});

test("the manual's fetch authenticates the stream and the action", async (t) => {
  const [stream, action] = [script(reply(SSE, events(form))), script(thanks)];
  const html = `${fromManual('Plain A2UI')}<script>
    const surface = document.querySelector('a2ui-surface'), token = 'test';
    ${fromManual('Authentication', 'js')}</script>`.replace('a2ui-surface.js', 'dist/$&');
  const page = await visit(t, await serve(t, {'/': html, '/a2ui/stream': stream, '/a2ui/action': action}));
  await page.go();
  await page.shows('Thanks');
  for (const {calls} of [stream, action])
    assert.deepEqual(
      calls.map(({headers}) => headers.authorization),
      ['Bearer test'],
    );
});

test('send() lasts until a reply of prose alone has ended, and the status follows it', async (t) => {
  const action = script(hold('Sorry, we are', 'text/plain'), reply('text/plain', 'No'));
  const page = await show(t, 'format="json" action="/a"', {'/a': action});
  await page.element.evaluate((element) => void element.send('Hi').then((sent) => (window.sent = sent)));
  await page.reaches('open');
  assert.equal(await page.evaluate(() => window.sent), undefined);
  action.calls[0].response.end(' full. ');
  await until(() => page.evaluate(() => window.sent));
  assert.deepEqual(await page.statuses(), ['connecting', 'open', 'closed']);
  await page.send('Sure?');
  assert.match(await page.prose(), /^Sorry, we are full\.\s*No$/);
  assert.deepEqual(await page.errors(), []);
});

test('an action that cannot reach its server is not sent', async (t) => {
  const page = await pushed(t, (request) => request.destroy());
  await page.go();
  await page.shows('could not be sent');
});

test('an agent that refuses metadata in an action gets the data model in its context', async (t) => {
  const strict = (request, response, {action}) =>
    action.metadata
      ? response.writeHead(422).end(JSON.stringify({detail: [{loc: ['action', 'metadata'], type: 'extra_forbidden'}]}))
      : thanks(request, response);
  const action = script(strict);
  const page = await pushed(t, action, form.with(0, create({sendDataModel: true})));
  await page.nameField.fill('Ada');
  await page.go();
  await page.shows('Thanks');
  await page.send('Hi');
  assert.deepEqual(
    action.calls.map(({body}) => 'metadata' in body.action),
    [true, false, false],
  );
  assert.equal(action.calls[1].body.action.context.a2uiClientDataModel.surfaces.main.name, 'Ada');
  assert.deepEqual(await page.errors(), []);
});

test('of a JSON reply to send(), only a string is prose', async (t) => {
  const bodies = ['null', '42', '"ok"', '{\n"id": "a"\n}', '"Ça va.\\nEt vous?"'];
  const action = script(...bodies.map((body) => reply('application/json', body)));
  const page = await show(t, 'action="/action"', {'/action': action});
  for (const body of bodies) assert.equal(await page.send(body), true);
  assert.deepEqual([await page.prose(), await page.errors()], ['Ça va.\nEt vous?', []]);
});
