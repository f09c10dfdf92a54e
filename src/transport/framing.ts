// What can be told about a piece of text without parsing it.
import {ANY_OPERATION} from '../protocol/envelope.ts';

const OPENING = new RegExp(`^[[{][\\s{]*"(version|messages|${ANY_OPERATION})"`);
const MENTION = new RegExp(`"(${ANY_OPERATION})"\\s*:|<a2ui`);
const SIGNAL = 'p[io]ng|keep.?alive|heartbeat|connected';
const SIGNAL_NAME = new RegExp(`^(${SIGNAL}|open|done|end|close)$`, 'i');
const SIGNAL_DATA = new RegExp(`^(\\{\\}$|"?(${SIGNAL})"?$|\\{("(type|event)": ?)?"(${SIGNAL})")`, 'i');

/** The event with which many model servers end a turn. */
export const DONE = '[DONE]';

export const opensMessage = (text: string): boolean => OPENING.test(text);

export const mentionsMessage = (text: string): boolean => MENTION.test(text);

export const isWholeMessage = (text: string): boolean =>
  text === DONE || (opensMessage(text) && /[}\]]$/.test(text.trimEnd().slice(-1)));

/** Whether an event only tells of the connection. In a run of model text, "ping" is a token like any other. */
export const isSignal = (name: string, data: string, betweenMessages: boolean): boolean =>
  data !== DONE && (SIGNAL_NAME.test(name) || (betweenMessages && SIGNAL_DATA.test(data))) && !mentionsMessage(data);
