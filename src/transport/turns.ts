import {overLimit, toError} from '../protocol/errors.js';
import {parseJson} from '../protocol/json.js';
import type {ConnectionOptions, Receiver} from './connection.js';
import {checkStatus, checkStream, connectionFault, inTime, isEventStream, scoped} from './http.js';
import {drainBody, END_OF_EVENT, eventParser} from './read.js';

/** How long an agent may be silent during a turn, in milliseconds. */
const SILENCE = 300_000;

/** How long a reply may stay open after the agent has ended its turn. It may hold a further run. */
const LINGER = 1000;

/** Takes the text of one turn. */
export type Speak = (text: unknown) => void;

export type Turn = (signal: AbortSignal, speak: Speak) => Promise<void>;

/** Gives a function that runs turns one at a time, in the order they were asked for. */
export function turnQueue(
  options: ConnectionOptions,
  receiver: Receiver,
): (signal: AbortSignal, turn: Turn) => Promise<void> {
  let last: Promise<unknown> | undefined;
  const run = async (signal: AbortSignal, turn: Turn) => {
    const channel = options.format ? receiver.channel() : undefined;
    receiver.status('connecting');
    try {
      if (!options.src) throw connectionFault('Set "src" to the URL of the agent.');
      await turn(
        signal,
        (text) => text && typeof text === 'string' && (channel ? channel.push(text) : receiver.prose(text)),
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
    const next = () => scoped(signal, (own) => run(own, turn));
    return (last = last ? last.then(next, next) : next()) as Promise<void>;
  };
}

/**
 * Hands on each JSON value of a reply: the events of a stream, or else its one document. `take` tells whether the agent
 * has ended its turn by now.
 */
export async function readValues<T>(
  request: Promise<Response>,
  signal: AbortSignal,
  receiver: Receiver,
  take: (value: T) => boolean,
): Promise<void> {
  const response = await inTime(request, signal, SILENCE);
  // The body of an error may name its cause.
  if (response.ok) {
    checkStream(response);
    receiver.status('open');
  }
  let endedAt = 0;
  let taking = false;
  const takeText = (text: string) => {
    const value = parseJson(text);
    taking = true;
    if (value instanceof Object) endedAt = take(value as T) ? Date.now() : 0;
    else if (response.ok && text[0] === '{') throw connectionFault('The agent sent broken JSON.');
    taking = false;
  };
  const parse = isEventStream(response) && eventParser(receiver, ({data}) => takeText(data));
  let text = '';
  const collect = (piece: string) => {
    if ((text += piece).length > receiver.limits.messageBytes)
      throw overLimit('messageBytes', receiver.limits, 'The reply');
  };
  const patience = () => (endedAt ? endedAt + LINGER - Date.now() : SILENCE);
  await drainBody(response, signal, parse || collect, patience).catch((thrown) => {
    // Once the turn has ended, it is no fault if the reply breaks or just stays open.
    if (!endedAt || taking || signal.aborted) throw thrown;
  });
  if (parse) parse(END_OF_EVENT);
  else takeText(text);
  checkStatus(response);
}
