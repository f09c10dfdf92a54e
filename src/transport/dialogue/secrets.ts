// An obscured value goes to the agent once, with its action, and is then taken out of the thread.
import {mapValues, member, parseJson, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Thread} from '../thread.ts';

const MASK = '[hidden]';

/** A shorter value would be found in any text, so it counts only where it stands alone or in quotes. */
const SHORTEST_IN_TEXT = 4;

/** The members of a message, a part or a call that the protocols need as they are. */
const STRUCTURAL = /^(?:id|role|type|state|signature|encryptedValue|toolName|toolCallId)$/;

/** Members under which any name may hold anything. */
const PAYLOAD = /^(?:input|output|data|metadata|inputSchemaInput)$/;

export interface Secrets {
  values: string[];
  /** The visitor's message as the history is to keep it. */
  redactedMessage?: JsonObject;
}

/** The texts that `whole` has and `redacted` lacks. */
export function secretsIn(whole: unknown, redacted: unknown): string[] {
  if (whole === redacted) return [];
  if (typeof whole === 'string') return whole ? [whole] : [];
  if (typeof whole !== 'object' || !whole) return [];
  return Object.entries(whole).flatMap(([key, value]) => secretsIn(value, member(redacted, key)));
}

function maskText(text: string, secret: string): string {
  if (text === secret) return MASK;
  // The text may quote JSON.
  const masked = text.replaceAll(JSON.stringify(secret), `"${MASK}"`);
  if (secret.length < SHORTEST_IN_TEXT) return masked;
  return masked.replaceAll(JSON.stringify(secret).slice(1, -1), MASK).replaceAll(secret, MASK);
}

function mask<Value>(value: Value, secrets: string[], isPayload?: boolean): Value;
function mask(value: Json, secrets: string[], isPayload = false): Json {
  if (typeof value === 'number') return secrets.includes(String(value)) ? MASK : value;
  if (typeof value === 'string') {
    // A tool's arguments are JSON in a string, and must stay valid.
    const json = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
    if (!json) return secrets.reduce(maskText, value);
    const masked = mask(json, secrets, true);
    return sameJson(masked, json) ? value : JSON.stringify(masked);
  }
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) return value.map((item) => mask(item, secrets, isPayload));
  return mapValues(value, (item, key) =>
    !isPayload && STRUCTURAL.test(key) ? item : mask(item, secrets, isPayload || PAYLOAD.test(key)),
  );
}

export const hasMask = (value: Json = null): boolean => JSON.stringify(value).includes(MASK);

/** Also covers what the agent has echoed, as in a tool's arguments or in a snapshot of its messages. */
export function redact(thread: Thread, before: Thread, {values, redactedMessage}: Secrets): Thread {
  if (!values.length) return thread;
  const known = new Set(before.messages);
  const messages = thread.messages.map((message) => {
    if (known.has(message)) return message;
    return message.id === redactedMessage?.id ? redactedMessage : mask(message, values);
  });
  return {...thread, messages, state: mask(thread.state, values, true), interrupts: mask(thread.interrupts, values)};
}
