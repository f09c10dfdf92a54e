// The reply to a POST, which may be A2UI, a model's text, or a mere acknowledgement.
import {parseJson} from '../../protocol/json.ts';
import {abandon} from '../adapter.ts';
import type {Channel, Receiver} from '../connection.ts';
import {SignalFilter, type ServerEvent} from '../events.ts';
import {DONE, isWholeMessage, mentionsMessage, opensMessage} from '../framing.ts';
import {isReadable, typeOf, wrongType} from '../http.ts';
import {bodyOf, read} from '../read.ts';
import {TurnFault} from '../turn.ts';

/** Enough of the text before a piece to find a key that was cut in two. */
const OVERLAP = 32;

/** What web frameworks write for a bare status. */
const ACKNOWLEDGEMENT = /^\s*(?:ok|created|accepted|true)\s*$/i;

/** How JSON begins, and how a first word does, which may be all of an acknowledgement. */
const UNDECIDED = /^\s*(?:[[{]\s*(?:$|["{\]}])|\w{0,8}\s*$)/;

const halfMessage = () => new TurnFault('cut', 'The reply ended inside a message.');

export interface ReplyOptions {
  format?: string;
  /** Whether words with no UI beside them are the agent's prose. */
  expectsProse: boolean;
  messageId: string;
}

/** The start of a body, as text. */
export async function startOf(response: Response, signal: AbortSignal, receiver: Receiver): Promise<string> {
  const {value} = await bodyOf(response, signal, receiver.limits.replyTimeout).next();
  return new TextDecoder().decode(value as Uint8Array<ArrayBuffer> | undefined).slice(0, 4096);
}

/** Some frameworks call any text HTML, so only markup or a redirect shows that a page has come in place of an answer. */
async function isPage(response: Response, signal: AbortSignal, receiver: Receiver): Promise<boolean> {
  if (!typeOf(response).includes('html')) return false;
  const text = await startOf(response, signal, receiver);
  const words = text.replace(/<[^<>]*>/g, '');
  return response.redirected || (words !== text && !ACKNOWLEDGEMENT.test(words));
}

/** The words in a whole reply that holds no A2UI. Of JSON, only a string has any. */
function proseIn(text: string, isJson: boolean): string {
  const value = isJson ? parseJson(text) : undefined;
  if (value !== undefined) return typeof value === 'string' ? value : '';
  return /^\s*[[{]/.test(text) ? '' : text;
}

/** Applies a reply, and tells whether it held anything. */
export async function readReply(
  response: Response,
  signal: AbortSignal,
  receiver: Receiver,
  {format, expectsProse, messageId}: ReplyOptions,
): Promise<boolean> {
  if (!isReadable(response)) {
    if (await isPage(response, signal, receiver)) throw wrongType(response);
    return false;
  }
  const isJson = typeOf(response).includes('json');
  const signals = new SignalFilter();
  const done = new AbortController();
  let channel: Channel | undefined;
  let held = '';
  let tail = '';
  let betweenMessages = true;
  /** The start of the line that has not ended yet. */
  let line = '';

  function open(): void {
    channel = receiver.channel(opensMessage(held) ? 'json' : format, messageId);
    channel.push(held);
  }

  function text(piece: string): void {
    const recent = tail + piece;
    tail = recent.slice(-OVERLAP);
    if (betweenMessages && !mentionsMessage(piece) && parseJson(piece) instanceof Object) return;
    if (piece.trim()) betweenMessages = isWholeMessage(piece);
    if (channel) return channel.push(piece);
    if (held.length <= receiver.limits.messageBytes) held += piece;
    // A server may answer in JSON whatever its model writes.
    if (mentionsMessage(recent) || (expectsProse && !isJson && !UNDECIDED.test(held))) open();
  }

  function textOfLine(piece: string): void {
    line = piece.endsWith('\n') ? '' : (line + piece).slice(0, OVERLAP);
    text(piece);
  }

  function event(event: ServerEvent): void {
    if (event.unfinished && opensMessage(event.data) && !parseJson(event.data)) throw halfMessage();
    if (event.data === DONE) done.abort();
    else if (signals.passes(event)) text(event.data);
  }

  try {
    const body = bodyOf(response, AbortSignal.any([signal, done.signal]), receiver.limits.replyTimeout);
    await read(body, {text: textOfLine, event}, receiver);
    if (opensMessage(line) && !/[}\]]\s*$/.test(tail)) throw halfMessage();
  } catch (thrown) {
    if (!done.signal.aborted) {
      if (channel) abandon(receiver, () => channel?.end());
      throw thrown;
    }
  }
  if (!channel && expectsProse) {
    held = proseIn(held, isJson);
    if (held.trim() && !ACKNOWLEDGEMENT.test(held)) open();
  }
  channel?.end();
  return Boolean(channel);
}
