import {fail} from '../adapter.ts';
import type {Receiver} from '../connection.ts';
import {SignalFilter, type ServerEvent} from '../events.ts';
import {DONE} from '../framing.ts';
import {TurnFault} from '../turn.ts';
import {Journal} from './journal.ts';
import {SourceReader} from './reader.ts';

/** A replay that is silent for this many milliseconds has said all that it has to say. */
const REPLAY_PAUSE = 500;

/** Carries the events or the text of one source to the receiver, across reconnections. */
export class Feed {
  /** The id of the last event that had one. */
  lastId = '';
  /** How many pieces of input were applied, not counting replays and keep-alives. */
  applied = 0;
  readonly #receiver: Receiver;
  readonly #reader: SourceReader;
  readonly #journal: Journal;
  readonly #signals = new SignalFilter();
  #framed = false;
  /** Aborts when the connection that replays is gone. */
  #replay?: AbortSignal;
  #pauseTimer?: ReturnType<typeof setTimeout>;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
    this.#reader = new SourceReader(receiver);
    this.#journal = new Journal({
      apply: (text, repeated) => {
        if (repeated) return receiver.muted('all', () => this.#apply(text));
        this.applied++;
        this.#apply(text);
      },
      forget: () => this.#reader.forget(),
    });
  }

  /** Applies input that cannot be a replay. */
  push(input: unknown): void {
    this.applied++;
    this.#reader.push(input);
  }

  text(piece: string): void {
    this.#journal.text(piece);
    if (this.#journal.holding && piece.trim()) this.#awaitPause();
  }

  /** Takes an SSE event or the text of a socket's frame: a whole message, or the next piece of text. */
  event(event: ServerEvent): void {
    const resumable = Boolean(this.lastId);
    this.lastId = event.id ?? this.lastId;
    if (!this.#signals.passes(event)) return;
    this.#framed = true;
    this.#journal.event(event.data, event.id, resumable);
    if (this.#journal.holding) this.#awaitPause();
  }

  /** The source has reconnected, and may start over. */
  restart(signal: AbortSignal): void {
    this.#replay = signal;
    this.#journal.rewind();
    this.#receiver.resumed();
  }

  /** The connection has ended cleanly, though another may follow. */
  flush(): void {
    this.#journal.text('', true);
    this.#journal.catchUp();
  }

  /** Nothing more will come. */
  close(): void {
    this.flush();
    this.#reader.end();
    const {fault, unfinished} = this.#reader;
    if (fault || unfinished) fail(this.#receiver, fault ?? new TurnFault('cut', 'The reply ended before its finish.'));
    else this.#receiver.status('closed');
  }

  #apply(text: string): void {
    if (!this.#framed) this.#reader.push(text);
    else if (text === DONE) this.#reader.end();
    else this.#reader.pushFramed(text);
  }

  #awaitPause(): void {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => {
      if (!this.#replay?.aborted) this.#journal.catchUp();
    }, REPLAY_PAUSE);
  }
}
