// The requests of A2A 0.3 and 1.0, over JSON-RPC and over HTTP+JSON.
import type {RendererMessage} from '../../protocol/messages.ts';
import type {ConnectionOptions} from '../connection.ts';
import {post} from '../http.ts';
import {uuid} from '../uuid.ts';
import {ALL_EXTENSIONS, type Agent} from './card.ts';

const METHODS = {
  send: {modern: 'SendMessage', old: 'message/send', path: 'message:send'},
  stream: {modern: 'SendStreamingMessage', old: 'message/stream', path: 'message:stream'},
  subscribe: {modern: 'SubscribeToTask', old: 'tasks/resubscribe', path: 'tasks/{id}:subscribe'},
  get: {modern: 'GetTask', old: 'tasks/get', path: 'tasks/{id}'},
  cancel: {modern: 'CancelTask', old: 'tasks/cancel', path: 'tasks/{id}:cancel'},
};

export type Method = keyof typeof METHODS;

export interface Params {
  id?: string;
  message?: object;
  configuration?: object;
}

function partOf({modern, rest}: Agent, content: string | RendererMessage, mimeType: string): object {
  if (typeof content === 'string') return modern || rest ? {text: content} : {kind: 'text', text: content};
  if (modern) return {data: [content], mediaType: mimeType, metadata: {mimeType}};
  return rest ? {data: {data: content}} : {kind: 'data', data: content, metadata: {mimeType}};
}

/** `members` are those that every version spells alike. */
export function messageParams(
  agent: Agent,
  members: object,
  contents: (string | RendererMessage)[],
  mimeType: string,
): Params {
  const parts = contents.map((content) => partOf(agent, content, mimeType));
  const common = {messageId: uuid(), ...members};
  if (agent.modern) return {message: {...common, role: 'ROLE_USER', parts}};
  const spelling = agent.rest ? {role: 'ROLE_USER', content: parts} : {kind: 'message', role: 'user', parts};
  return {message: {...common, ...spelling}, configuration: {blocking: true}};
}

export async function request(
  options: ConnectionOptions,
  agent: Agent,
  method: Method,
  params: Params,
  signal: AbortSignal,
): Promise<Response> {
  const {modern, tenant} = agent;
  const names = METHODS[method];
  const extensions = (agent.extensions.length ? agent.extensions : ALL_EXTENSIONS).join();
  const headers: Record<string, string> = modern
    ? {'a2a-version': '1.0', 'a2a-extensions': extensions}
    : {'x-a2a-extensions': extensions};
  // The page's `fetch` adds credentials, which are for the origin of `src` alone.
  const send: typeof fetch = agent.trusted ? options.fetch : (url, init) => fetch(url, {...init, credentials: 'omit'});
  if (!agent.rest) {
    const body = {jsonrpc: '2.0', id: uuid(), method: modern ? names.modern : names.old, params: {tenant, ...params}};
    return post(send, agent.url, body, signal, headers);
  }
  const url = new URL(agent.url);
  const prefix = modern ? tenant && encodeURIComponent(tenant) : 'v1';
  const path = names.path.replace('{id}', encodeURIComponent(params.id ?? ''));
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${prefix ? `${prefix}/` : ''}${path}`;
  return method === 'get' ? send(url.href, {headers, signal}) : post(send, url.href, params, signal, headers);
}
