import {messageOf} from '../../protocol/errors.ts';
import {parseJson} from '../../protocol/json.ts';
import {fail} from '../adapter.ts';
import type {ConnectionOptions, Receiver} from '../connection.ts';
import type {ServerEvent} from '../events.ts';
import {ACCEPT, checkStatus, checkStream, isEventStream, pause, retryAfter, scoped} from '../http.ts';
import {bodyOf, read} from '../read.ts';
import {Feed} from './feed.ts';
import type {Inlet} from './inlet.ts';

/** Waits before a reconnection, in milliseconds. */
const FIRST_WAIT = 500;
const SHORTEST_WAIT = 250;
const LONGEST_BACKOFF = 30_000;
/** A longer wait would overflow the timer, which then fires at once. */
const LONGEST_WAIT = 86_400_000;
/** The page hears of an outage once this many attempts in a row have failed. */
const QUIET_ATTEMPTS = 4;

const isPassing = ({status}: Response): boolean => status >= 500 || status === 408 || status === 429;

/** A header holds bytes, and an id may hold any character. */
const asHeader = (text: string): string =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');

/** Reads `src`, and reconnects until the stream is over. */
export function streamInlet(src: string, options: ConnectionOptions, receiver: Receiver): Inlet {
  const feed = new Feed(receiver);
  /** The stream's `retry:`. */
  let retry: number | undefined;
  /** The last response's `Retry-After`. */
  let leastWait = 0;
  let opened = false;
  let over = false;

  const expectsReconnection = () => Boolean(feed.lastId) || retry !== undefined;

  function takeEvent(event: ServerEvent): void {
    // If a cut event will come again, half of it must not be applied.
    if (event.unfinished && (event.id || expectsReconnection()) && !parseJson(event.data)) return;
    feed.event(event);
  }

  /** Makes one request. It throws if the connection broke, and sets `over` if there is to be no other. */
  async function attempt(signal: AbortSignal): Promise<void> {
    const headers: Record<string, string> = {accept: ACCEPT};
    if (feed.lastId) headers['last-event-id'] = asHeader(feed.lastId);
    const {fetch} = options;
    leastWait = 0;
    const response = await fetch(src, {headers, signal, cache: 'no-store'});
    signal.throwIfAborted();
    leastWait = retryAfter(response);
    if (isPassing(response)) checkStatus(response);
    if (response.status !== 204) {
      try {
        checkStream(response);
      } catch (thrown) {
        over = true;
        return fail(receiver, thrown);
      }
      if (opened) feed.restart(signal);
      opened = true;
      receiver.status('open');
      const setRetry = (milliseconds: number) => {
        retry = milliseconds;
      };
      const text = (piece: string) => feed.text(piece);
      await read(bodyOf(response, signal), {text, event: takeEvent, retry: setRetry}, receiver);
      if (isEventStream(response) && expectsReconnection()) return feed.flush();
    }
    over = true;
    feed.close();
  }

  function backoff(fruitlessAttempts: number): number {
    const base = Math.max(retry ?? FIRST_WAIT, SHORTEST_WAIT);
    const wait = Math.max(base, leastWait, Math.min(base * 2 ** fruitlessAttempts, LONGEST_BACKOFF));
    return Math.min(wait, LONGEST_WAIT) * (1 + Math.random() / 2);
  }

  async function run(signal: AbortSignal): Promise<void> {
    let fruitless = 0;
    let failures = 0;
    while (!signal.aborted) {
      const {applied} = feed;
      const began = Date.now();
      const failure = await scoped(signal, attempt).catch(messageOf);
      if (over || signal.aborted) return;
      const broke = failure !== undefined;
      const healthy = feed.applied > applied || Date.now() - began > LONGEST_BACKOFF;
      failures = broke && !healthy ? failures + 1 : 0;
      if (failures === QUIET_ATTEMPTS) {
        receiver.error({code: 'CONNECTION_FAILED', message: `The stream cannot be reached; still trying. ${failure}`});
      }
      if (healthy || (!broke && retry !== undefined)) fruitless = 0;
      receiver.status('reconnecting');
      await pause(backoff(fruitless), signal);
      fruitless++;
    }
  }

  return {
    get over() {
      return over;
    },
    open(signal) {
      if (over) return;
      receiver.status('connecting');
      void run(signal);
    },
  };
}
