import type {IncomingMessage, ServerResponse} from 'node:http';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void> | void;

const LARGEST_BODY = 2 ** 20;

/** Thrown by a handler to answer with a status and a reason. */
export class Refusal extends Error {
  status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The body of a request, which must be a JSON object. */
export async function readJson<T>(request: IncomingMessage): Promise<T> {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) {
    if ((text += chunk).length > LARGEST_BODY) throw new Refusal(413, 'The body is over 1 MB.');
  }
  try {
    const body: unknown = JSON.parse(text);
    if (body instanceof Object) return body as T;
  } catch {
    // Refused below, like any other body that is no object.
  }
  throw new Refusal(400, 'The body is not a JSON object.');
}

/** Answers with server-sent events, one for each value, until the values end or the visitor leaves. */
export async function sendEvents(
  response: ServerResponse,
  values: AsyncIterable<unknown> | Iterable<unknown>,
  name?: string,
): Promise<void> {
  response.writeHead(200, {'content-type': 'text/event-stream', 'cache-control': 'no-store'});
  for await (const value of values) {
    if (response.destroyed) return;
    response.write(`${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(value)}\n\n`);
  }
  response.end();
}
