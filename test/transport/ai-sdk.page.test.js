import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {z} from 'zod';
import {button, column, create, field, surface, text} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {calls, finish, fromHandler, modelOf, officialChat, promptOf, route, says, thinks, writes} from './ai-sdk.js';
import {
  events,
  form,
  fromManual,
  manualPage,
  note,
  reply,
  show,
  SSE,
  status,
  visit,
  withoutRandomIds,
} from './support.js';

const ui = (messages) => `<a2ui-json>${JSON.stringify(messages)}</a2ui-json>`;
const start = (t, agent) => show(t, 'protocol="ai-sdk" src="/chat" format="json"', {'/chat': agent});
const bad = (id) => ({version: 'v0.9', updateComponents: {surfaceId: 'main', components: [{id, component: 'Nope'}]}});

test("the manual's back end is at most 15 lines, and holds a conversation", async (t) => {
  const code = fromManual('AI SDK', 'js');
  assert.ok(code.trimEnd().split('\n').length <= 15);
  globalThis.model = modelOf(
    says(
      'Who is it for?\n<a2ui>\nroot = Column([name, go])\nname = TextField("Name", $/name)\ngo = Button(Text("Go"), _, Event("book", {name: $/name}))\n</a2ui>',
    ),
    says(' Booked.'),
  );
  const module = code
    .replace("import {model} from './model.js';", '')
    .replace('a2ui-surface/agent', pathToFileURL('src/agent/index.ts'))
    .replace("'ai'", `'${import.meta.resolve('ai')}'`);
  const {POST} = await import(`data:text/javascript,${encodeURIComponent(module)}`);
  const express = readFileSync('dist/a2ui-express.js', 'utf8');
  const routes = {...manualPage('AI SDK'), '/a2ui-express.js': express, '/api/chat': fromHandler(POST)};
  const page = await visit(t, await serve(t, routes));
  assert.equal(await page.send('A table'), true);
  await page.nameField.fill('Ada');
  await page.go();
  await until(async () => (await page.prose()).includes('Booked.'));
  assert.match(await page.prose(), /^Who is it for\?\s*Booked\.$/);
  assert.match(model.doStreamCalls[0].prompt[0].content, /TextField/);
  assert.match(promptOf(model).at(-1), /^user: I used the interface: .*"name":"book".*"context":{"name":"Ada"}/);
  assert.deepEqual(await page.errors(), []);
});

const city = z.object({city: z.string()});
const tools = {
  weather: {inputSchema: city, execute: ({city}) => ({city, sky: 'clear'})},
  broken: {inputSchema: city, execute: () => Promise.reject(new Error('Out of order'))},
  pay: {inputSchema: z.object({amount: z.number()}), needsApproval: true, execute: () => 'paid'},
  locate: {inputSchema: z.object({})},
};
const payment = () => [[...writes('One moment.'), ...calls('c', 'pay', {amount: 5})], says('Noted.'), says('Bye.')];

for (const [name, replies, approved] of [
  ['reasoning and text', [[...thinks('Let me see'), ...says('Hello.')], says('Bye.')]],
  ["the server's tool", [[...thinks('Hm'), ...calls('c', 'weather', {city: 'Graz'})], says('Clear.'), says('Bye.')]],
  ['a tool that fails', [calls('c', 'broken', {city: 'Graz'}), says('Sorry.'), says('Bye.')]],
  ['bad arguments', [calls('c', 'weather', {}), calls('c', 'weather', {city: 'Graz'}), says('Clear.'), says('Bye.')]],
  ["the page's tool", [calls('c', 'locate', {}), says('In Graz.'), says('Bye.')]],
  ['an approval', payment(), true],
  ['a refused approval', payment(), false],
  ['an approval that is passed over', payment()],
  ['a reply cut by length', [says('Once upon', 'length'), says('Bye.')]],
]) {
  test(`the requests are those of the official client after ${name}`, async (t) => {
    const [ours, theirs] = [route(modelOf(...replies), {tools}), route(modelOf(...replies), {tools})];
    const page = await start(t, ours);
    await page.element.evaluate((element) => void (element.tools = {locate: {run: () => ({city: 'Graz'})}}));
    await page.send('First');
    if (approved !== undefined) {
      await page.press(approved ? 'Approve' : 'Decline');
      await until(async () => (await page.prose()).includes('Noted.'));
    }
    assert.equal(await page.send('Second'), true);

    const chat = officialChat(`${await serve(t, {'/chat': theirs})}/chat`, {
      onToolCall({toolCall: {toolName, toolCallId}}) {
        if (toolName === 'locate') void chat.addToolOutput({toolCallId, output: {city: 'Graz'}});
      },
    });
    const hasSaid = (words) => chat.status === 'ready' && JSON.stringify(chat.lastMessage).includes(words);
    await chat.sendMessage({text: 'First'});
    if (approved !== undefined) {
      await chat.addToolApprovalResponse({id: chat.lastMessage.parts.at(-1).approval.id, approved});
      await until(() => hasSaid('Noted.'));
    }
    await chat.sendMessage({text: 'Second'});
    const bodies = ({calls}) => withoutRandomIds(calls.map(({body}) => ({...body, tools: undefined})));
    assert.deepEqual(bodies(ours), bodies(theirs));
  });
}

const answeredWith = (...parts) => route(modelOf(parts));
const HALF = [{type: 'start'}, {type: 'text-start', id: '0'}, {type: 'text-delta', id: '0', delta: 'Half'}];

for (const [name, failing, words, cause, kept] of [
  ['a stall', () => answeredWith(...writes('Half')), 'cut off', /No answer came for 1 s/, true],
  ['a server that never answers', () => () => {}, 'No answer came', /No answer/],
  ['a cut stream', () => reply(SSE, events(HALF)), 'cut off', /before its "finish"/, true],
  ['a reply cut by length', () => answeredWith(...says('Half <a2ui-json>[{"ver', 'length')), 'cut off', /length/, true],
  ['a content filter', () => answeredWith(...says('Half', 'content-filter')), 'not accepted', /content filter/],
  [
    'an error of the model',
    () => answeredWith({type: 'error', error: 'Down'}, finish('error')),
    'went wrong',
    /failed/,
  ],
  ['an empty reply', () => answeredWith(finish()), 'No answer came', /empty/],
  ['a 500', () => status(500), 'not accepted', /500/],
]) {
  test(`${name} ends with words, loses nothing typed, and the next turn works`, async (t) => {
    const model = modelOf(says(ui(form)), says(ui([note('Fine')])));
    const good = route(model);
    const handlers = [good, failing(), good];
    const page = await start(t, (request, response) => handlers.shift()(request, response));
    await page.send('First');
    await page.nameField.fill('Ada');
    await page.element.evaluate((element) => void (element.limits = {replyTimeout: 1000}));
    assert.equal(await page.send('Second'), name !== 'a 500');
    await page.shows(words);
    await page.element.evaluate((element) => void (element.limits = {}));
    assert.equal(await page.send('Third'), true);
    await page.shows('Fine');
    assert.equal(await page.nameField.inputValue(), 'Ada');
    const errors = await page.errors();
    assert.equal(errors.length, 1);
    assert.match(errors[0].message, cause);
    const said = promptOf(model).map((line) => line.replace(/ ?<a2ui.*/, ''));
    assert.deepEqual(said, [
      'user: First',
      'assistant:',
      ...(kept ? ['user: Second', 'assistant: Half'] : []),
      'user: Third',
    ]);
  });
}

test('errors go back together in one turn, and a repair that works is the end of it', async (t) => {
  const repaired = {version: 'v0.9', updateComponents: {surfaceId: 'main', components: [text('note', 'Mended')]}};
  const model = modelOf(says(ui([...form, bad('note'), bad('other')])), says(ui([repaired])));
  const page = await start(t, route(model));
  await page.send('First');
  await page.shows('Mended');
  await page.reaches('closed');
  assert.equal(model.doStreamCalls.length, 2);
  assert.match(promptOf(model).at(-1), /could not be shown.*note.*other/);
});

for (const [name, repair] of [
  ['the same mistake', ui([bad('note')])],
  ['words alone', 'Sorry.'],
]) {
  test(`a repair that brings ${name} fails visibly, and is the only one`, async (t) => {
    const model = modelOf(says(ui([...form, bad('note')])), says(repair), says('Fine'));
    const page = await start(t, route(model));
    await page.send('First');
    await page.nameField.fill('Ada');
    await page.shows('went wrong');
    assert.equal(await page.send('Second'), true);
    assert.equal(promptOf(model, 2).at(-1), 'user: Second');
    assert.equal(await page.nameField.inputValue(), 'Ada');
  });
}

test('stop() aborts the model and is no error, and retry() takes the place of what the turn drew', async (t) => {
  const model = modelOf(writes(`${ui(form)} <a2ui-json>[{"version"`), says(ui(surface([text('root', 'Again')]))));
  const agent = route(model);
  const page = await start(t, agent);
  const sent = page.send('First');
  await page.shows('Hello');
  await page.element.evaluate((element) => element.stop());
  await Promise.all([sent, page.shows('Stopped'), until(() => model.doStreamCalls[0].abortSignal.aborted)]);
  assert.equal(await page.element.evaluate((element) => element.retry()), true);
  await page.shows('Again');
  assert.deepEqual([promptOf(model), agent.calls[1].body.trigger], [['user: First'], 'regenerate-message']);
  assert.deepEqual(await page.errors(), []);
});

test("a page's tool is run only with valid arguments, and the model hears what was wrong", async (t) => {
  const model = modelOf(
    calls('a', 'add', {amount: 'two'}),
    calls('b', 'add', {amount: -1}),
    calls('c', 'add', {amount: 2}),
    says('Added.'),
  );
  const page = await start(t, route(model));
  await page.element.evaluate((element) => {
    window.added = [];
    const parameters = {type: 'object', properties: {amount: {type: 'integer'}}, required: ['amount']};
    const run = async ({amount}) => (amount < 0 ? Promise.reject(new Error('Too few')) : window.added.push(amount));
    element.tools = {add: {description: 'Adds to the basket', parameters, run}};
  });
  assert.equal(await page.send('Two, please'), true);
  assert.deepEqual([await page.evaluate(() => window.added), page.faults], [[2], []]);
  assert.equal(model.doStreamCalls[0].tools[0].description, 'Adds to the basket');
  assert.match(promptOf(model).join(), /not valid.*\/amount.*Too few.*"value":1/);
});

test('context reaches the model with each turn, and is not kept', async (t) => {
  const model = modelOf(says('One'), says('Two'));
  const agent = route(model);
  const page = await start(t, agent);
  await page.element.evaluate((element) => {
    let visits = 0;
    element.context = () => ({visits: ++visits});
  });
  await page.send('First');
  await page.send('Second');
  assert.deepEqual(agent.calls[1].body.context, {visits: 2});
  assert.deepEqual(promptOf(model), [
    'user: First',
    'assistant: One',
    'user: Second [Context from the page: {"visits":2}]',
  ]);
});

test('a password goes with its action alone, though the model repeats it', async (t) => {
  const login = surface([
    column('root', ['password', 'go']),
    {...field('password', 'Password', '/password'), variant: 'obscured'},
    ...button('go', 'Go', {password: {path: '/password'}}),
  ]).with(0, create({sendDataModel: true}));
  const password = 'hun"ter2';
  const model = modelOf(
    says(ui(login)),
    says('Yes?'),
    calls('c', 'weather', {city: password}),
    says('In.'),
    says('Bye'),
  );
  const agent = route(model, {tools});
  const page = await start(t, agent);
  await page.send('Log in');
  await page.getByLabel('Password').fill(password);
  await page.send('Hello');
  await page.go();
  await until(async () => (await page.prose()).includes('In.'));
  await page.send('Thanks');
  const saved = await page.element.evaluate((element) => element.save());
  const hasIt = (value) => JSON.stringify(value).includes('ter2');
  assert.deepEqual([...agent.calls.map(({body}) => body), saved].map(hasIt), [false, false, true, false, false]);
});

test('a restored conversation goes on in its thread, with its open approval', async (t) => {
  const model = modelOf(...payment());
  const agent = route(model, {tools});
  const page = await start(t, agent);
  await page.send('Pay');
  const saved = await page.element.evaluate((element) => JSON.stringify(element.save()));
  await page.reload();
  assert.equal(await page.element.evaluate((element, saved) => element.restore(JSON.parse(saved)), saved), true);
  assert.equal(agent.calls.length, 1);
  await page.press('Approve');
  await until(async () => (await page.prose()).includes('Noted.'));
  assert.equal(agent.calls[1].body.id, agent.calls[0].body.id);
  assert.match(promptOf(model).at(-1), /paid/);
});

for (const [kind, source] of Object.entries({
  'a Response': 'response',
  'its body': 'response.body',
  'its chunks': `(async function* () {
    for (const [chunk] of (await response.text()).matchAll(/{.*}/g)) yield JSON.parse(chunk);
  })()`,
})) {
  test(`the SDK's stream is read as a source: ${kind}`, async (t) => {
    const agent = route(modelOf([...thinks('Hm'), ...says(`Here. ${ui(form)}`)], says('Half', 'length')));
    const page = await show(t, '', {'/chat': agent});
    const body = JSON.stringify({messages: [{role: 'user', parts: [{type: 'text', text: 'Hi'}]}]});
    const read = () =>
      page.evaluate(`fetch('/chat', {method: 'POST', body: '${body}'}).then((response) => {
        document.querySelector('a2ui-surface').source = ${source};
      })`);
    await read();
    await page.reaches('closed');
    await page.shows('Hello');
    assert.deepEqual([(await page.prose()).trim(), await page.errors()], ['Here.', []]);
    await read();
    await page.reaches('failed');
    assert.match((await page.errors())[0].message, /length/);
  });
}

test('UI in the text of a page with no format is one error that names the attribute', async (t) => {
  const page = await show(t, 'protocol="ai-sdk" src="/chat"', {'/chat': route(modelOf(says(ui(form).repeat(2))))});
  assert.equal(await page.send('First'), true);
  const errors = await page.errors();
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /Set the "format" attribute/);
});

test('a step that starts again is not read as the rest of what it cut off', async (t) => {
  const attempt = (delta) => [HALF[1], {...HALF[2], delta}];
  const chunks = [...attempt(ui(form).slice(0, 40)), {type: 'reset-step'}, ...attempt(ui(form)), {type: 'finish'}];
  const page = await start(t, reply(SSE, events([{type: 'start'}, {type: 'start-step'}, ...chunks])));
  assert.equal(await page.send('First'), true);
  await page.shows('Hello');
  assert.deepEqual(await page.errors(), []);
});
