import {Fault, toError} from '../protocol/errors.ts';
import type {Receiver} from './connection.ts';

/** How long an agent may take to start its answer, in milliseconds. */
const PATIENCE = 60_000;

export const ACCEPT = 'text/event-stream, application/jsonl, application/json, */*;q=0.1';

export const connectionFault = (message: string): Fault => new Fault('CONNECTION_FAILED', message);

/** The agent was reached, and says that it has failed. */
export const agentFault = (message: string): Fault => new Fault('AGENT_ERROR', message);

export const reason = (thrown: unknown): string => (thrown as Error | undefined)?.message ?? String(thrown);

export function fail(receiver: Receiver, thrown: unknown): void {
  const error = toError(thrown, 'CONNECTION_FAILED');
  receiver.error(error);
  receiver.status('failed', error);
}

/** `crypto.randomUUID` is missing on plain HTTP, and some servers accept no other form of id. */
export const uuid = (): string =>
  'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

const typeOf = (response: Response): string => response.headers.get('content-type')?.toLowerCase() ?? '';

export const isEventStream = (response: Response): boolean => typeOf(response).includes('event-stream');

/** Static servers often know no type for `.jsonl`, so no type and the type for plain bytes count too. */
export const isReadable = (response: Response): boolean =>
  /^$|json|-stream|text\/(plain|markdown)/.test(typeOf(response));

export function checkStatus(response: Response): void {
  if (!response.ok) throw connectionFault(`The agent answered with HTTP ${response.status}.`);
}

export function checkStream(response: Response): void {
  checkStatus(response);
  if (!isReadable(response)) throw connectionFault(`The content type "${typeOf(response)}" is not SSE, JSON or text.`);
}

/** Settles as the promise does, unless the signal aborts or the agent takes too long. */
export function inTime<T>(promise: Promise<T>, signal: AbortSignal, patience = PATIENCE): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  let abort: () => void;
  return new Promise<T>((resolve, reject) => {
    timer = setTimeout(
      () => reject(connectionFault(`The agent did not answer within ${patience / 1000} s.`)),
      patience,
    );
    abort = () => reject(connectionFault('The connection was closed.'));
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    promise.then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  });
}

/** Runs a task with a signal of its own, which aborts with the parent and once the task is over. */
export async function scoped<T>(parent: AbortSignal, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  if (parent.aborted) throw connectionFault('The connection was closed.');
  parent.addEventListener('abort', () => scope.abort(), {signal: scope.signal});
  try {
    return await task(scope.signal);
  } finally {
    scope.abort();
  }
}

/** POSTs JSON, once. */
export function post(
  fetch: typeof globalThis.fetch,
  url: string,
  body: unknown,
  signal: AbortSignal,
  more?: Record<string, string>,
): Promise<Response> {
  const headers = {accept: ACCEPT, 'content-type': 'application/json', ...more};
  return fetch(url, {method: 'POST', headers, body: JSON.stringify(body), signal});
}
