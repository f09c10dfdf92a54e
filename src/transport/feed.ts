import type {Channel, Receiver} from './connection.js';
import {mentionsMessage, opensMessage} from './framing.js';
import {Journal} from './journal.js';
import type {ServerEvent} from './read.js';

const DONE = '[DONE]';
const SIGNAL_NAME = /^(ping|pong|keep.?alive|heartbeat|open|connected|done|end|close)$/i;
const SIGNAL_DATA =
  /^\s*(\{\s*\}|(\{\s*"(type|event)":\s*)?"?(ping|pong|keep.?alive|heartbeat|connected)\b("[^{]*\}|")?)?\s*$/i;

/** Carries the events or the text of one source to the receiver, across reconnections. */
export class Feed {
  /** The id of the last event that had one. */
  lastId = '';
  /** How many pieces of input were applied, not counting replays and keep-alives. */
  applied = 0;
  readonly #receiver: Receiver;
  readonly #journal: Journal;
  #channel?: Channel;
  /** False in a run of model text, where an event that says "ping" is a token like any other. */
  #betweenMessages = true;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
    this.#journal = new Journal(
      (text) => (text === DONE ? this.end() : this.push(text)),
      () => (this.#channel = undefined),
    );
  }

  /** Applies input that cannot be a replay. */
  push(input: unknown): void {
    this.applied++;
    (this.#channel ??= this.#receiver.channel()).push(input);
  }

  text(piece: string): void {
    this.#journal.text(piece);
  }

  /** Takes an SSE event or the text of a socket's frame: a whole message, or the next piece of text. */
  event({data, id, event = ''}: ServerEvent): void {
    const resumable = Boolean(this.lastId);
    this.lastId = id ?? this.lastId;
    if (SIGNAL_NAME.test(event) && data !== DONE && !mentionsMessage(data)) return;
    if (!data || (this.#betweenMessages && data.length < 200 && data.trim() && SIGNAL_DATA.test(data))) return;
    const opens = opensMessage(data);
    const whole = opens && /[}\]]/.test(data.trimEnd().slice(-1));
    // A message gets a line of its own, so that a broken one cannot take the next with it.
    if (opens && !this.#betweenMessages) this.#channel?.push('\n');
    this.#betweenMessages = whole || data === DONE;
    this.#journal.event(whole ? `${data}\n` : data, id, resumable);
  }

  /** The source has reconnected, and may start over. */
  restart(): void {
    this.#journal.rewind();
    this.#receiver.resumed();
  }

  /** The turn is over. */
  end(): void {
    this.#journal.text('', true);
    this.#channel?.end();
    this.#channel = undefined;
    this.#receiver.endTurn();
  }
}
