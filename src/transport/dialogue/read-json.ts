import {messageOf, overLimit} from '../../protocol/errors.ts';
import {parseJson} from '../../protocol/json.ts';
import type {ServerEvent} from '../events.ts';
import {DONE} from '../framing.ts';
import {checkStatus, checkStream, inTime, post, scoped} from '../http.ts';
import {bodyOf, read} from '../read.ts';
import {agentFault, TurnFault} from '../turn.ts';
import type {Run} from './run.ts';

/** How long a reply may stay open after the agent's last word while something waits for it, in milliseconds. */
const LINGER = 1000;

type Requester = (signal: AbortSignal) => Promise<Response>;

interface JsonReader<Value> {
  /** Tells whether the agent has ended its turn by now. */
  take(value: Value): boolean;
  /** Whether the reply is to be left soon after its last word, though no other message waits. */
  isUrgent(): boolean;
}

/** The request that POSTs a turn's body to `src`. */
export const postToAgent =
  ({options}: Run, body: object): Requester =>
  (signal) =>
    post(options.fetch, options.src ?? '', body, signal, {accept: 'text/event-stream'});

/** Hands on each JSON value of a reply: the events of a stream, or else its one document. */
export function readJson<Value>(run: Run, request: Requester, reader: JsonReader<Value>): Promise<void> {
  const {receiver, delivery} = run;
  const {limits} = receiver;
  const leaving = new AbortController();
  /** When the latest value came, if the turn had ended by then. */
  let endedAt: number | undefined;

  function take(text: string, response: Response): void {
    const value = parseJson(text);
    const isValue = value instanceof Object;
    // Anything else is a keep-alive or the text of an error.
    if (!isValue && !(response.ok && text[0] === '{')) return;
    endedAt = undefined;
    if (!isValue) throw new TurnFault('cut', 'The agent sent broken JSON.');
    try {
      if (reader.take(value as Value)) endedAt = Date.now();
    } catch (thrown) {
      const isMalformed = thrown instanceof TypeError || thrown instanceof RangeError;
      throw isMalformed ? agentFault(`The agent sent a malformed event: ${messageOf(thrown)}`) : thrown;
    }
  }

  function leaveIfLingering(): void {
    if (endedAt === undefined || Date.now() - endedAt < LINGER) return;
    if (delivery.isAwaited() || reader.isUrgent()) leaving.abort();
  }

  return scoped(AbortSignal.any([run.signal, leaving.signal]), async (signal) => {
    const response = await inTime(request(signal), signal, limits.replyTimeout);
    // The body of an error may name its cause, so it is read before its status is.
    if (response.ok) {
      checkStream(response);
      delivery.opened();
    }
    let document = '';
    const text = (piece: string) => {
      document += piece;
      if (document.length > limits.messageBytes) throw overLimit('messageBytes', limits, 'The reply');
    };
    const event = ({data}: ServerEvent) => (data === DONE ? leaving.abort() : take(data, response));
    const timer = setInterval(leaveIfLingering, LINGER / 4);
    try {
      await read(bodyOf(response, signal, limits.replyTimeout), {text, event}, receiver);
    } catch (thrown) {
      run.signal.throwIfAborted();
      if (!leaving.signal.aborted && endedAt === undefined) throw thrown;
    } finally {
      clearInterval(timer);
    }
    if (document) take(document, response);
    checkStatus(response);
  });
}
