import {button, column, field, surface, text} from '../support/messages.js';
import {until} from '../support/until.js';

/** A surface that shows its own id, or other words. */
export const note = (id, words = id) => surface([text('root', words)], {}, 'v0.9', id);

/** A surface with a field bound to `/name` and a button that sends it. */
export const form = (id = 'main') =>
  surface(
    [
      column('root', ['name', 'save']),
      field('name', 'Name', '/name'),
      ...button('save', 'Save', {name: {path: '/name'}}),
    ],
    {name: ''},
    'v0.9',
    id,
  );

/** A port to give as `source`. The test is the agent at its other end. */
export function agentPort() {
  const {port1, port2} = new MessageChannel();
  const heard = [];
  port2.onmessage = ({data}) => heard.push(data);
  return {source: port1, heard, say: (input) => port2.postMessage(input)};
}

/** A `fetch` that notes its requests. It leaves each GET open for the test to write to, and accepts each POST. */
export function agentFetch() {
  const requests = [];
  async function fetch(url, {method = 'GET', body, signal} = {}) {
    const request = {path: new URL(url, location).pathname, method, body: body && JSON.parse(body), signal};
    requests.push(request);
    if (method === 'POST') return new Response(null, {status: 204});
    const stream = new ReadableStream({
      start(controller) {
        request.say = (messages) => controller.enqueue(new TextEncoder().encode(`${JSON.stringify(messages)}\n`));
        request.close = () => controller.close();
      },
    });
    return new Response(stream, {headers: {'content-type': 'application/jsonl'}});
  }
  return {fetch, requests};
}

/**
 * A `fetch` with the test as an AG-UI agent. `next()` gives the next run, to which the test writes. While `down` is
 * set, requests fail as they do with no network.
 */
export function agentRuns() {
  const agent = {runs: [], down: false};
  let taken = 0;
  let ids = 0;
  agent.fetch = async (url, {body, signal}) => {
    if (agent.down) throw new TypeError('Failed to fetch');
    let stream;
    const response = new Response(new ReadableStream({start: (controller) => void (stream = controller)}), {
      headers: {'content-type': 'text/event-stream'},
    });
    const run = {
      input: JSON.parse(body),
      signal,
      emit(...events) {
        for (const event of events) stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`));
        return run;
      },
      say: (delta, messageId = `text-${taken}`) => run.emit({type: 'TEXT_MESSAGE_CHUNK', messageId, delta}),
      show: (a2ui_operations) =>
        run.emit({
          type: 'ACTIVITY_SNAPSHOT',
          messageId: `ui-${ids++}`,
          activityType: 'a2ui-surface',
          content: {a2ui_operations},
        }),
      cut: () => stream.close(),
      finish: (more) => run.emit({type: 'RUN_FINISHED', ...more}).cut(),
      ask: (...interrupts) => run.finish({outcome: {type: 'interrupt', interrupts}}),
    };
    agent.runs.push(run.emit({type: 'RUN_STARTED'}));
    return response;
  };
  agent.next = async () => {
    await until(() => agent.runs.length > taken);
    return agent.runs[taken++];
  };
  return agent;
}
