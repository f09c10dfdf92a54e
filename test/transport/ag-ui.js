// AG-UI's events, and the makers' middleware around a scripted agent.
import {A2UIMiddleware} from '@ag-ui/a2ui-middleware';
import {AbstractAgent} from '@ag-ui/client';
import {EventEncoder} from '@ag-ui/encoder';
import {from} from 'rxjs';
import {serve} from '../support/pages.js';
import {begin, components, manualPage, visit} from './support.js';

export const say = (messageId, words) => [
  {type: 'TEXT_MESSAGE_START', messageId, role: 'assistant'},
  ...words.split(/(?= )/).map((delta) => ({type: 'TEXT_MESSAGE_CONTENT', messageId, delta})),
  {type: 'TEXT_MESSAGE_END', messageId},
];
export const call = (toolCallId, toolCallName, args) => [
  {type: 'TOOL_CALL_START', toolCallId, toolCallName},
  ...JSON.stringify(args)
    .match(/.{1,20}/g)
    .map((delta) => ({type: 'TOOL_CALL_ARGS', toolCallId, delta})),
  {type: 'TOOL_CALL_END', toolCallId},
];
export const result = (toolCallId, value) => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `r-${toolCallId}`,
  toolCallId,
  content: JSON.stringify(value),
});
export const render = (id, list = components) =>
  call(id, 'render_a2ui', {surfaceId: 'main', components: list, data: {note: 'Hello', name: ''}});
export const activity = (content, more) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'a',
  activityType: 'a2ui-surface',
  content,
  ...more,
});
export const FINISHED = {type: 'RUN_FINISHED'};

/** Runs a scripted agent behind the makers' middleware. `turn` yields the events inside the run. */
export const behindMiddleware = (turn) => (request, response, body) => {
  const agent = new (class extends AbstractAgent {
    run(input) {
      const {threadId, runId} = input;
      async function* run() {
        yield {type: 'RUN_STARTED', threadId, runId};
        for await (const event of turn(input)) {
          yield event;
          if (event.type === 'RUN_ERROR') return;
        }
        yield {...FINISHED, threadId, runId};
      }
      return from(run());
    }
  })();
  const encoder = new EventEncoder();
  begin(response, encoder.getContentType());
  new A2UIMiddleware()
    .run(body, agent)
    .subscribe({next: (event) => response.write(encoder.encode(event)), complete: () => response.end()});
};

export const start = async (t, agent) => visit(t, await serve(t, {...manualPage('AG-UI'), '/agent': agent}));
