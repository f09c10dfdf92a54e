// How A2A tasks are followed, against the makers' server where it can play the part.
import assert from 'node:assert/strict';
import {randomUUID} from 'node:crypto';
import {test} from 'node:test';
import {AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent} from '@a2a-js/sdk';
import {AgentEvent, DefaultRequestHandler, InMemoryTaskStore} from '@a2a-js/sdk/server';
import {jsonRpcHandler, restHandler, UserBuilder} from '@a2a-js/sdk/server/express';
import express from 'express';
import {serve} from '../support/pages.js';
import {until} from '../support/until.js';
import {connected} from './connected.js';
import {events, form, note, reply, script, SSE, status} from './support.js';

const mimeType = 'application/a2ui+json';
const part = (data) => ({data, mediaType: mimeType, metadata: {mimeType}});
const words = (text) => [{text}];

/** `play` gets functions that publish the task's events. */
async function start(t, play, {streaming = true, options, ...endpoint} = {}) {
  const app = express();
  const origin = await serve(t, new Proxy({}, {get: () => app}));
  const offered = {url: `${origin}/agent`, protocolBinding: 'JSONRPC', protocolVersion: '1.0', ...endpoint};
  const card = {name: 'Tables', version: '1', supportedInterfaces: [offered], capabilities: {streaming}};
  const server = {received: [], requests: [], cancelled: []};
  const publisher = (bus, ids) => ({
    status(state, parts) {
      const message = parts && {...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts};
      const update = {...ids, status: {state: `TASK_STATE_${state}`, message}};
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON(update)));
    },
    artifact(parts, append) {
      const update = {...ids, append, artifact: {artifactId: 'a', parts}};
      bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(update)));
    },
  });
  const executor = {
    async execute({taskId, contextId, userMessage, context}, bus) {
      server.received.push({...Message.toJSON(userMessage), contextId, tenant: context.tenant});
      bus.publish(AgentEvent.task(Task.fromJSON({id: taskId, contextId, status: {state: 'TASK_STATE_WORKING'}})));
      await play(publisher(bus, {taskId, contextId}), server);
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      server.cancelled.push(taskId);
      publisher(bus, {taskId}).status('CANCELED');
    },
  };
  const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), executor);
  const settings = {requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat: {enabled: true}};
  app.get('/agent/.well-known/agent-card.json', (request, response) => response.json(card));
  app.use('/agent', express.json(), (request, response, next) => {
    server.requests.push({name: request.body?.method ?? request.path, response});
    next();
  });
  app.use('/agent', (offered.protocolBinding === 'JSONRPC' ? jsonRpcHandler : restHandler)(settings));
  return {...connected(t, {protocol: 'a2a', src: `${origin}/agent`, ...options}), server};
}

for (const [name, play, prose, messages = []] of [
  [
    "ADK's message and then its artifact",
    ({status, artifact}) => {
      status('WORKING', [{text: 'Let me see', metadata: {adk_thought: true}}, {text: 'Hello'}, part(form)]);
      artifact([{text: 'Hello'}, part(form)]);
    },
    'Hello',
    form,
  ],
  [
    'pieces, then their whole as a message and as an artifact',
    ({status, artifact}) => {
      for (const text of ['Hel', 'lo', 'Hello']) status('WORKING', words(text));
      artifact(words('Hello'));
    },
    'Hello',
  ],
  [
    'an artifact that is replaced after appends',
    ({artifact}) => {
      artifact(words('Hel'));
      artifact(words('lo'), true);
      artifact(words('Hello there'));
    },
    'Hello there',
  ],
  ['UI in a working message', ({status}) => status('WORKING', [part(form)]), '', form],
]) {
  for (const streaming of [true, false]) {
    test(`${name} is shown once, ${streaming ? 'with' : 'without'} streaming`, async (t) => {
      const whole = (task) => {
        play(task);
        task.status('COMPLETED');
      };
      const {connection, heard} = await start(t, whole, {streaming});
      await connection.say('Hi');
      assert.deepEqual([heard.prose, heard.messages.flat()], [prose, messages]);
      assert.equal(heard.reasoning, name.startsWith('ADK') ? 'Let me see' : '');
    });
  }
}

for (const protocolBinding of ['JSONRPC', 'HTTP+JSON']) {
  for (const protocolVersion of ['1.0', '0.3']) {
    const endpoint = {protocolBinding, protocolVersion, ...(protocolVersion === '1.0' && {tenant: 'acme'})};
    const title = `${protocolBinding} ${protocolVersion}`;

    for (const endsMeanwhile of [false, true]) {
      test(`a stream that breaks is rejoined, ${endsMeanwhile ? 'after' : 'before'} its task ends: ${title}`, async (t) => {
        const play = async ({status, artifact}, {requests}) => {
          artifact(words('One '));
          await until(() => heard.prose);
          requests[0].response.destroy();
          artifact([{text: 'two '}, part(note('Missed'))], true);
          if (!endsMeanwhile) await until(() => heard.prose.includes('two'));
          status('COMPLETED', words('three'));
        };
        const {connection, heard, server} = await start(t, play, endpoint);
        await connection.say('Hi');
        assert.deepEqual([heard.prose, heard.messages], ['One two three', [note('Missed')]]);
        assert.deepEqual(
          server.received.map(({tenant}) => tenant || undefined),
          [endpoint.tenant],
        );
        assert.match(server.requests[1].name, /subscribe/i);
      });
    }

    test(`stop cancels the task, and an action follows in its context: ${title}`, async (t) => {
      const play = async ({status}, {received, cancelled}) => {
        status('WORKING', words('Half'));
        if (received.length === 1) await until(() => cancelled.length);
        else status('COMPLETED');
      };
      const {connection, heard, server} = await start(t, play, endpoint);
      const turn = connection.say('Hi');
      await until(() => heard.prose);
      connection.stopTurn();
      await Promise.all([turn, until(() => server.cancelled.length)]);
      const message = {version: 'v0.9', action: {name: 'go', surfaceId: 's', context: {}}};
      await connection.send(message);
      const [first, second] = server.received;
      assert.deepEqual([heard.ends, second.contextId], [['stopped', 'done'], first.contextId]);
      assert.deepEqual([second.parts[0].data].flat(), [message]);
    });
  }
}

test('harmless errors ride with the next message, and costly ones share one turn', async (t) => {
  const play = ({status}) => status('COMPLETED', [part(note('Done'))]);
  const {connection, heard, server} = await start(t, play, {options: {context: {page: 'menu'}}});
  const report = (costly, ...list) => list.forEach((message) => connection.report({error: {message}}, costly));
  report(false, 'a', 'b');
  await connection.say('Hi');
  report(true, 'c', 'd', 'c');
  await until(() => heard.ends.length === 2);
  report(true, 'e');
  await new Promise((resolve) => setTimeout(resolve, 200));
  await connection.say('Bye');
  assert.deepEqual(
    server.received.map(({parts}) => parts.map(({text, data}) => text ?? data[0].error.message).join()),
    ['Hi,a,b', 'c,d', 'Bye,e'],
  );
  assert.deepEqual(server.received[0].metadata.context, {page: 'menu'});
});

test('a working task that cannot be rejoined is cut off, and not done', async (t) => {
  const working = {result: {kind: 'task', id: 't', status: {state: 'working'}}};
  const agent = script(reply(SSE, events([working])), status(502));
  const {connection} = connected(t, {protocol: 'a2a', src: `${await serve(t, {'/agent': agent})}/agent`});
  await assert.rejects(connection.say('Hi'), {kind: 'cut', message: /could not be rejoined.*502/});
});

test('a card with no binding that a page can speak says so', async (t) => {
  const {connection} = await start(t, () => {}, {protocolBinding: 'GRPC'});
  await assert.rejects(connection.say('Hi'), /neither JSON-RPC nor HTTP\+JSON/);
});
