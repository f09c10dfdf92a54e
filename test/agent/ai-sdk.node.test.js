// The server's transform between the real AI SDK's mock model and its own client.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {convertToModelMessages, isStepCount, readUIMessageStream, streamText, tool, toUIMessageStream} from 'ai';
import {z} from 'zod';
import {compileUIMessageStream, fromUIMessages, ReplyParser} from '../../src/agent/index.ts';
import {Session} from '../../src/core.ts';
import {text} from '../support/messages.js';
import {finish, modelOf, says} from './mock-model.js';

const block = (source) => `<a2ui>\n${source}\n</a2ui>`;
const stock = {name: 'Stock', schema: z.object({sku: z.string()}), expand: ({sku}) => [text('root', `${sku}: 4 left`)]};
const tools = {look: tool({inputSchema: z.object({}), execute: () => 'found'})};

/** A conversation with a route that keeps nothing, and a renderer that takes what it sends. */
function converse(replies, {macros = [stock], ...options} = {}) {
  const model = modelOf(replies);
  const session = new Session({onError: (error) => assert.fail(error.message)});
  const sent = [];
  async function route(abortSignal) {
    const {messages, history} = fromUIMessages(JSON.parse(JSON.stringify(sent)));
    const call = {model, tools, abortSignal, stopWhen: isStepCount(3), onError() {}};
    const {stream} = streamText({...call, messages: await convertToModelMessages(messages)});
    return compileUIMessageStream(toUIMessageStream({stream}), new ReplyParser({macros, history}), options);
  }
  async function ask(words, signal, onChunk) {
    sent.push({id: words, role: 'user', parts: [{type: 'text', text: words}]});
    const chunks = [];
    for await (const chunk of await route(signal)) {
      chunks.push(chunk);
      if (chunk.type === 'data-a2ui') session.push(chunk.data.messages);
      onChunk?.(chunk);
    }
    const failures = [];
    const stream = ReadableStream.from(structuredClone(chunks));
    const message = (await Array.fromAsync(readUIMessageStream({stream, onError: (e) => failures.push(e)}))).at(-1);
    assert.equal(failures.length, chunks.filter(({type}) => type === 'error').length, failures.join());
    sent.push(message);
    const prose = message.parts.map((part) => part.text ?? '').join('');
    return {chunks, message, prose, errors: chunks.flatMap(({data}) => data?.errors ?? [])};
  }
  const shown = (id, surfaceId = 's') => session.store.known(surfaceId)?.component(id)?.text;
  return {ask, route, sent, shown, session, model};
}

const CARD = `Here. ${block('surface("s")\nroot = Row([a, b])\na = Stock("tea")\nb = Text("One")')} More?`;

test('macros are expanded, and the next turn knows the surface and what the model wrote', async () => {
  const {ask, shown, model} = converse([says(CARD), says(block('surface("s", update=true)\nb = Text("Two")'))]);
  const first = await ask('Tea');
  assert.deepEqual([first.prose, first.errors, shown('a'), shown('b')], ['Here.  More?', [], 'tea: 4 left', 'One']);
  const second = await ask('Change it');
  assert.deepEqual([second.errors, shown('a'), shown('b')], [[], 'tea: 4 left', 'Two']);
  assert.deepEqual(
    model.doStreamCalls[1].prompt[1].content.map((part) => part.text),
    [CARD],
  );
});

test('prose alone passes whole', async () => {
  for (const words of ['Which day suits you? 3 < 4', 'x = 5', '`']) {
    assert.equal((await converse([says(words)]).ask('Hi')).prose, words);
  }
});

test('a mistake reaches the page and the log, with its line', async () => {
  const logged = [];
  const {ask} = converse([says(block('root = Txt("a")'))], {onError: (error) => logged.push(error)});
  const {errors} = await ask('Hi');
  assert.deepEqual([errors, errors.map(({line, column}) => [line, column])], [logged, [[2, 8]]]);
});

test('the drafts of a growing text do not pile up in the history', async () => {
  const words = 'word '.repeat(400);
  const {chunks, message} = await converse([says(block(`root = Text("${words}")`))]).ask('Hi');
  assert.ok(chunks.filter(({type}) => type === 'data-a2ui').length > 100);
  assert.ok(JSON.stringify(message).length < 3 * words.length);
});

test("tool calls, reasoning and the provider's metadata pass", async () => {
  const providerMetadata = {maker: {signature: 'x'}};
  const step = [
    {type: 'reasoning-start', id: 'r'},
    {type: 'reasoning-delta', id: 'r', delta: 'Hm'},
    {type: 'reasoning-end', id: 'r'},
    {type: 'text-start', id: 't', providerMetadata},
    {type: 'text-delta', id: 't', delta: 'Looking.'},
    {type: 'text-end', id: 't'},
    {type: 'tool-call', toolCallId: 'c', toolName: 'look', input: '{}'},
    finish('tool-calls'),
  ];
  const {ask, shown, sent} = converse([step, says(CARD)]);
  const {message} = await ask('Hi');
  assert.deepEqual(
    message.parts.slice(1, 4).map(({type}) => type),
    ['reasoning', 'text', 'tool-look'],
  );
  assert.deepEqual(fromUIMessages(sent).messages[1].parts[2].providerMetadata, providerMetadata);
  assert.equal(shown('a'), 'tea: 4 left');
});

const HALF = '<a2ui>\nsurface("s", update=true)\nb = Text("Lost")\n$/n = 1\nsurface("t")\nroot = Text("Half';
const unfinished = () => says(HALF).slice(0, -2);
const failures = {
  'an error': () => [...unfinished(), {type: 'error', error: 'overloaded'}, ...says('a').slice(1)],
  'a cut by length': () => says(HALF, 'length'),
  'a filter': () => says(HALF, 'content-filter'),
  async *'a broken connection'() {
    yield* unfinished();
    await new Promise((resolve) => setTimeout(resolve, 20));
    throw new Error('reset');
  },
};
for (const [name, reply] of Object.entries(failures)) {
  test(`after ${name} the turn can be rolled back, and the next one works`, async () => {
    const replies = [says(CARD), reply(), says(block('surface("t")\nroot = Text("Whole")'))];
    const {ask, session, shown} = converse(replies, {rollback: true});
    await ask('Tea');
    const before = session.snapshot();
    const {chunks} = await ask('Again');
    assert.match(JSON.stringify(chunks.filter(({data}) => data)), /Lost[^]*Half/);
    assert.ok(chunks.some(({type, finishReason = 'stop'}) => type === 'error' || finishReason !== 'stop'));
    assert.deepEqual(session.snapshot(), before);
    assert.deepEqual([(await ask('Once more')).errors, shown('root', 't')], [[], 'Whole']);
  });
}

test('by default what a failed turn drew stays, since the visitor may be typing in it', async () => {
  const {ask, shown} = converse([says(CARD), says(HALF, 'length'), says(block('surface("t")\nroot = Text("Whole")'))]);
  await ask('Tea');
  const {chunks} = await ask('Again');
  assert.equal(shown('b'), 'Lost');
  assert.doesNotMatch(JSON.stringify(chunks), /deleteSurface/);
  assert.deepEqual([(await ask('Once more')).errors, shown('root', 't')], [[], 'Whole']);
});

test('a stop keeps what came, is no error, and aborts the macros', async () => {
  const controller = new AbortController();
  let told;
  const macros = [{name: 'Slow', schema: {}, expand: (_, {signal}) => new Promise(() => (told = signal))}];
  async function* stalling() {
    yield* says('<a2ui>\nsurface("s")\nroot = Row([a, b, c])\na = Slow()\nb = Text("Kept")\n').slice(0, -2);
    await new Promise((resolve) => controller.signal.addEventListener('abort', resolve));
    throw controller.signal.reason;
  }
  const {ask, shown} = converse([stalling()], {macros});
  const {errors, chunks} = await ask('Hi', controller.signal, () => shown('b') === 'Kept' && controller.abort());
  assert.deepEqual([errors, shown('b'), told.aborted, chunks.at(-1).type], [[], 'Kept', true, 'abort']);
});

test('a reader that leaves cancels the source and the macros', async () => {
  const {promise: started, resolve} = Promise.withResolvers();
  const macros = [{name: 'Slow', schema: {}, expand: (_, {signal}) => new Promise(() => resolve(signal))}];
  let cancelled = false;
  const source = new ReadableStream({
    start: (controller) =>
      says('root = Slow()\n')
        .slice(0, -2)
        .forEach((chunk) => controller.enqueue(chunk)),
    cancel: () => (cancelled = true),
  });
  const stream = compileUIMessageStream(source, new ReplyParser({macros}));
  const signal = await started;
  await stream.cancel();
  assert.deepEqual([cancelled, signal.aborted], [true, true]);
});

test('a step that is tried again is taken back first', async () => {
  const step = (words) => [{type: 'start-step'}, ...says(`root = Text("${words}")`).slice(0, -1)];
  const source = ReadableStream.from([...step('First'), {type: 'reset-step'}, ...step('Second').slice(1)]);
  const chunks = await Array.fromAsync(compileUIMessageStream(source, new ReplyParser()));
  const events = chunks.flatMap(({type, data}) => data?.messages.map((one) => Object.keys(one)[1]) ?? type);
  assert.deepEqual(
    events.filter((name) => /Surface|reset/.test(name)),
    ['createSurface', 'deleteSurface', 'reset-step', 'createSurface'],
  );
});
