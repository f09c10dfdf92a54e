import type {Channel, Receiver} from './connection.ts';
import {DONE, isSignal, isWholeMessage, opensMessage} from './framing.ts';
import {Journal} from './journal.ts';
import type {ServerEvent} from './read.ts';

/** Carries the events or the text of one source to the receiver, across reconnections. */
export class Feed {
  /** The id of the last event that had one. */
  lastId = '';
  /** How many pieces of input were applied, not counting replays and keep-alives. */
  applied = 0;
  readonly #receiver: Receiver;
  readonly #journal: Journal;
  #channel?: Channel;
  #betweenMessages = true;
  #framed = false;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
    this.#journal = new Journal(
      (text) => {
        if (this.#framed && text === DONE) return this.end();
        // A message starts a line of its own, so that a broken event cannot take the next with it.
        this.push(this.#framed && this.#channel && opensMessage(text) ? `\n${text}` : text);
      },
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
    if (!data || isSignal(event, data, this.#betweenMessages)) return;
    this.#framed = true;
    this.#betweenMessages = isWholeMessage(data);
    this.#journal.event(data, id, resumable);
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
