import {member, type Json} from '../protocol/json.ts';
import {ALL_EXTENSIONS, discover, type Agent} from './a2a-card.ts';
import type {ConnectionOptions, Protocol, Receiver} from './connection.ts';
import {mentionsMessage, opensMessage} from './framing.ts';
import {agentFault, connectionFault, post, uuid} from './http.ts';
import {hash} from './journal.ts';
import {isA2uiType, pushUpdates} from './payloads.ts';
import {turnQueue, type Read, type Speak} from './turns.ts';

/** JSON-RPC's "no such method", and A2A's "unsupported operation". */
const CANNOT_STREAM = [-32601, -32004];

interface Part {
  text?: string;
  data?: Json;
  mediaType?: string;
  mimeType?: string;
  metadata?: {mimeType?: string};
}

/** A message, an artifact, a task or an update of one, in either version. */
interface Item {
  kind?: string;
  id?: string;
  messageId?: string;
  artifactId?: string;
  contextId?: string;
  taskId?: string;
  role?: string;
  parts?: Part[];
  status?: {state: string; message?: Item};
  artifact?: Item;
  artifacts?: Item[];
}

interface Reply {
  result?: Item & {task?: Item; message?: Item; statusUpdate?: Item; artifactUpdate?: Item};
  error?: {code: number; message: string};
}

/** A2A 0.3 and 1.0 over JSON-RPC. */
export function a2a(options: ConnectionOptions, receiver: Receiver): Protocol {
  const enqueue = turnQueue(options, receiver);
  /** How often each part has come, by its holder: a whole task repeats what its updates and earlier turns brought. */
  const seen = new Map<string, Record<number, number>>();
  let known: Agent | undefined;
  let contextId: string | undefined;
  /** Set only while a task waits for input; a finished task refuses messages. */
  let taskId: string | undefined;
  /** Replies use the agent's own spelling. */
  let mimeType = 'application/a2ui+json';

  function apply(item: Item, speak: Speak): void {
    const {status} = item;
    contextId = item.contextId || contextId;
    if (status) taskId = /required/i.test(status.state) ? (item.taskId ?? item.id) : undefined;
    const failed = status && /failed|rejected/i.test(status.state);
    const payloads: unknown[] = [];
    let cause = '';
    for (const holder of [item, item.artifact, ...(item.artifacts ?? []), status?.message]) {
      if (!holder?.parts || /user/i.test(holder.role!)) continue;
      const name = `${item.taskId ?? item.id} ${holder.artifactId ?? holder.messageId}`;
      const before = seen.get(name) ?? {};
      // Only a whole task has an `id`.
      const counts = item.id ? {} : before;
      seen.set(name, counts);
      for (const part of holder.parts) {
        // A2A 0.3 has no lists as data, so its SDK wraps them.
        const payload = member(part.data, 'value') ?? part.data ?? part.text;
        const json = JSON.stringify(payload ?? null);
        const key = hash(json);
        counts[key] = (counts[key] ?? 0) + 1;
        if (item.id && counts[key] <= before[key]) continue;
        const type = [part.metadata?.mimeType, part.mediaType, part.mimeType].find(isA2uiType);
        mimeType = type ?? mimeType;
        if (type || (opensMessage(json) && mentionsMessage(json))) payloads.push(payload);
        else if (failed) cause += ` ${part.text ?? ''}`;
        else speak(part.text);
      }
    }
    pushUpdates(receiver, payloads);
    if (failed) throw agentFault(`The agent's task failed.${cause}`);
  }

  async function call(agent: Agent, part: object, signal: AbortSignal, speak: Speak, read: Read): Promise<void> {
    const {modern, streaming} = agent;
    const extensions = (agent.extensions.length ? agent.extensions : ALL_EXTENSIONS).join();
    const metadata = {...receiver.capabilities(agent.inlineCatalogs), ...receiver.dataEcho()};
    const message = {messageId: uuid(), contextId, taskId, parts: [part], metadata};
    const rpc = modern
      ? {method: streaming ? 'SendStreamingMessage' : 'SendMessage', params: {message: {...message, role: 'ROLE_USER'}}}
      : {
          method: streaming ? 'message/stream' : 'message/send',
          params: {message: {...message, kind: 'message', role: 'user'}, configuration: {blocking: true}},
        };
    const headers: Record<string, string> = modern
      ? {'a2a-version': '1.0', 'a2a-extensions': extensions}
      : {'x-a2a-extensions': extensions};
    // The page's `fetch` adds credentials, which are for the origin of `src` alone.
    const send: typeof fetch = agent.trusted
      ? options.fetch
      : (url, init) => fetch(url, {...init, credentials: 'omit'});
    let answered = false;
    let ended = false;
    const request = post(send, agent.url, {jsonrpc: '2.0', id: uuid(), ...rpc}, signal, headers);
    await read<Reply>(request, ({result, error}) => {
      if (error && streaming && !answered && !taskId && CANNOT_STREAM.includes(error.code)) agent.streaming = false;
      else if (error?.code) {
        taskId = undefined;
        throw agentFault(`The agent answered with error ${error.code}: ${error.message}`);
      } else if (result) {
        answered = true;
        const item = result.task ?? result.message ?? result.statusUpdate ?? result.artifactUpdate ?? result;
        apply(item, speak);
        // A stream that takes up a waiting task opens with the whole task as it stood, still waiting.
        if (item.status) ended = (item.id ? /completed|cancel/i : /completed|cancel|input/i).test(item.status.state);
      }
      return ended;
    });
    // A refused method has done nothing, so the message is still delivered only once.
    if (streaming !== agent.streaming) return call(agent, part, signal, speak, read);
    if (!answered) throw connectionFault('The reply holds no A2A result.');
  }

  const turn = (parent: AbortSignal, part: (modern: boolean) => object) =>
    enqueue(parent, async (signal, speak, read) => {
      // The card is kept only once it has worked: it may have been out of reach.
      const agent = known ?? (await discover(options, signal));
      await call(agent, part(agent.modern), signal, speak, read);
      known = agent;
    });

  return {
    open() {},
    twoWay: true,
    send: (message, signal) =>
      turn(signal, (modern) => ({
        ...(modern ? {data: [message], mediaType: mimeType} : {kind: 'data', data: message}),
        metadata: {mimeType},
      })),
    say: (text, signal) => turn(signal, (modern) => (modern ? {text} : {kind: 'text', text})),
  };
}
