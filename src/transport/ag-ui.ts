import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {overLimit, type Fault} from '../protocol/errors.ts';
import {clone, member, parseJson, type Json} from '../protocol/json.ts';
import {Activities} from './ag-ui-activities.ts';
import {History, type RunEvent, type ToolCall} from './ag-ui-history.ts';
import type {ConnectionOptions, Protocol, Receiver} from './connection.ts';
import {agentFault, connectionFault, post, uuid} from './http.ts';
import {patch, type PatchStep} from './json-patch.ts';
import {turnQueue} from './turns.ts';

/** The middleware finds the catalog by this exact description. */
const CATALOG_DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';
const ACTIVITY = 'a2ui-surface';
const RENDER_TOOL = 'render_a2ui';

const breadth = ({components = {}}: CatalogSchema): number => Object.keys(components).length;

/** AG-UI: each turn is a run on one thread. */
export function agUi(options: ConnectionOptions, receiver: Receiver): Protocol {
  const enqueue = turnQueue(options, receiver);
  const activities = new Activities(receiver);
  const threadId = uuid();
  let past = new History([]);
  let state: Json = {};

  const run = (parent: AbortSignal, forwardedProps: object, text?: string) =>
    enqueue(parent, async (signal, speak, read) => {
      // A run that fails leaves no trace in the history, so that it can be tried again.
      const history = new History(clone(past.messages));
      if (text !== undefined) history.message(uuid(), 'user').content = text;
      // Only one catalog can be announced. One that extends the default is larger than it.
      const {catalogId, components} = receiver.catalogs('0.9').sort((a, b) => breadth(b) - breadth(a))[0];
      const context = [{description: CATALOG_DESCRIPTION, value: JSON.stringify({catalogId, components})}];
      const input = {threadId, runId: uuid(), messages: history.messages, tools: [], context, state, forwardedProps};
      /** Calls of the render tool whose arguments may still grow. */
      const undrawn = new Set<ToolCall>();
      /** The middleware announces each call of the render tool as an activity, and passes on the call as well. */
      let middleware = false;
      let drawnByMiddleware = false;
      let finished = false;
      let textSize = 0;
      let failure: Fault | undefined;

      function activity(id: string | undefined, content: unknown, replace?: boolean) {
        const status = member(content, 'status');
        const busy = status === 'building' || status === 'retrying';
        middleware ||= busy;
        drawnByMiddleware ||= middleware && !status;
        // The run goes on after a failure: the agent may explain it, or try again.
        failure =
          status === 'failed'
            ? agentFault(`The agent could not build its interface: ${member(content, 'error')}`)
            : undefined;
        receiver.progress(busy ? status : undefined);
        receiver.status(failure ? 'failed' : 'open', failure);
        activities.snapshot(id, content, replace);
      }

      function draw(call: ToolCall) {
        if (!undrawn.delete(call) || middleware) return;
        const {surfaceId, components, data} = (parseJson(call.function.arguments) ?? {}) as Record<string, Json>;
        const messages = [
          {createSurface: {surfaceId, catalogId}},
          {updateComponents: {surfaceId, components}},
          ...(data ? [{updateDataModel: {surfaceId, value: data}}] : []),
        ];
        const operations = messages.map((message) => ({version: 'v0.9', ...message}));
        activity(
          call.id,
          surfaceId ? {operations} : {status: 'failed', error: `${RENDER_TOOL} needs JSON with a "surfaceId".`},
        );
      }

      const request = post(options.fetch, options.src!, input, signal, {accept: 'text/event-stream'});
      await read<RunEvent>(request, (event) => {
        const {type, messageId, content, delta} = event;
        if (type === 'RUN_ERROR') throw agentFault(`The agent failed: ${event.message}`);
        if (/^RUN_/.test(type)) finished = type === 'RUN_FINISHED';
        // The history keeps all text, so a run that never stops talking must be stopped.
        textSize += delta?.length ?? 0;
        if (textSize > receiver.limits.textBytes) throw overLimit('textBytes', receiver.limits, 'The text of the run');
        const call = history.record(event);
        if (call?.function.name === RENDER_TOOL) {
          if (/END|RESULT/.test(type)) draw(call);
          else if (undrawn.add(call) && !middleware) receiver.progress('building');
        }
        if (/^TEXT_MESSAGE_C/.test(type)) speak(delta);
        else if (type === 'STATE_SNAPSHOT') state = event.snapshot;
        else if (type === 'STATE_DELTA') for (const step of delta as PatchStep[]) patch(state, step);
        else if (type === 'MESSAGES_SNAPSHOT') {
          for (const {id, activityType, content} of event.messages)
            if (activityType === ACTIVITY) activities.snapshot(id, content);
        } else if (event.activityType === ACTIVITY) {
          if (type === 'ACTIVITY_DELTA') activities.delta(messageId, event.patch);
          else activity(messageId, content, event.replace);
        } else if (type === 'TOOL_CALL_RESULT' && !drawnByMiddleware) activities.toolResult(content);
        return finished;
      });
      if (!finished) throw connectionFault('The reply ended before RUN_FINISHED.');
      undrawn.forEach(draw);
      // Models refuse a history with a tool call that has no result.
      for (const {id} of history.unanswered(RENDER_TOOL)) {
        history.record({type: 'TOOL_CALL_RESULT', toolCallId: id, content: '{"status":"rendered"}'} as RunEvent);
      }
      past = history;
      if (failure) throw failure;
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
