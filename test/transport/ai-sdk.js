// The AI SDK's own server and client, around a scripted model.
import {Readable} from 'node:stream';
import {
  AbstractChat,
  convertToModelMessages,
  DefaultChatTransport,
  jsonSchema,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  pipeUIMessageStreamToResponse,
  stepCountIs,
  streamText,
  toUIMessageStream,
} from 'ai';
import {MockLanguageModelV4} from 'ai/test';
import {script} from './support.js';

const usage = {inputTokens: {total: 1}, outputTokens: {total: 1}};

export const finish = (unified = 'stop') => ({type: 'finish', finishReason: {unified}, usage});
const pieces = (kind, words, providerMetadata) => [
  {type: `${kind}-start`, id: '0'},
  ...words.match(/[^]{1,7}/g).map((delta) => ({type: `${kind}-delta`, id: '0', delta})),
  {type: `${kind}-end`, id: '0', providerMetadata},
];
export const writes = (words) => pieces('text', words);
export const thinks = (words) => pieces('reasoning', words, {vendor: {signature: 'signed'}});
export const says = (words, reason) => [...writes(words), finish(reason)];
export const calls = (toolCallId, toolName, input) => [
  {type: 'tool-input-start', id: toolCallId, toolName},
  {type: 'tool-input-delta', id: toolCallId, delta: JSON.stringify(input)},
  {type: 'tool-input-end', id: toolCallId},
  {type: 'tool-call', toolCallId, toolName, input: JSON.stringify(input)},
  finish('tool-calls'),
];

/** Gives these replies in turn. One without a `finish` stays open. */
export function modelOf(...replies) {
  const model = new MockLanguageModelV4({
    async doStream() {
      const parts = replies[model.doStreamCalls.length - 1];
      const start = (controller) => {
        for (const part of parts) controller.enqueue(part);
        if (parts.at(-1)?.type === 'finish') controller.close();
      };
      return {stream: new ReadableStream({start})};
    },
  });
  return model;
}

/** What the model was asked in a call, as `role: text` for each message but the system's. */
export const promptOf = (model, index = -1) =>
  model.doStreamCalls
    .at(index)
    .prompt.filter(({role}) => role !== 'system')
    .map(({role, content}) => `${role}: ${content.map((part) => part.text ?? JSON.stringify(part)).join(' ')}`);

/** A stock route, which also declares the page's tools. */
export const route = (model, settings = {}) =>
  script(async (request, response, body) => {
    const ofPage = Object.entries(body.tools ?? {}).map(([name, {description, parameters}]) => [
      name,
      {description, inputSchema: jsonSchema(parameters)},
    ]);
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const {stream} = streamText({
      model,
      messages: await convertToModelMessages(body.messages),
      stopWhen: stepCountIs(5),
      abortSignal: gone.signal,
      onError() {},
      ...settings,
      tools: {...Object.fromEntries(ofPage), ...settings.tools},
    });
    const messageMetadata = ({part}) => (/^(start|finish)$/.test(part.type) ? {at: {[part.type]: 1}} : undefined);
    pipeUIMessageStreamToResponse({response, stream: toUIMessageStream({stream, messageMetadata})});
  });

/** Serves a handler of web requests. */
export const fromHandler = (handler) => async (request, response) => {
  const init = {method: 'POST', body: Readable.toWeb(request), duplex: 'half'};
  const reply = await handler(new Request('http://localhost/', init));
  Readable.fromWeb(reply.body).pipe(response.writeHead(reply.status, Object.fromEntries(reply.headers)));
};

export function officialChat(api, more) {
  const state = {
    status: 'ready',
    messages: [],
    pushMessage: (message) => void state.messages.push(message),
    popMessage: () => void state.messages.pop(),
    replaceMessage: (index, message) => void state.messages.splice(index, 1, message),
    snapshot: structuredClone,
  };
  const sendAutomaticallyWhen = (chat) =>
    lastAssistantMessageIsCompleteWithApprovalResponses(chat) || lastAssistantMessageIsCompleteWithToolCalls(chat);
  return new AbstractChat({state, transport: new DefaultChatTransport({api}), sendAutomaticallyWhen, ...more});
}
