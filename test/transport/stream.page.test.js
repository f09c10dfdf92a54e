import assert from 'node:assert/strict';
import {test} from 'node:test';
import {jsonl, surface, text, write} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {
  begin,
  event,
  events,
  form,
  hold,
  manualPage,
  note,
  reply,
  script,
  show,
  SSE,
  status,
  visit,
} from './support.js';

const JSONL = 'application/jsonl';
const FAILED = 'This content could not be loaded';

test('the page in the manual draws a stream and posts an action', async (t) => {
  const action = script(reply('application/json', JSON.stringify(note('Thanks'))));
  const routes = {...manualPage('Plain A2UI'), '/a2ui/stream': reply(SSE, events(form)), '/a2ui/action': action};
  const page = await visit(t, await serve(t, routes));
  await page.nameField.fill('Ada');
  await page.go();
  await page.shows('Thanks');
  assert.deepEqual(action.calls[0].body.action.context, {name: 'Ada'});
  assert.deepEqual(await page.statuses(), ['connecting', 'open', 'closed']);
});

const modelText = `Shopping time.\n<a2ui-json>${JSON.stringify(form)}</a2ui-json>`;
const tokens = ['Shop', 'ping', ...modelText.slice(8).match(/[^]{1,5}/g)].map((token) =>
  event(token.replace('\n', '\ndata: ')),
);
const keepAlives = `: hi\n\nevent: ping\ndata: 17\n\ndata:\n\n${events(['ping', '{}', {type: 'heartbeat', at: 1}])}`;

for (const [name, type, body, prose = ''] of [
  [
    'named events with CRLF',
    SSE,
    form
      .map((message) => `event: ui\n${event(message)}`)
      .join('')
      .replaceAll('\n', '\r\n'),
  ],
  ['a last event without its blank line', SSE, events(form).trimEnd()],
  [
    'events among keep-alives',
    SSE,
    `${keepAlives}${form.map((one) => event(one) + keepAlives).join('')}data: [DONE]\n\n`,
  ],
  ['model tokens as events', SSE, tokens.join(''), 'Shopping time.'],
  ['JSON Lines', 'application/x-ndjson', jsonl(form)],
  ['JSON Lines served as plain bytes', 'application/octet-stream', `\ufeff${jsonl(form)}`],
  ['one JSON document', 'application/json; charset=utf-8', JSON.stringify(form, null, 2)],
  ['model text', 'text/plain', modelText, 'Shopping time.'],
]) {
  test(`src reads ${name}`, async (t) => {
    const page = await show(t, 'src="/s"', {'/s': reply(type, body)});
    await page.reaches('closed');
    await page.shows('Hello');
    await page.nameField.waitFor();
    assert.deepEqual([await page.errors(), page.faults, (await page.prose()).trim()], [[], [], prose]);
  });
}

test('an event that ends in CR is drawn at once, and a CRLF may be cut in two', async (t) => {
  const stream = script(hold(`${events(form).replaceAll('\n', '\r')}data: {"version": "v0.9", "updateDataModel":\r`));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.shows('Hello');
  stream.calls[0].response.write('\ndata: {"surfaceId": "main", "path": "/note", "value": "Next"}}\r\r');
  await page.shows('Next');
  assert.deepEqual(await page.errors(), []);
});

test('bytes cut in the middle of a character come out whole', async (t) => {
  const bytes = Buffer.from(event(note('café 🍜')));
  const cut = bytes.indexOf('🍜') + 2;
  const stream = script(hold(Buffer.concat([Buffer.from(events(form)), bytes.subarray(0, cut)])));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.shows('Hello');
  stream.calls[0].response.end(bytes.subarray(cut));
  await page.shows('café 🍜');
});

test('a broken event is reported and spares the next', async (t) => {
  const page = await show(t, 'src="/s"', {
    '/s': reply(SSE, events([...form, JSON.stringify(note('x')).slice(0, 50), note('Next')])),
  });
  await page.shows('Next');
  assert.equal((await page.errors()).length, 1);
});

for (const [type, frame, start] of [
  [SSE, events, 'data: '],
  [JSONL, jsonl, ''],
]) {
  test(`a line of ${type} that does not end is refused once, and the stream goes on`, async (t) => {
    const stream = script(hold(`${frame(form)}${start}{"version":"v0.9","x":"${'x'.repeat(20 * 2 ** 20)}`, type));
    const page = await show(t, 'src="/s"', {'/s': stream});
    await until(async () => (await page.errors()).length);
    stream.calls[0].response.end(`\n\n${frame([note('Next')])}`);
    await page.shows('Next');
    const errors = await page.errors();
    assert.equal(errors.length, 1);
    assert.match(errors[0].message, /messageBytes/);
  });
}

for (const [name, route, cause] of [
  ['a 404', status(404), /404/],
  ['a wrong content type', reply('text/html', '<p>Log in</p>'), /text\/html/],
]) {
  test(`${name} fails visibly, with its cause`, async (t) => {
    const page = await show(t, 'src="/s"', {'/s': route});
    await page.shows(FAILED);
    assert.deepEqual(await page.statuses(), ['connecting', 'failed']);
    assert.match((await page.errors())[0].message, cause);
  });
}

test('a 503 and a dropped connection are retried', async (t) => {
  const drop = (request, response) => begin(response).write(':', () => response.destroy());
  const page = await show(t, 'src="/s"', {'/s': script(status(503), drop, reply(SSE, events(form)))});
  await page.shows('Hello');
  assert.ok((await page.statuses()).includes('reconnecting'));
  assert.deepEqual(await page.errors(), []);
});

test('a stream with ids resumes from the last one, until a 204', async (t) => {
  const first = form.map((message, i) => event(message, i)).join('') + event(note('A'), 3) + event(note('B'), 'é4');
  const cutByProxy = event(note('A'), 5).slice(0, 40);
  const stream = script(reply(SSE, first + cutByProxy), reply(SSE, event(note('A'), 5)), status(204));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.reaches('closed');
  const ids = stream.calls.map(({headers}) => Buffer.from(headers['last-event-id'] ?? '', 'latin1').toString());
  assert.deepEqual(ids, ['', 'é4', '5']);
  assert.equal(await page.element.evaluate((element) => element.getData('main').note), 'A');
  assert.deepEqual(await page.errors(), []);
});

// The name is written twice, so a replay that was applied would overwrite what the visitor typed.
const name = (value) => ({version: 'v0.9', updateDataModel: {surfaceId: 'main', path: '/name', value}});
const history = [...form, name('first'), name('second'), note('Ready')];

for (const [type, frame] of [
  [SSE, events],
  [JSONL, jsonl],
]) {
  for (const [kind, rest] of [
    ['repeats', [note('After')]],
    ['differs', [note('Other'), note('After')]],
  ]) {
    test(`a replay of ${type} that ${kind} after a cut in mid-message keeps what was typed`, async (t) => {
      const stream = script(
        hold(frame(history) + frame([note('After')]).slice(0, -6), type),
        reply(type, frame([...history, ...rest]).replace('\n', '\n\n')),
      );
      const page = await show(t, 'src="/s"', {'/s': stream});
      await page.shows('Ready');
      await page.nameField.fill('Ada');
      stream.calls[0].response.destroy();
      await page.reaches('closed');
      await page.shows('After');
      assert.equal(await page.nameField.inputValue(), 'Ada');
      assert.deepEqual(await page.errors(), []);
    });
  }
}

test('a replay that differs from its first event on is applied as updates', async (t) => {
  const stream = script(hold(events(form)), reply(SSE, event([...form, note('Again')])));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.nameField.fill('Ada');
  stream.calls[0].response.destroy();
  await page.shows('Again');
  assert.equal(await page.nameField.inputValue(), 'Ada');
  assert.deepEqual(await page.errors(), []);
});

test('a change of src in mid-stream aborts the old request', async (t) => {
  const old = script(hold(jsonl(form) + '{"version":"v0.9","upda', JSONL));
  const page = await show(t, 'src="/old"', {'/old': old, '/new': reply(SSE, events(surface([text('root', 'New')])))});
  await page.shows('Hello');
  await page.element.evaluate((element) => element.setAttribute('src', '/new'));
  await Promise.all([old.calls[0].closed, page.shows('New')]);
  assert.deepEqual(await page.errors(), []);
});

test('moving the element keeps its connection; removal aborts it, and a return loses nothing', async (t) => {
  const stream = script(hold(events(history)), hold(events([...history, note('Back')])));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.shows('Ready');
  await page.nameField.fill('Ada');
  await page.element.evaluate((element) => document.body.appendChild(document.createElement('div')).append(element));
  stream.calls[0].response.write(event(note('Moved')));
  await page.shows('Moved');
  assert.equal(stream.calls.length, 1);
  await page.element.evaluate((element) => (window.removed = element).remove());
  await stream.calls[0].closed;
  await page.evaluate(() => document.body.append(window.removed));
  await page.shows('Back');
  assert.equal(await page.nameField.inputValue(), 'Ada');
  assert.deepEqual(await page.errors(), []);
});

for (const [type, frame] of [
  [SSE, events],
  [JSONL, jsonl],
]) {
  for (const [ending, answer] of [
    ['ends', reply],
    ['stays open', (type, body) => hold(body, type)],
  ]) {
    test(`the page ends at what a shorter replay of ${type} says, when it ${ending}`, async (t) => {
      const inStock = [...history, note('In stock')];
      const stream = script(hold(frame([...inStock, note('Sold out')]), type), answer(type, frame(inStock)));
      const page = await show(t, 'src="/s"', {'/s': stream});
      await page.shows('Sold out');
      await page.nameField.fill('Ada');
      stream.calls[0].response.destroy();
      await page.shows('In stock');
      assert.deepEqual([await page.nameField.inputValue(), await page.errors()], ['Ada', []]);
    });
  }
}

test('a replay that writes the clock and then an empty form keeps what was typed', async (t) => {
  const opening = (now) => events([...form.toSpliced(1, 1), write('/', {note: now})]);
  const stream = script(hold(opening('Noon') + event(name(''))), hold(opening('Later')));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.nameField.fill('Ada');
  stream.calls[0].response.destroy();
  await page.shows('Later');
  stream.calls[1].response.end(event(name('')));
  await page.reaches('closed');
  assert.equal(await page.nameField.inputValue(), 'Ada');
});

test('a block that has only an id sets where the stream resumes', async (t) => {
  const stream = script(reply(SSE, `${events(form)}id: 7\n\n`), status(204));
  const page = await show(t, 'src="/s"', {'/s': stream});
  await page.reaches('closed');
  assert.equal(stream.calls[1].headers['last-event-id'], '7');
});
