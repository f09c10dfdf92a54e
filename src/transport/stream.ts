import {toError} from '../protocol/errors.ts';
import {parseJson} from '../protocol/json.ts';
import type {ConnectionOptions, Inlet, Receiver} from './connection.ts';
import {Feed} from './feed.ts';
import {ACCEPT, checkStatus, checkStream, connectionFault, fail, isEventStream, reason, scoped} from './http.ts';
import {drainBody, END_OF_EVENT, eventParser} from './read.ts';

/** Waits before a reconnection, in milliseconds. */
const FIRST_WAIT = 500;
const SHORTEST_WAIT = 250;
const LONGEST_BACKOFF = 30_000;
/** A longer `retry:` would overflow the timer, which then fires at once. */
const LONGEST_WAIT = 86_400_000;
/** The page hears of an outage once this many attempts in a row have failed. */
const QUIET_ATTEMPTS = 4;

/** Reads `src`, and reconnects until the stream is over. */
export function streamInlet(src: string, options: ConnectionOptions, receiver: Receiver): Inlet {
  const feed = new Feed(receiver);
  let retry: number | undefined;
  let opened = false;
  let over = false;

  /** Makes one request. It throws if the connection broke, and sets `over` if there is to be no other. */
  async function attempt(signal: AbortSignal): Promise<void> {
    const headers: Record<string, string> = {accept: ACCEPT};
    // A header holds bytes, and an id may hold any character.
    if (feed.lastId)
      headers['last-event-id'] = Array.from(new TextEncoder().encode(feed.lastId), (byte) =>
        String.fromCharCode(byte),
      ).join('');
    const {fetch} = options;
    const response = await fetch(src, {headers, signal, cache: 'no-store'});
    signal.throwIfAborted();
    if (response.status >= 500) checkStatus(response);
    let resumes = false;
    if (response.status !== 204) {
      try {
        checkStream(response);
      } catch (thrown) {
        over = true;
        return fail(receiver, thrown);
      }
      if (opened) feed.restart();
      opened = true;
      receiver.status('open');
      if (isEventStream(response)) resumes = await readEvents(response, signal);
      else await drainBody(response, signal, (piece) => feed.text(piece));
    }
    if (resumes) return;
    over = true;
    feed.end();
    receiver.status('closed');
  }

  /** Tells whether the server expects a reconnection. */
  async function readEvents(response: Response, signal: AbortSignal): Promise<boolean> {
    const resumes = () => Boolean(feed.lastId) || retry !== undefined;
    let ended = false;
    const parse = eventParser(
      receiver,
      // An unfinished last event may have been cut by a proxy. If it will come again, half of it must not be applied.
      (event) => (ended && (event.id || resumes()) && !parseJson(event.data)) || feed.event(event),
      (milliseconds) => (retry = milliseconds),
    );
    await drainBody(response, signal, parse);
    ended = true;
    parse(END_OF_EVENT);
    return resumes();
  }

  async function run(signal: AbortSignal, fruitless: number, failures: number): Promise<void> {
    const [applied, began] = [feed.applied, Date.now()];
    let broken: {thrown: unknown} | undefined;
    await scoped(signal, attempt).catch((thrown) => (broken = {thrown}));
    if (over || signal.aborted) return;
    const healthy = feed.applied > applied || Date.now() - began > LONGEST_BACKOFF;
    if (healthy || !broken) failures = 0;
    else if (++failures === QUIET_ATTEMPTS) {
      receiver.error(
        toError(connectionFault(`The stream cannot be reached; still trying. ${reason(broken.thrown)}`), ''),
      );
    }
    if (healthy || (!broken && retry !== undefined)) fruitless = 0;
    const base = Math.min(Math.max(retry ?? FIRST_WAIT, SHORTEST_WAIT), LONGEST_WAIT);
    const wait = Math.max(base, Math.min(base * 2 ** fruitless, LONGEST_BACKOFF)) * (1 + Math.random() / 2);
    receiver.status('reconnecting');
    if (signal.aborted) return;
    const timer = setTimeout(() => run(signal, fruitless + 1, failures), wait);
    cancelWait = () => clearTimeout(timer);
  }

  let cancelWait: (() => void) | undefined;
  return {
    get over() {
      return over;
    },
    open(signal) {
      if (over) return;
      signal.addEventListener('abort', () => cancelWait?.());
      receiver.status('connecting');
      run(signal, 0, 0);
    },
  };
}
