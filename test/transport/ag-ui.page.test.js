import assert from 'node:assert/strict';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {A2UI_SCHEMA_CONTEXT_DESCRIPTION} from '@ag-ui/a2ui-middleware';
import {create, surface, text, write} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {activity, behindMiddleware, call, FINISHED, render, result, say, start} from './ag-ui.js';
import {
  breakAfter,
  components,
  event,
  events,
  form,
  hold,
  manualPage,
  note,
  reply,
  script,
  SSE,
  visit,
} from './support.js';

test('a turn, an action and a failure pass through the middleware', async (t) => {
  const agent = script(
    behindMiddleware(() => [...say('m1', 'Here you are.'), ...render('c1')]),
    behindMiddleware(() => [{type: 'RUN_ERROR', message: 'Out of tables'}]),
    behindMiddleware(({messages}) => [
      ...call('c2', 'book', {}),
      result('c2', {
        a2ui_operations: [note(`Booked ${JSON.parse(messages.at(-2).toolCalls[0].function.arguments).context.name}`)],
      }),
    ]),
  );
  const page = await start(t, agent);
  await page.reaches('closed');
  assert.equal(await page.locator('#prose').textContent(), 'Here you are.');
  assert.equal(await page.nameField.count(), 1);
  assert.deepEqual(await page.errors(), []);

  await page.nameField.fill('Ada');
  await page.go();
  await page.shows('Something went wrong');
  await page.go();
  await page.shows('Booked Ada');
  assert.deepEqual(
    (await page.errors()).map(({message}) => message),
    ['The agent failed: Out of tables'],
  );

  const [first, , last] = agent.calls.map(({body}) => body);
  assert.equal(last.threadId, first.threadId);
  assert.notEqual(last.runId, first.runId);
  assert.deepEqual(
    last.messages.map(({role, content}) => [role, content]),
    [
      ['user', 'Book a table'],
      ['assistant', 'Here you are.'],
      ['assistant', undefined],
      ['tool', '{"status":"rendered"}'],
    ],
  );
  assert.equal(first.context[0].description, A2UI_SCHEMA_CONTEXT_DESCRIPTION);
  assert.ok(JSON.parse(first.context[0].value).components.TextField);
});

test("a page's catalog that extends the basic one is announced and drawn", async (t) => {
  const agent = script(behindMiddleware(() => render('c', [{id: 'root', component: 'Progress', label: 'Upload'}])));
  const routes = {...manualPage('AG-UI'), '/agent': agent};
  routes['/'] = routes['/'].replace('<p ', '<script src="/dist/a2ui-extras.js"></script>$&');
  const page = await visit(t, await serve(t, routes));
  await page.shows('Upload');
  assert.equal(JSON.parse(agent.calls[0].body.context[0].value).catalogId, 'a2ui-surface/extras');
});

test('what is typed while snapshots still come is kept', async (t) => {
  let proceed;
  const typed = new Promise((resolve) => (proceed = resolve));
  const list = [
    {...components[0], children: ['name', 'list']},
    components[2],
    {id: 'list', component: 'List', children: {path: '/items', componentId: 'item'}},
    text('item', {path: 'label'}),
  ];
  const all = call('c', 'render_a2ui', {
    surfaceId: 'main',
    components: list,
    data: {items: ['One', 'Two', 'Three', 'Four', 'Five'].map((label) => ({label}))},
  });
  const page = await start(
    t,
    script(
      behindMiddleware(async function* () {
        yield* all.slice(0, -4);
        await typed;
        yield* all.slice(-4);
      }),
    ),
  );
  await page.shows('One');
  await page.nameField.fill('Ada');
  proceed();
  await page.reaches('closed');
  await page.shows('Five');
  assert.equal(await page.nameField.inputValue(), 'Ada');
  assert.deepEqual(await page.errors(), []);
});

test('building, retrying and failed are shown', async (t) => {
  const agent = script(hold(event(activity({status: 'building'}))));
  const page = await start(t, agent);
  await page.shows('Loading…');
  await until(() => agent.calls.length);
  agent.calls[0].response.write(event(activity({status: 'retrying', attempt: 2})));
  await page.shows('Trying again…');
  agent.calls[0].response.end(
    events([activity({status: 'failed', error: 'No valid layout'}), ...say('m', 'Sorry'), FINISHED]),
  );
  await page.shows('Something went wrong');
  await until(async () => (await page.errors()).length);
  assert.equal(await page.prose(), 'Sorry');
  const errors = await page.errors();
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /No valid layout/);
});

const delta = (op, path, value) => ({
  type: 'ACTIVITY_DELTA',
  messageId: 'a',
  activityType: 'a2ui-surface',
  patch: [{op, path, value}],
});
const stale = surface([text('root', 'Stale')], {}, 'v0.9', 'old');

for (const [carrier, list] of Object.entries({
  deltas: [
    activity({operations: []}, {replace: false}),
    ...[...form, note('Old')].map((message) => delta('add', '/operations/-', message)),
    activity({operations: stale}, {replace: false}),
    delta('replace', '/operations/3/updateDataModel/value', 'Hello'),
  ],
  'a tool result encoded twice': [...call('c', 'show', {}), result('c', JSON.stringify({a2ui_operations: form}))],
  'a tool result in parts': [
    ...call('c', 'show', {}),
    {...result('c'), content: [{type: 'text', text: JSON.stringify({a2ui_operations: form})}]},
  ],
  'a snapshot that has lost its end': [
    activity({a2ui_operations: [...form, note('Sold out')]}),
    activity({a2ui_operations: form}),
  ],
  'a call of render_a2ui': render('c'),
  'a call in chunks': render('c')
    .slice(0, -1)
    .map(({toolCallName, delta}) => ({
      type: 'TOOL_CALL_CHUNK',
      ...(toolCallName && {toolCallId: 'c'}),
      toolCallName,
      delta,
    })),
  'a snapshot that replaces another surface': [activity({a2ui_operations: stale}), activity({a2ui_operations: form})],
})) {
  test(`with no middleware, the form is drawn once from ${carrier}`, async (t) => {
    const page = await start(t, reply(SSE, events([...list, FINISHED])));
    await page.reaches('closed');
    await page.shows('Hello');
    assert.equal(await page.locator('[part~=surface]').count(), 1);
    assert.deepEqual(await page.errors(), []);
  });
}

test('a tool result that the middleware repeats is applied once', async (t) => {
  const operations = [
    create(),
    ...form.slice(1),
    {version: 'v0.9', updateComponents: {surfaceId: 'main', components: [{id: 'x', component: 'Nope'}]}},
  ];
  const page = await start(
    t,
    script(
      behindMiddleware(() => [...call('c', 'show', {}), result('c', {a2ui_operations: operations})]),
      reply(SSE, event(FINISHED)),
    ),
  );
  await until(async () => (await page.errors()).length > 1);
  assert.deepEqual(
    (await page.errors()).map(({code}) => code),
    ['VALIDATION_FAILED', 'AGENT_ERROR'],
  );
});

test('turns wait for each other, carry the state, and end with the element', async (t) => {
  const agent = script(
    hold(
      events([
        {type: 'STATE_SNAPSHOT', snapshot: {seen: []}},
        {type: 'STATE_DELTA', delta: [{op: 'add', path: '/seen/-', value: 1}]},
        ...say('m', 'One'),
      ]),
    ),
  );
  const page = await start(t, agent);
  await page.element.evaluate((element) => ['Second', 'Third'].forEach((text) => element.send(text)));
  await until(async () => (await page.prose()) === 'One');
  assert.equal(agent.calls.length, 1);
  agent.calls[0].response.end(event(FINISHED));
  await until(() => agent.calls.length === 2);
  assert.deepEqual(
    agent.calls[1].body.messages.map(({content}) => content),
    ['Book a table', 'One', 'Second'],
  );
  assert.deepEqual(agent.calls[1].body.state, {seen: [1]});
  await page.element.evaluate((element) => element.remove());
  await agent.calls[1].closed;
  await page.evaluate(() => fetch('/').then(() => {}));
  assert.deepEqual([agent.calls.length, page.faults], [2, []]);
});

test('a reply that stays open or breaks after its last run does not hold up the next turn', async (t) => {
  const runs = [...say('m', 'One'), FINISHED, {type: 'RUN_STARTED'}, ...say('n', 'Two'), FINISHED];
  const agent = script(hold(events(runs)), breakAfter(event(FINISHED)));
  const page = await start(t, agent);
  assert.equal(await page.element.evaluate((element) => element.send('Next')), true);
  await agent.calls[0].closed;
  assert.deepEqual([await page.prose(), await page.errors()], ['OneTwo', []]);
});

test('while no turn waits, a further run is read however late it comes', async (t) => {
  const agent = script(hold(events([...say('m', 'One'), FINISHED])));
  const page = await start(t, agent);
  await until(async () => (await page.prose()) === 'One');
  await sleep(1600);
  agent.calls[0].response.end(events([{type: 'RUN_STARTED'}, ...say('n', 'Two'), FINISHED]));
  await page.reaches('closed');
  assert.deepEqual([await page.prose(), await page.errors()], ['OneTwo', []]);
});

test('an error after the end of a run still fails the turn', async (t) => {
  const page = await start(t, hold(events([FINISHED, {type: 'RUN_ERROR', message: 'Too late'}])));
  await page.reaches('failed');
  assert.match((await page.errors())[0].message, /Too late/);
});

test('a run that is cut short fails', async (t) => {
  const page = await start(t, reply(SSE, events(say('m', 'Half'))));
  await page.reaches('failed');
  assert.match((await page.errors())[0].message, /RUN_FINISHED/);
});

test('a run that talks past the text limit is stopped', async (t) => {
  const chunk = event({type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'think', delta: 'x'.repeat(2 ** 20)});
  const agent = script(hold(chunk.repeat(11)));
  const page = await start(t, agent);
  await page.reaches('failed');
  await agent.calls[0].closed;
  assert.match((await page.errors())[0].message, /textBytes/);
});

test('with a format, UI in the text of a turn is drawn', async (t) => {
  const routes = {
    ...manualPage('AG-UI'),
    '/agent': reply(SSE, events([...say('m', `Look here <a2ui-json>${JSON.stringify(form)}</a2ui-json>`), FINISHED])),
  };
  routes['/'] = routes['/'].replace('protocol=', 'format="json" $&');
  const page = await visit(t, await serve(t, routes));
  await page.shows('Hello');
  assert.equal((await page.prose()).trim(), 'Look here');
});

test('cumulative snapshots that write in two steps keep what was typed', async (t) => {
  const snapshot = (now) =>
    activity({a2ui_operations: [...form.toSpliced(1, 1), write('/', {note: now}), write('/name', '')]});
  const agent = script(hold(event(snapshot('Noon'))));
  const page = await start(t, agent);
  await page.nameField.fill('Ada');
  agent.calls[0].response.end(events([snapshot('Later'), FINISHED]));
  await page.reaches('closed');
  await page.shows('Later');
  assert.equal(await page.nameField.inputValue(), 'Ada');
});

test('a run that ends while it is retrying fails visibly', async (t) => {
  const page = await start(t, script(behindMiddleware(() => render('c', [{id: 'lost', component: 'Text'}]))));
  await page.shows('Something went wrong');
  assert.match((await page.errors())[0].message, /retrying/);
});

test('with no middleware the render tool is offered, and a press and the data model reach the model', async (t) => {
  const operations = form.with(0, create({sendDataModel: true}));
  const agent = script(reply(SSE, events([activity({operations}), FINISHED])), reply(SSE, event(FINISHED)));
  const page = await start(t, agent);
  await page.nameField.fill('Ada');
  await page.go();
  await until(() => agent.calls.length === 2);
  const {tools, messages, context, forwardedProps} = agent.calls[1].body;
  assert.deepEqual(
    tools.map(({name}) => name),
    ['render_a2ui'],
  );
  assert.equal(messages.at(-1).role, 'user');
  assert.match(messages.at(-1).content, /"context":{"name":"Ada"}/);
  assert.equal(JSON.parse(context.at(-1).value).main.name, 'Ada');
  assert.equal(forwardedProps.a2uiClientDataModel.surfaces.main.name, 'Ada');
});

test('an agent that draws its form anew after a press clears what was handed over', async (t) => {
  const agent = script(behindMiddleware(({runId}) => render(runId)));
  const page = await start(t, agent);
  await page.reaches('closed');
  await page.nameField.fill('Ada');
  await page.go();
  await until(async () => (await page.nameField.inputValue()) === '');
  assert.deepEqual(await page.errors(), []);
});
