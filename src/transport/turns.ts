import {overLimit, toError} from '../protocol/errors.ts';
import {parseJson} from '../protocol/json.ts';
import type {ConnectionOptions, Receiver} from './connection.ts';
import {checkStatus, checkStream, connectionFault, inTime, isEventStream, scoped} from './http.ts';
import {drainBody, END_OF_EVENT, eventParser} from './read.ts';

/** How long an agent may be silent during a turn, in milliseconds. */
const SILENCE = 300_000;

/** How long a reply that stays open after the agent's last word may hold up the next turn. */
const LINGER = 1000;

/** Takes the text of one turn. */
export type Speak = (text: unknown) => void;

/**
 * Hands on each JSON value of a reply: the events of a stream, or else its one document. `take` tells whether the agent
 * has ended its turn by now.
 */
export type Read = <T>(request: Promise<Response>, take: (value: T) => boolean) => Promise<void>;

export type Turn = (signal: AbortSignal, speak: Speak, read: Read) => Promise<void>;

/** Gives a function that runs turns one at a time, in the order they were asked for. */
export function turnQueue(
  options: ConnectionOptions,
  receiver: Receiver,
): (signal: AbortSignal, turn: Turn) => Promise<void> {
  let last: Promise<unknown> | undefined;
  let waiting = 0;
  const run = async (signal: AbortSignal, turn: Turn) => {
    const channel = options.format ? receiver.channel() : undefined;
    receiver.status('connecting');
    try {
      if (!options.src) throw connectionFault('Set "src" to the URL of the agent.');
      await turn(
        signal,
        (text) => text && typeof text === 'string' && (channel ? channel.push(text) : receiver.prose(text)),
        (request, take) => readValues(request, signal, receiver, take, () => waiting > 0),
      );
      channel?.end();
      receiver.endTurn();
      receiver.status('closed');
    } catch (thrown) {
      if (!signal.aborted) receiver.status('failed', toError(thrown, 'CONNECTION_FAILED'));
      throw thrown;
    } finally {
      if (!signal.aborted) receiver.progress(undefined);
    }
  };
  return (signal, turn) => {
    waiting++;
    const next = () => (waiting--, scoped(signal, (own) => run(own, turn)));
    return (last = last ? last.then(next, next) : next()) as Promise<void>;
  };
}

async function readValues<T>(
  request: Promise<Response>,
  signal: AbortSignal,
  receiver: Receiver,
  take: (value: T) => boolean,
  isAwaited: () => boolean,
): Promise<void> {
  const response = await inTime(request, signal, SILENCE);
  // The body of an error may name its cause.
  if (response.ok) {
    checkStream(response);
    receiver.status('open');
  }
  /** When the latest event came, if the turn had ended by then. An event that is at fault leaves this at 0. */
  let endedAt = 0;
  const takeText = (text: string) => {
    const value = parseJson(text);
    let ended = endedAt > 0;
    endedAt = 0;
    if (value instanceof Object) ended = take(value as T);
    else if (response.ok && text[0] === '{') throw connectionFault('The agent sent broken JSON.');
    if (ended) endedAt = Date.now();
  };
  const parse = isEventStream(response) && eventParser(receiver, ({data}) => takeText(data));
  let text = '';
  const collect = (piece: string) => {
    if ((text += piece).length > receiver.limits.messageBytes)
      throw overLimit('messageBytes', receiver.limits, 'The reply');
  };
  // A reply is read to its end, since it may hold a further run, unless the visitor's next turn is waiting.
  const cutShort = await new Promise((resolve, reject) => {
    const timer = setInterval(
      () => endedAt && Date.now() - endedAt > LINGER && isAwaited() && resolve(true),
      LINGER / 4,
    );
    drainBody(response, signal, parse || collect, SILENCE)
      .then(resolve, (thrown) => (endedAt && !signal.aborted ? resolve(true) : reject(thrown)))
      .finally(() => clearInterval(timer));
  });
  if (cutShort) return;
  if (parse) parse(END_OF_EVENT);
  else takeText(text);
  checkStatus(response);
}
