import {parseJson} from '../protocol/json.ts';
import type {Channel, Receiver} from './connection.ts';
import {DONE, isSignal, isWholeMessage, mentionsMessage, opensMessage} from './framing.ts';
import {isEventStream, isReadable} from './http.ts';
import {drainBody, END_OF_EVENT, eventParser} from './read.ts';

/** Enough of the text before a piece to find a key that was cut in two. */
const OVERLAP = 32;

/** An assignment or a call: how a program in another format shows itself when it has no tags. */
const STATEMENT = /\w ?= ?[\w"[{]|\w\(/;

/** Applies the A2UI in the reply to a POST, and tells whether there was any. Acknowledgements are passed over. */
export async function readReply(
  response: Response,
  signal: AbortSignal,
  receiver: Receiver,
  format?: string,
): Promise<boolean> {
  const streamed = isEventStream(response);
  let channel: Channel | undefined;
  let held = '';
  let tail = '';
  let betweenMessages = true;
  const take = (piece: string) => {
    if (betweenMessages && !mentionsMessage(piece) && parseJson(piece) instanceof Object) return;
    if (piece.trim()) betweenMessages = isWholeMessage(piece);
    if (channel) return channel.push(piece);
    if (held.length <= receiver.limits.messageBytes) held += piece;
    // A model's streamed answer may be all prose, and a server may answer in JSON whatever its model writes.
    if (
      mentionsMessage(tail + piece) ||
      (format && !/^\s*[[{]\s*($|["{])/.test(held) && (streamed || STATEMENT.test(tail + piece)))
    )
      (channel = receiver.channel(opensMessage(held) ? 'json' : format)).push(held);
    tail = (tail + piece).slice(-OVERLAP);
  };
  if (streamed) {
    const parse = eventParser(
      receiver,
      ({data, event = ''}) => data === DONE || isSignal(event, data, betweenMessages) || take(data),
    );
    await drainBody(response, signal, parse);
    parse(END_OF_EVENT);
  } else if (isReadable(response)) await drainBody(response, signal, take);
  channel?.end();
  return Boolean(channel);
}
