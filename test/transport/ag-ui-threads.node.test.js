// What a thread holds after each kind of run, beside AG-UI's own client.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {HttpAgent} from '@ag-ui/client';
import {z} from 'zod';
import {readThread} from '../../src/transport/thread.ts';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {activity, call, result, say} from './ag-ui.js';
import {connected} from './connected.js';
import {begin, events, form, hold, note, script, withoutRandomIds} from './support.js';

/** A whole run. `inside` is its events, or a function of the request that gives them. */
const run = (inside, outcome) => (request, response, body) => {
  const {threadId, runId} = body;
  const list = typeof inside === 'function' ? inside(body) : inside;
  const end = list.at(-1)?.type === 'RUN_ERROR' ? [] : [{type: 'RUN_FINISHED', threadId, runId, outcome}];
  begin(response).end(events([{type: 'RUN_STARTED', threadId, runId}, ...list, ...end]));
};

async function start(t, handlers, options, more) {
  const agent = script(...handlers);
  const src = `${await serve(t, {'/agent': agent})}/agent`;
  const bodies = () => agent.calls.map(({body}) => body);
  return {...connected(t, {protocol: 'ag-ui', src, ...options}, more), agent, bodies, src};
}

const think = (messageId, delta) => [
  {type: 'REASONING_START', messageId},
  {type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning'},
  {type: 'REASONING_MESSAGE_CONTENT', messageId, delta},
  {type: 'REASONING_MESSAGE_END', messageId},
  {type: 'REASONING_END', messageId},
];
const encrypted = (subtype, entityId) => ({type: 'REASONING_ENCRYPTED_VALUE', subtype, entityId, encryptedValue: 'x'});
const under = (parentMessageId, [first, ...rest]) => [{...first, parentMessageId}, ...rest];
const changes = (...delta) => ({type: 'STATE_DELTA', delta});
const STATE = {type: 'STATE_SNAPSHOT', snapshot: {a: [1, 2], b: {}}};
const asking = (more) => ({type: 'interrupt', interrupts: [{id: 'i', reason: 'tool_call', toolCallId: 'c', ...more}]});

for (const [name, inside, outcome] of [
  ['a call, text, and then its result', [...call('c', 'look', {}), ...say('m', 'One moment'), result('c', 1)]],
  [
    'two calls of one message',
    [
      ...say('m', 'Both'),
      ...under('m', call('c', 'a', {})),
      ...under('m', call('d', 'b', {})),
      result('d', 2),
      result('c', 1),
    ],
  ],
  [
    'reasoning with encrypted values',
    [
      ...think('r', 'Hm'),
      encrypted('message', 'r'),
      ...call('c', 'a', {}),
      encrypted('tool-call', 'c'),
      result('c', 1),
    ],
  ],
  [
    'chunks',
    [
      {type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'A'},
      {type: 'TEXT_MESSAGE_CHUNK', delta: 'B'},
      {type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'a', parentMessageId: 'm', delta: '{'},
      {type: 'TOOL_CALL_CHUNK', delta: '}'},
      {...result('c'), content: [{type: 'text', text: 'In parts'}]},
    ],
  ],
  [
    'a snapshot of the messages',
    ({messages}) => [
      ...think('r', 'Hm'),
      ...say('m', 'Draft'),
      activity({operations: form}),
      {type: 'MESSAGES_SNAPSHOT', messages: [...messages, {id: 'n', role: 'assistant', content: 'Final'}]},
    ],
  ],
  ['move and copy', [STATE, changes({op: 'move', from: '/a/0', path: '/b/x'}, {op: 'copy', from: '/b', path: '/c'})]],
  [
    'a new root',
    [STATE, changes({op: 'replace', path: '', value: {z: 1}}), changes({op: 'add', path: '/y', value: 2})],
  ],
  ['a patch that fails halfway', [STATE, changes({op: 'remove', path: '/b'}, {op: 'test', path: '/a/0', value: 9})]],
  ['an interrupt', call('c', 'pay', {amount: 5}), asking()],
]) {
  test(`the next requests are those of the official client after ${name}`, async (t) => {
    t.mock.method(console, 'warn', () => {});
    const handlers = [run(inside, outcome), run(outcome ? [result('c', 'Paid')] : []), run([])];
    const resume = [{interruptId: 'i', status: 'resolved', payload: {approved: true}}];
    const ours = await start(t, handlers);
    await ours.connection.say('First');
    if (outcome) await ours.connection.resume(resume);
    await ours.connection.say('Second');

    const theirs = await start(t, handlers);
    const client = new HttpAgent({url: theirs.src});
    const send = (content) => {
      client.addMessage({id: crypto.randomUUID(), role: 'user', content});
      return client.runAgent();
    };
    await send('First');
    if (outcome) await client.runAgent({resume});
    await send('Second');
    const compared = ({bodies}) =>
      withoutRandomIds(
        bodies().map(({threadId, runId, messages, state, resume}) => ({threadId, runId, messages, state, resume})),
      );
    assert.deepEqual(compared(ours), compared(theirs));
  });
}

test('an interrupt names its tool, and a new message cancels it, also after a restore', async (t) => {
  const first = await start(t, [run(call('c', 'pay', {amount: 5}), asking({message: 'Pay?'}))]);
  await first.connection.say('Pay');
  assert.deepEqual(first.heard.tools, ['pay running', 'pay waiting']);
  assert.deepEqual(first.heard.interrupts, [
    {id: 'i', reason: 'tool_call', toolCallId: 'c', message: 'Pay?', toolName: 'pay', input: {amount: 5}},
  ]);
  assert.throws(() => first.connection.resume([{interruptId: 'other'}]), /no open interrupt "other"/);

  const {connection, bodies} = await start(t, [run([])], {}, {thread: readThread(first.connection.save(), 'ag-ui')});
  await connection.say('Never mind');
  await connection.say('Hello');
  assert.equal(bodies()[0].threadId, first.bodies()[0].threadId);
  assert.deepEqual(
    bodies().map(({resume}) => resume),
    [[{interruptId: 'i', status: 'cancelled'}], undefined],
  );
  assert.deepEqual(
    bodies()[1].messages.map(({role}) => role),
    ['user', 'assistant', 'tool', 'user', 'user'],
  );
});

test('an answer that does not arrive leaves its interrupt open, and one that comes too late cancels it', async (t) => {
  const refuse = (request, response) => response.writeHead(502).end();
  const {connection, heard, bodies} = await start(t, [
    run([], asking({expiresAt: '2020-01-01T00:00:00Z'})),
    refuse,
    run([]),
  ]);
  await connection.say('Pay');
  await assert.rejects(connection.resume([{interruptId: 'i', payload: {approved: true}}]), {kind: 'refused'});
  assert.equal(heard.interrupts.length, 1);
  await connection.retry();
  assert.deepEqual([heard.interrupts, bodies()[2].resume], [[], [{interruptId: 'i', status: 'cancelled'}]]);
});

test("a page's tool with a zod schema is offered, checked, run and answered in the same turn", async (t) => {
  const parameters = z.object({amount: z.number(), unit: z.string().default('kg')});
  const tools = {add: {description: 'Adds', parameters, run: ({amount, unit}) => `${amount} ${unit}`}};
  const handlers = [run(call('c', 'add', {amount: 'x'})), run(call('d', 'add', {amount: 2})), run(say('m', 'Done'))];
  const {connection, heard, bodies} = await start(t, handlers, {tools, context: {page: 'basket'}});
  await connection.say('Add');
  const {messages, tools: offered, context} = bodies()[2];
  assert.equal(offered.at(-1).parameters.properties.amount.type, 'number');
  assert.equal(context.at(-1).value, '{"page":"basket"}');
  assert.match(messages[2].error, /\/amount/);
  assert.equal(messages[4].content, '2 kg');
  assert.deepEqual([heard.ends, heard.tools], [['done'], ['add running', 'add failed', 'add running', 'add done']]);
});

test("an agent that calls the page's tools for ever is stopped", async (t) => {
  const again = run(({runId}) => call(runId, 'tick', {}));
  const {connection, agent} = await start(t, [again], {tools: {tick: {run() {}}}});
  await assert.rejects(connection.say('Go'), /20 requests/);
  assert.equal(agent.calls.length, 20);
});

test('a stopped turn closes its request, and leaves its text but no call without a result', async (t) => {
  const {connection, heard, agent, bodies} = await start(t, [
    hold(events([...say('m', 'Half'), ...call('c', 'look', {})])),
    run([]),
  ]);
  const turn = connection.say('First');
  await until(() => heard.tools.length);
  connection.stopTurn();
  await Promise.all([turn, agent.calls[0].closed]);
  await connection.say('Second');
  assert.deepEqual(
    bodies()[1].messages.map(({content}) => content),
    ['First', 'Half', 'Second'],
  );
  assert.deepEqual([heard.ends, heard.errors], [['stopped', 'done'], []]);
});

test('a retry after a stall starts from the thread as it was, and draws the same activity again', async (t) => {
  const drawing = [STATE, activity({operations: form})];
  const {connection, heard, bodies} = await start(
    t,
    [hold(events(drawing)), run(drawing)],
    {},
    {limits: {replyTimeout: 1000}},
  );
  await assert.rejects(connection.say('First'), {kind: 'cut'});
  await connection.retry();
  assert.deepEqual([bodies()[1].messages.length, bodies()[1].state, connection.canRetry], [1, {}, false]);
  assert.deepEqual(heard.messages, [...form, ...form]);
});

test('an obscured value that the server echoes is in no later request and no saved thread', async (t) => {
  const echo = ({messages, forwardedProps}) => {
    const text = JSON.stringify(forwardedProps.a2uiAction.userAction);
    const more = [{id: 'log', role: 'assistant', content: `Heard ${text}`}];
    return [
      {type: 'MESSAGES_SNAPSHOT', messages: [...messages, ...more]},
      {type: 'STATE_SNAPSHOT', snapshot: forwardedProps},
    ];
  };
  for (const pin of ['ñ1', 'ñ\\secret']) {
    const {connection, bodies} = await start(t, [run(echo), run([])]);
    const action = (pin) => ({version: 'v0.9', action: {name: 'login', surfaceId: 's', context: {pin}}});
    await connection.send(action(pin), action(''));
    await connection.say('Hello');
    const hasIt = (value) => JSON.stringify(value).includes('ñ');
    assert.deepEqual([...bodies(), connection.save()].map(hasIt), [true, false, false]);
  }
});

test('an uploaded file goes as a part of its own, and not as text', async (t) => {
  const {connection, bodies} = await start(t, [run([])]);
  const files = [{name: 'a.png', type: 'image/png', size: 3, url: 'data:image/png;base64,QUJD'}];
  await connection.send({version: 'v0.9', action: {name: 'send', surfaceId: 's', context: {files}}});
  const [text, image] = bodies()[0].messages[0].content;
  assert.match(text.text, /"files":\[{"name":"a.png","type":"image\/png","size":3}\]/);
  assert.deepEqual([image.type, image.source], ['image', {type: 'data', mimeType: 'image/png', value: 'QUJD'}]);
});

test('results and activities are counted, the oldest are forgotten, and all is given back', async (t) => {
  const large = 'x'.repeat(10_000);
  const inside = ({runId}) => [
    ...call(runId, 'look', {}),
    result(runId, large),
    activity({operations: [note(large)]}, {messageId: runId}),
  ];
  const limits = {textBytes: 50_000, messageBytes: 50_000};
  const {connection, heard, bodies} = await start(t, [run(inside)], {}, {limits});
  for (let turn = 0; turn < 30; turn++) await connection.say(`Turn ${turn}`);
  assert.ok(heard.held > 70_000 && heard.held <= 100_000, `${heard.held}`);
  assert.equal(bodies().at(-1).messages[0].content, 'Turn 25');
  connection.dispose();
  assert.equal(heard.held, 0);
});

test('a state that copies itself without end is refused', async (t) => {
  const doubling = Array.from({length: 40}, (_, i) => ({op: 'copy', from: '', path: `/k${i}`}));
  const {connection} = await start(t, [run([STATE, changes(...doubling)])], {}, {limits: {textBytes: 100_000}});
  await assert.rejects(connection.say('Go'), {code: 'LIMIT_EXCEEDED'});
});

test('a damaged thread is refused with its cause', () => {
  const good = {protocol: 'ag-ui', id: 't', messages: [], interrupts: []};
  assert.deepEqual(readThread(good, 'ag-ui'), good);
  assert.throws(() => readThread(good, 'a2a'), /protocol "ag-ui"/);
  for (const name of ['messages', 'interrupts', 'id', 'seen']) {
    assert.throws(() => readThread({...good, [name]: 7}, 'ag-ui'), new RegExp(name));
  }
});

test("a PIN that the model gives a tool is masked, and the call's arguments stay JSON", async (t) => {
  const {connection} = await start(t, [
    run([...call('c', 'unlock', {pin: 4711, id: '4711', door: 2}), result('c', 1)]),
  ]);
  const action = (pin) => ({version: 'v0.9', action: {name: 'unlock', surfaceId: 's', context: {pin}}});
  await connection.send(action('4711'), action(''));
  const [{function: called}] = connection.save().messages[1].toolCalls;
  assert.deepEqual(JSON.parse(called.arguments), {pin: '[hidden]', id: '[hidden]', door: 2});
});

test("a page's catalog that is smaller than the default is announced beside it", async (t) => {
  const own = {catalogId: 'https://a2ui.org/specification/v0_9/catalogs/maps/catalog.json', components: {Map: {}}};
  const catalogs = [{catalogId: 'basic', components: {Text: {}, Row: {}}}, own];
  const {connection, bodies} = await start(t, [run([])], {}, {catalogs});
  await connection.say('Hi');
  assert.deepEqual(
    bodies()[0].context.map(({value}) => JSON.parse(value)),
    catalogs,
  );
});

test('a retry does not answer an interrupt again once the server has taken the answer', async (t) => {
  const failing = run([result('c', 'Paid'), ...say('m', 'Half'), {type: 'RUN_ERROR', message: 'Down'}]);
  const {connection, bodies} = await start(t, [run(call('c', 'pay', {}), asking()), failing, run([])]);
  await connection.say('Pay');
  await assert.rejects(connection.resume([{interruptId: 'i', payload: {approved: true}}]), {kind: 'failed'});
  await connection.retry();
  const {resume, messages} = bodies()[2];
  assert.deepEqual([resume, messages.map(({content}) => content)], [undefined, ['Pay', undefined, '"Paid"']]);
});

test('arguments of the render tool that come as JSON in a string are drawn', async (t) => {
  const components = [{id: 'root', component: 'Text', text: {path: '/note'}}];
  const input = {surfaceId: 's', components: JSON.stringify(components), data: '{"note": "Hi"}'};
  const {connection, heard} = await start(t, [run(call('c', 'render_a2ui', input))]);
  await connection.say('Hello');
  const [, {updateComponents}, {updateDataModel}] = heard.messages;
  assert.deepEqual([updateComponents.components, updateDataModel.value], [components, {note: 'Hi'}]);
});

test("a retry gives a call of the page's tool its first result, and runs only further calls", async (t) => {
  const basket = [];
  const tools = {add: {run: ({item}) => basket.push(item)}};
  const adds = (...items) => run(({runId}) => items.flatMap((item, i) => call(`${runId} ${i}`, 'add', {item})));
  const failing = run([{type: 'RUN_ERROR', message: 'Down'}]);
  const handlers = [adds('tea'), failing, adds('milk', 'tea', 'tea'), run([]), adds('tea'), run([])];
  const {connection, bodies} = await start(t, handlers, {tools});
  await assert.rejects(connection.say('Add'));
  await connection.retry();
  const results = bodies()[3].messages.flatMap(({role, content}) => (role === 'tool' ? content : []));
  assert.deepEqual(
    [basket, results],
    [
      ['tea', 'milk', 'tea'],
      ['2', '1', '3'],
    ],
  );
  await connection.say('One more');
  assert.equal(basket.length, 4);
});
