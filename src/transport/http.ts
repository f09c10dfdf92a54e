import {TurnFault} from './turn.ts';

export const ACCEPT = 'text/event-stream, application/jsonl, application/json, */*;q=0.1';

export const typeOf = (response: Response): string => response.headers.get('content-type')?.toLowerCase() ?? '';

export const isEventStream = (response: Response): boolean => typeOf(response).includes('event-stream');

/** Static servers often know no type for `.jsonl`, so no type and the type for plain bytes count too. */
export const isReadable = (response: Response): boolean =>
  /^$|json|-stream|text\/(plain|markdown)/.test(typeOf(response));

/** How long the server asks to be left alone, in milliseconds. The header holds seconds or a date. */
export function retryAfter(response: Response): number {
  const header = response.headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : 0;
}

export function checkStatus(response: Response): void {
  if (response.ok) return;
  const seconds = Math.ceil(retryAfter(response) / 1000);
  const advice = seconds ? ` It asks for a wait of ${seconds} s.` : '';
  throw new TurnFault('refused', `The agent answered with HTTP ${response.status}.${advice}`);
}

export const wrongType = (response: Response): TurnFault =>
  new TurnFault('refused', `The content type "${typeOf(response)}" is not SSE, JSON or text. Is it a login page?`);

export function checkStream(response: Response): void {
  checkStatus(response);
  if (!isReadable(response)) throw wrongType(response);
}

/** The other side has said nothing for too long, though the connection may be whole. */
export class Silence extends TurnFault {}

/** Settles as the promise does, unless the signal aborts or `patience` milliseconds pass. */
export async function inTime<T>(
  promise: T | Promise<T>,
  signal: AbortSignal,
  patience: number,
  kind: 'unsent' | 'unanswered' | 'cut' = 'unanswered',
): Promise<T> {
  const {promise: interruption, reject} = Promise.withResolvers<never>();
  const abort = () => reject(signal.reason);
  const giveUp = () => reject(new Silence(kind, `No answer came for ${patience / 1000} s.`));
  // A longer delay would overflow the timer, which then fires at once.
  const timer = setTimeout(giveUp, Math.min(patience, 2 ** 31 - 1));
  signal.addEventListener('abort', abort);
  if (signal.aborted) abort();
  try {
    return await Promise.race([interruption, promise]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

/** Resolves after a time, or as soon as the signal aborts. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  const {promise, resolve} = Promise.withResolvers<void>();
  const end = () => {
    clearTimeout(timer);
    signal.removeEventListener('abort', end);
    resolve();
  };
  const timer = setTimeout(end, signal.aborted ? 0 : milliseconds);
  signal.addEventListener('abort', end);
  return promise;
}

/** Runs a task with a signal of its own, which aborts with the parent and once the task is over. */
export async function scoped<T>(parent: AbortSignal, task: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const scope = new AbortController();
  try {
    return await task(AbortSignal.any([parent, scope.signal]));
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
