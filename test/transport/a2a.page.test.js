import assert from 'node:assert/strict';
import {randomUUID} from 'node:crypto';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent} from '@a2a-js/sdk';
import {AgentEvent, DefaultRequestHandler, InMemoryTaskStore} from '@a2a-js/sdk/server';
import {agentCardHandler, jsonRpcHandler, UserBuilder} from '@a2a-js/sdk/server/express';
import express from 'express';
import {button, column, create, field, surface, text} from '../support/messages.js';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {begin, event, form, hold, manualPage, note, reply, script, visit} from './support.js';

const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/v0.9';
const CARD = '/agent/.well-known/agent-card.json';
const mimeType = 'application/a2ui+json';
const json = (value) => reply('application/json', JSON.stringify(value));
const part = (data) => ({data, mediaType: mimeType, metadata: {mimeType}});

/** The turns of a task: it asks for input, fails, and then a new task completes. */
const TURNS = [
  {
    state: 'INPUT_REQUIRED',
    words: 'Who is it for?',
    parts: [part([create({sendDataModel: true}), ...form.slice(1), note('First')]), part(note('Hello'))],
  },
  {state: 'FAILED', words: 'Out of tables'},
  {state: 'COMPLETED', words: ' Done.', parts: [part(note('Booked'))]},
];

/** The makers' server with a scripted agent. `received` holds what the agent was given. */
async function sdkAgent(t, {versions, streaming = true, hasCard = true}) {
  const app = express();
  const origin = await serve(t, {...manualPage('A2A'), '/agent': app, ...(hasCard && {[CARD]: app})});
  const card = AgentCard.fromJSON({
    name: 'Tables',
    version: '1.0.0',
    supportedInterfaces: versions.map((protocolVersion) => ({
      url: `${origin}/agent`,
      protocolBinding: 'JSONRPC',
      protocolVersion,
    })),
    capabilities: {streaming, extensions: [{uri: EXTENSION, params: {acceptsInlineCatalogs: false}}]},
  });
  const received = [];
  const methods = [];
  async function execute({taskId, contextId, task, userMessage, context}, bus) {
    const {state, words, parts} = TURNS[received.length];
    received.push({...Message.toJSON(userMessage), taskId, contextId, extensions: context.requestedExtensions});
    const ids = {taskId, contextId};
    const message = {...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{text: words}]};
    bus.publish(AgentEvent.task(task ?? Task.fromJSON({id: taskId, contextId, status: {state: 'TASK_STATE_WORKING'}})));
    if (parts)
      bus.publish(
        AgentEvent.artifactUpdate(
          TaskArtifactUpdateEvent.fromJSON({...ids, artifact: {artifactId: randomUUID(), parts}}),
        ),
      );
    bus.publish(
      AgentEvent.statusUpdate(
        TaskStatusUpdateEvent.fromJSON({...ids, status: {state: `TASK_STATE_${state}`, message}}),
      ),
    );
    bus.finished();
  }
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), {execute});
  const legacyCompat = {enabled: versions.includes('0.3')};
  app.use(CARD, agentCardHandler({agentCardProvider: requestHandler, legacyCompat}));
  app.post('/agent', express.json(), (request, response, next) => next(void methods.push(request.body.method)));
  app.use('/agent', jsonRpcHandler({requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat}));
  return {origin, received, methods};
}

for (const [name, setUp, method] of [
  ['1.0', {versions: ['1.0']}, 'SendStreamingMessage'],
  ['0.3', {versions: ['0.3']}, 'message/stream'],
  ['both versions without streaming', {versions: ['0.3', '1.0'], streaming: false}, 'SendMessage'],
  ['no card and no streaming', {versions: ['0.3'], streaming: false, hasCard: false}, 'message/send'],
]) {
  test(`a turn, a failure and an action pass with the SDK: ${name}`, async (t) => {
    const {origin, received, methods} = await sdkAgent(t, setUp);
    const page = await visit(t, origin);
    await page.reaches('closed');
    await page.shows('Hello');
    await page.nameField.fill('Ada');
    await page.go();
    await page.shows('Something went wrong');
    await page.go();
    await page.shows('Booked');
    await page.reaches('closed');

    assert.equal(await page.prose(), 'Who is it for? Done.');
    assert.deepEqual(
      (await page.errors()).map(({message}) => message),
      ["The agent's task failed. Out of tables"],
    );
    assert.equal(methods.at(-1), method);
    const [first, second, third] = received;
    assert.equal(first.parts[0].text, 'Book a table');
    assert.ok(first.extensions.includes(EXTENSION));
    assert.ok(first.metadata.a2uiClientCapabilities['v0.9'].supportedCatalogIds.length);
    assert.deepEqual(
      [second.taskId, second.contextId, third.contextId],
      [first.taskId, first.contextId, first.contextId],
    );
    assert.notEqual(third.taskId, first.taskId);
    assert.deepEqual([third.parts[0].data].flat()[0].action.context, {name: 'Ada'});
    assert.equal(third.metadata.a2uiClientDataModel.surfaces.main.name, 'Ada');
  });
}

const answer = (parts) =>
  json({jsonrpc: '2.0', id: 1, result: {kind: 'message', role: 'agent', messageId: 'm', parts}});

test('every spelling of the media type is read, and a bad message spares its list', async (t) => {
  const agent = script(
    answer([
      {kind: 'data', data: form[0], metadata: {mimeType: 'application/json+a2ui'}},
      {kind: 'data', data: [{nonsense: 1}, form[1]], mimeType},
      {kind: 'data', data: {other: 'data'}},
      {data: {value: [form[2]]}, mediaType: mimeType},
    ]),
    answer([part(note('Repaired'))]),
  );
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.shows('Repaired');
  await page.nameField.waitFor();
  assert.equal((await page.errors()).length, 1);
});

test('harmless unknown properties cost no turn, and ride with the next message', async (t) => {
  const odd = surface([
    column('root', ['a', 'b']),
    {...text('a', 'One'), colour: 'red'},
    {...text('b', 'Two'), bold: true},
  ]);
  const agent = script(answer([part(odd)]), answer([]));
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.shows('Two');
  await sleep(300);
  await page.send('Next');
  const sent = agent.calls.map(({body}) => body.params.message.parts.map(({text, data}) => text ?? data.error.code));
  assert.deepEqual(sent, [['Book a table'], ['Next', 'VALIDATION_FAILED', 'VALIDATION_FAILED']]);
});

test('a wrapped list that has lost its media type is read, and other data is not', async (t) => {
  const agent = answer([
    {kind: 'data', data: {version: '2.3', name: 'A package'}},
    {kind: 'data', data: {value: form}, metadata: {data_part_compat: true}},
  ]);
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.shows('Hello');
  assert.deepEqual(await page.errors(), []);
});

test('a whole task loses only what it repeats of itself', async (t) => {
  const task = (id, ...parts) =>
    json({result: {kind: 'task', id, status: {state: 'input-required'}, artifacts: [{artifactId: 'a', parts}]}});
  const [ha, on, off] = [{text: 'ha'}, part(note('On')), part(note('Off'))];
  const agent = script(
    task('1', part(form), ha, ha, on, off, on),
    task('1', part(form), ha, ha, on, off, on, off),
    task('1', on, off),
    task('2', ha, on),
  );
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.reaches('closed');
  const notes = await page.element.evaluate(async (element) => {
    const notes = [element.getData('main').note];
    while (notes.length < 4 && (await element.send('More'))) notes.push(element.getData('main').note);
    return notes;
  });
  assert.deepEqual([notes, await page.prose()], [['On', 'Off', 'Off', 'On'], 'hahaha']);
});

test('a stream that stays open once the task waits for input does not hold up the answer', async (t) => {
  const status = {state: 'input-required', message: {role: 'agent', parts: [part(form)]}};
  const agent = script(hold(event({result: {kind: 'status-update', taskId: 't', status}})), answer([]));
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  assert.equal(await page.element.evaluate((element) => element.send('Yes')), true);
  assert.deepEqual([agent.calls[1].body.params.message.taskId, await page.errors()], ['t', []]);
});

test('a stream that opens with the waiting task is not taken for ended, though a turn waits', async (t) => {
  const slow = (request, response) => {
    begin(response).write(event({result: {kind: 'task', id: 't', status: {state: 'input-required'}}}));
    const status = {state: 'completed', message: {role: 'agent', parts: [{text: 'Booked'}]}};
    setTimeout(() => response.end(event({result: {kind: 'status-update', taskId: 't', status}})), 1600);
  };
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': script(slow, answer([]))}));
  await page.element.evaluate((element) => element.send('And then?'));
  assert.equal(await page.prose(), 'Booked');
});

test('a JSON-RPC error is made visible', async (t) => {
  const agent = json({jsonrpc: '2.0', id: 1, error: {code: -32603, message: 'No model'}});
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.shows('not accepted');
  assert.deepEqual(await page.errors(), [
    {code: 'AGENT_ERROR', message: 'The agent answered with error -32603: No model'},
  ]);
});

test('an error status gives its JSON-RPC error, or else its number', async (t) => {
  const refuse = (code, error) => (request, response) => response.writeHead(code).end(JSON.stringify({error}));
  const agent = script(refuse(500, {code: -32603, message: 'No model'}), refuse(401, 'Who?'));
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.element.evaluate((element) => element.send('Again'));
  assert.deepEqual(
    (await page.errors()).map(({message}) => message),
    ['The agent answered with error -32603: No model', 'The agent answered with HTTP 401.'],
  );
});

test('credentials do not go to another origin that the card names', async (t) => {
  const agent = script((request, response) => {
    response.setHeader('access-control-allow-origin', request.headers.origin);
    response.setHeader('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '');
    response.setHeader('access-control-allow-credentials', 'true');
    answer([part(form)])(request, response);
  });
  const card = script(json({url: `${await serve(t, {'/rpc': agent})}/rpc`, protocolVersion: '0.3.0'}));
  const routes = {...manualPage('A2A'), [CARD]: card};
  routes['/'] = routes['/'].replace(
    'surface.send',
    `
    document.cookie = 'session=test';
    surface.fetch = (url, init) => fetch(url, {...init, credentials: 'include', headers: {...init.headers, authorization: 'Bearer test'}});
    $&`,
  );
  const page = await visit(t, await serve(t, routes));
  await page.shows('Hello');
  await until(() => agent.calls.at(-1).body);
  const credentials = ({headers}) => [headers.authorization, headers.cookie];
  assert.deepEqual(credentials(card.calls[0]), ['Bearer test', 'session=test']);
  assert.deepEqual(credentials(agent.calls.at(-1)), [undefined, undefined]);
});

test("the card at the root counts only if it is this agent's", async (t) => {
  for (const [url, method] of [
    ['/agent', 'SendMessage'],
    ['/other', 'message/stream'],
  ]) {
    const agent = script(answer([part(form)]));
    const card = json({supportedInterfaces: [{url, protocolBinding: 'JSONRPC', protocolVersion: '1.0'}]});
    const page = await visit(
      t,
      await serve(t, {...manualPage('A2A'), '/agent': agent, '/.well-known/agent-card.json': card}),
    );
    await page.shows('Hello');
    assert.equal(agent.calls[0].body.method, method);
  }
});

test("a password goes with its surface's action, and with no error, message or other action", async (t) => {
  const login = surface([
    column('root', ['password', 'go']),
    {...field('password', 'Password', '/password'), variant: 'obscured'},
    ...button('go', 'Log in', {}),
  ]).with(0, create({sendDataModel: true}));
  const other = surface([column('root', ['go']), ...button('go', 'Go', {})], {}, 'v0.9', 'other');
  const agent = script(answer([part(login), part(other)]), answer([part({nonsense: 1})]), answer([part(note('Fine'))]));
  const page = await visit(t, await serve(t, {...manualPage('A2A'), '/agent': agent}));
  await page.getByLabel('Password').fill('hunter2');
  await page.send('Hello');
  await until(() => agent.calls.length === 3);
  await page.go();
  await page.press('Log in');
  await page.send('Thanks');
  assert.deepEqual(
    agent.calls.map(({body}) => JSON.stringify(body).includes('hunter2')),
    [false, false, false, false, true, false],
  );
});
