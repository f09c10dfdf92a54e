// What the visitor approves runs once, and with the values that they gave.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {z} from 'zod';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {calls, finish, modelOf, promptOf, route, says, writes} from './ai-sdk.js';
import {connected} from './connected.js';
import {form} from './support.js';

const FAILS = [...writes('Pa'), {type: 'error', error: 'Down'}, finish('error')];

/** An AI SDK route whose tool `pay` needs approval. `runs` has the input of each time that it ran. */
async function start(t, replies, result = () => 'paid') {
  const runs = [];
  const execute = (input) => result(runs.push(input));
  const model = modelOf(...replies);
  const agent = route(model, {tools: {pay: {inputSchema: z.object({to: z.string()}), needsApproval: true, execute}}});
  const options = {protocol: 'ai-sdk', src: `${await serve(t, {'/chat': agent})}/chat`};
  return {...connected(t, options), options, agent, model, runs};
}

const approve = (connection) =>
  connection.resume(connection.save().interrupts.map(({id}) => ({interruptId: id, payload: {approved: true}})));

test('a retry after an approved tool has run goes on from its result, and draws that again', async (t) => {
  const replies = [calls('c', 'pay', {to: 'shop'}), FAILS, FAILS, says('Paid.')];
  const {connection, heard, model, runs} = await start(t, replies, () => ({a2ui_operations: form}));
  await connection.say('Pay');
  await assert.rejects(approve(connection), {kind: 'failed'});
  await assert.rejects(connection.retry(), {kind: 'failed'});
  await connection.retry();
  assert.equal(runs.length, 1);
  assert.deepEqual(promptOf(model), promptOf(model, 1));
  assert.deepEqual(heard.messages, [...form, ...form, ...form]);
});

test('an approved tool that is stopped before its result does not run again, and the model is told', async (t) => {
  const replies = [calls('c', 'pay', {to: 'shop'}), says('Let me check.')];
  const {connection, model, runs} = await start(t, replies, () => new Promise(() => {}));
  await connection.say('Pay');
  const turn = approve(connection);
  await until(() => runs.length);
  connection.stopTurn();
  await turn;
  await connection.retry();
  assert.equal(runs.length, 1);
  assert.match(promptOf(model).at(-1), /may have run/);
});

test('an answer that a message has overtaken is not sent, by a retry either', async (t) => {
  const {connection, agent, runs} = await start(t, [calls('c', 'pay', {to: 'shop'}), says('Left it.')]);
  await connection.say('Pay');
  await Promise.all([connection.say('Rather not'), assert.rejects(approve(connection), /closed/)]);
  await assert.rejects(connection.retry(), /closed/);
  assert.deepEqual([runs, agent.calls.length, connection.save().messages.length], [[], 2, 4]);
});

const action = (account) => ({version: 'v0.9', action: {name: 'pay', surfaceId: 's', context: {account}}});
const hasSecret = (value) => JSON.stringify(value).includes('s3cret');

test('an approved tool gets an obscured value as it was typed, and nothing else does', async (t) => {
  const replies = [calls('c', 'pay', {to: 's3cret'}), says('Paid to s3cret.'), says('Bye.')];
  const {connection, heard, agent, runs} = await start(t, replies);
  await connection.send(action('s3cret'), action(''));
  assert.equal(hasSecret([heard.interrupts, connection.save()]), false);
  await approve(connection);
  await connection.say('Thanks');
  assert.deepEqual(runs, [{to: 's3cret'}]);
  assert.equal(hasSecret([agent.calls[2].body, connection.save()]), false);
});

test('a restored approval whose obscured value is gone is declined, and not run on the mask', async (t) => {
  const {connection, options, runs} = await start(t, [calls('c', 'pay', {to: 's3cret'}), says('Not paid.')]);
  await connection.send(action('s3cret'), action(''));
  const restored = connected(t, options, {thread: connection.save()});
  await approve(restored.connection);
  assert.deepEqual([runs, restored.heard.tools], [[], ['pay declined']]);
});
