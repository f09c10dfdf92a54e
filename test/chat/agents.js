// Scripted agents on their makers' SDKs, for tests that run inside the browser. Each turn of a script is a list of
// steps: a string is prose, a list is A2UI, `{approve}` calls a tool that needs approval, and `{stall: true}` waits
// until the client leaves.
import {randomUUID} from 'node:crypto';
import {once} from 'node:events';
import {AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent} from '@a2a-js/sdk';
import {AgentEvent, DefaultRequestHandler, InMemoryTaskStore} from '@a2a-js/sdk/server';
import {agentCardHandler, jsonRpcHandler, UserBuilder} from '@a2a-js/sdk/server/express';
import {A2UIMiddleware} from '@ag-ui/a2ui-middleware';
import {AbstractAgent} from '@ag-ui/client';
import {EventEncoder} from '@ag-ui/encoder';
import {convertToModelMessages, pipeUIMessageStreamToResponse, streamText, tool, toUIMessageStream} from 'ai';
import {MockLanguageModelV4} from 'ai/test';
import express from 'express';
import {from} from 'rxjs';
import {z} from 'zod';

const tokens = (words) => words.split(/(?= )/);
const asText = (step) => (Array.isArray(step) ? `\n<a2ui-json>${JSON.stringify(step)}</a2ui-json>\n` : step);
const isText = (step) => typeof asText(step) === 'string';

function agUi(app, agent) {
  async function* events({threadId, runId}, response) {
    let outcome;
    yield {type: 'RUN_STARTED', threadId, runId};
    for (const step of agent.nextTurn()) {
      const messageId = randomUUID();
      if (step.stall) await agent.stall(response);
      else if (step.approve) {
        yield {type: 'TOOL_CALL_START', toolCallId: 'call', toolCallName: 'pay'};
        yield {type: 'TOOL_CALL_ARGS', toolCallId: 'call', delta: JSON.stringify(step.approve)};
        yield {type: 'TOOL_CALL_END', toolCallId: 'call'};
        outcome = {type: 'interrupt', interrupts: [{id: 'ask', reason: 'tool_call', toolCallId: 'call'}]};
      } else if (Array.isArray(step)) {
        yield {type: 'ACTIVITY_SNAPSHOT', messageId, activityType: 'a2ui-surface', content: {a2ui_operations: step}};
      } else {
        yield {type: 'TEXT_MESSAGE_START', messageId, role: 'assistant'};
        for (const delta of tokens(step)) yield {type: 'TEXT_MESSAGE_CONTENT', messageId, delta};
        yield {type: 'TEXT_MESSAGE_END', messageId};
      }
    }
    yield {type: 'RUN_FINISHED', threadId, runId, outcome};
  }
  app.post('/agent', (request, response) => {
    const inner = new (class extends AbstractAgent {
      run(input) {
        agent.heard.push({messages: input.messages, resume: input.resume});
        return from(events(input, response));
      }
    })();
    const encoder = new EventEncoder();
    response.type(encoder.getContentType());
    new A2UIMiddleware()
      .run(request.body, inner)
      .subscribe({next: (event) => response.write(encoder.encode(event)), complete: () => response.end()});
  });
}

function aiSdk(app, agent) {
  async function* chunks(response) {
    let unified = 'stop';
    yield {type: 'text-start', id: 'text'};
    for (const step of agent.nextTurn()) {
      if (isText(step)) for (const delta of tokens(asText(step))) yield {type: 'text-delta', id: 'text', delta};
      else if (step.stall) await agent.stall(response);
      else {
        yield {type: 'tool-call', toolCallId: 'call', toolName: 'pay', input: JSON.stringify(step.approve)};
        unified = 'tool-calls';
      }
    }
    yield {type: 'text-end', id: 'text'};
    yield {type: 'finish', finishReason: {unified}, usage: {inputTokens: {total: 1}, outputTokens: {total: 1}}};
  }
  app.post('/agent', async (request, response) => {
    const model = new MockLanguageModelV4({
      async doStream({prompt}) {
        agent.heard.push(prompt);
        return {stream: ReadableStream.from(chunks(response))};
      },
    });
    const {stream} = streamText({
      model,
      messages: await convertToModelMessages(request.body.messages),
      tools: {pay: tool({inputSchema: z.object({amount: z.string()}), execute: () => 'Payment made'})},
      toolApproval: {pay: 'user-approval'},
    });
    pipeUIMessageStreamToResponse({response, stream: toUIMessageStream({stream})});
  });
}

function a2a(app, agent, url) {
  const card = AgentCard.fromJSON({
    name: 'Scripted',
    version: '1.0.0',
    supportedInterfaces: [{url, protocolBinding: 'JSONRPC', protocolVersion: '1.0'}],
    capabilities: {streaming: true, extensions: [{uri: 'https://a2ui.org/a2a-extension/a2ui/v0.9'}]},
  });
  const cancellations = new Map();
  async function execute({taskId, contextId, userMessage}, bus) {
    const ids = {taskId, contextId};
    agent.heard.push({...Message.toJSON(userMessage), contextId});
    bus.publish(AgentEvent.task(Task.fromJSON({id: taskId, contextId, status: {state: 'TASK_STATE_WORKING'}})));
    let state = 'TASK_STATE_COMPLETED';
    for (const step of agent.nextTurn()) {
      if (step.stall) {
        await new Promise((resolve) => cancellations.set(taskId, resolve));
        agent.stopped++;
        state = 'TASK_STATE_CANCELED';
        break;
      }
      const part = Array.isArray(step) ? {data: step, mediaType: 'application/a2ui+json'} : {text: step};
      const artifact = {artifactId: randomUUID(), parts: [part]};
      bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({...ids, artifact})));
    }
    bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({...ids, status: {state}})));
    bus.finished();
  }
  const cancelTask = async (taskId) => cancellations.get(taskId)?.();
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), {execute, cancelTask});
  app.use('/agent/.well-known/agent-card.json', agentCardHandler({agentCardProvider: requestHandler}));
  app.use('/agent', jsonRpcHandler({requestHandler, userBuilder: UserBuilder.noAuthentication}));
}

function plain(app, agent) {
  app.post('/agent', async (request, response) => {
    agent.heard.push(request.body);
    response.type('text/plain');
    for (const step of agent.nextTurn()) {
      if (step.stall) await agent.stall(response);
      else response.write(Array.isArray(step) ? asText(step) : `${step}\n`);
    }
    response.end();
  });
}

const stacks = {'ag-ui': agUi, 'ai-sdk': aiSdk, a2a, plain};

/** Starts an agent on loopback. `GET /state` tells what it has heard, and how often it was stopped. */
export async function startAgent(stack, turns) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/agent`;
  const agent = {
    heard: [],
    stopped: 0,
    nextTurn: () => turns.shift() ?? ['The script has ended.'],
    stall: (response) => once(response, 'close').then(() => agent.stopped++),
  };
  app.use((request, response, next) => {
    response.set({'access-control-allow-origin': '*', 'access-control-allow-headers': '*'});
    if (request.method === 'OPTIONS') response.end();
    else next();
  });
  app.use(express.json({limit: '10mb'}));
  app.get('/state', (request, response) => response.json(agent));
  stacks[stack](app, agent, url);
  return {url, close: () => server.close().closeAllConnections()};
}
