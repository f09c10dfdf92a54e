import {Fault} from '../protocol/errors.js';
import {member, type Json} from '../protocol/json.js';
import {Activities} from './ag-ui-activities.js';
import {History, type RunEvent} from './ag-ui-history.js';
import type {ConnectionOptions, Protocol, Receiver} from './connection.js';
import {connectionFault, post, uuid} from './http.js';
import {patch, type PatchStep} from './json-patch.js';
import {parseJson} from './read.js';
import {readValues, turnQueue} from './turns.js';

/** The middleware finds the catalog by this exact description. */
const CATALOG_DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';
const ACTIVITY = 'a2ui-surface';
const RENDER_TOOL = 'render_a2ui';

/** AG-UI: each turn is a run on one thread. */
export function agUi(options: ConnectionOptions, receiver: Receiver): Protocol {
  const enqueue = turnQueue(options, receiver);
  const activities = new Activities(receiver);
  const threadId = uuid();
  let past = new History([]);
  let state: Json = {};

  const run = (parent: AbortSignal, forwardedProps: object, text?: string) =>
    enqueue(parent, async (signal, speak) => {
      // A run that fails leaves no trace in the history, so that it can be tried again.
      const history = new History(structuredClone(past.messages));
      if (text !== undefined) history.message(uuid(), 'user').content = text;
      const {catalogId, components} = receiver.catalogs('0.9')[0];
      const context = [{description: CATALOG_DESCRIPTION, value: JSON.stringify({catalogId, components})}];
      const input = {threadId, runId: uuid(), messages: history.messages, tools: [], context, state, forwardedProps};
      /** The middleware turns tool events into activities, and passes on both. */
      let middleware = false;
      let finished = false;

      function activity(id: string | undefined, content: unknown, replace?: boolean) {
        const status = member(content, 'status');
        if (status === 'failed')
          throw new Fault('AGENT_ERROR', `The agent could not build its interface: ${member(content, 'error')}`);
        const busy = status === 'building' || status === 'retrying';
        middleware ||= busy;
        receiver.progress(busy ? status : undefined);
        activities.snapshot(id, content, replace);
      }

      function renderCalls() {
        for (const {id, function: call} of history.unanswered(RENDER_TOOL)) {
          const {surfaceId, components, data} = (parseJson(call.arguments) ?? {}) as Record<string, Json>;
          if (middleware || !surfaceId) continue;
          const messages = [
            {createSurface: {surfaceId, catalogId}},
            {updateComponents: {surfaceId, components}},
            ...(data ? [{updateDataModel: {surfaceId, value: data}}] : []),
          ];
          activity(id, {operations: messages.map((message) => ({version: 'v0.9', ...message}))});
        }
      }

      const request = post(options.fetch, options.src!, input, signal, {accept: 'text/event-stream'});
      await readValues<RunEvent>(request, signal, receiver, (event) => {
        const {type, messageId, content, delta} = event;
        if (type === 'RUN_ERROR') throw new Fault('AGENT_ERROR', `The agent failed: ${event.message}`);
        if (type === 'RUN_FINISHED') finished = true;
        if (/^(TOOL_CALL_(END|RESULT)|RUN_FINISHED)$/.test(type)) renderCalls();
        history.record(event);
        if (/^TEXT_MESSAGE_C/.test(type)) speak(delta);
        else if (type === 'STATE_SNAPSHOT') state = event.snapshot;
        else if (type === 'STATE_DELTA') for (const step of delta as PatchStep[]) patch(state, step);
        else if (type === 'MESSAGES_SNAPSHOT') {
          for (const {id, activityType, content} of event.messages)
            if (activityType === ACTIVITY) activities.snapshot(id, content);
        } else if (event.activityType === ACTIVITY) {
          if (type === 'ACTIVITY_DELTA') activities.delta(messageId, event.patch);
          else activity(messageId, content, event.replace);
        } else if (event.toolCallName === RENDER_TOOL && !middleware) receiver.progress('building');
        else if (type === 'TOOL_CALL_RESULT' && !middleware) activities.toolResult(content);
      });
      if (!finished) throw connectionFault('The reply ended before RUN_FINISHED.');
      // Models refuse a history with a tool call that has no result.
      for (const {id} of history.unanswered(RENDER_TOOL)) {
        history.record({type: 'TOOL_CALL_RESULT', toolCallId: id, content: '{"status":"rendered"}'} as RunEvent);
      }
      past = history;
    });

  return {
    open() {},
    twoWay: true,
    send(message, signal) {
      const userAction = message.action ?? message.userAction;
      if (userAction) return run(signal, {a2uiAction: {userAction}});
      if (!message.error) throw connectionFault('AG-UI carries only actions.');
    },
    say: (text, signal) => run(signal, {}, text),
  };
}
