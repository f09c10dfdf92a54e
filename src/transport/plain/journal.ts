import {opensMessage} from '../framing.ts';
import {hash} from '../hash.ts';

/** How many events or lines are remembered. A replay of later ones is applied as updates. */
const CAPACITY = 100_000;

/** How much of a replay's text is held back. A longer one is applied as it comes. */
const MOST_HELD = 4 * 2 ** 20;

export interface JournalOutput {
  /** `repeated` text has been applied before, so what it says or gets wrong is no news. */
  apply(text: string, repeated: boolean): void;
  /** Drops the half-read message, if any, of what was applied. */
  forget(): void;
}

/**
 * Remembers the events or lines of a stream, and holds back those that a replay repeats. Only a run that starts at
 * the stream's first event, or at a known event id, is a replay: any other repetition is news. A replay that repeats
 * everything changes nothing. One that differs or stops short is applied whole, so that the page ends at what it says.
 */
export class Journal {
  readonly #hashes: number[] = [];
  readonly #lengths: number[] = [];
  readonly #output: JournalOutput;
  /** Whether the last entry is a line whose end has not come. */
  #open = false;
  /** The entry that a replay should repeat next; -1 when there is no replay. */
  #cursor = -1;
  /** The page is as this many entries have left it. */
  #shown = 0;
  #held: string[] = [];
  #heldSize = 0;
  /** The start of a line of the replay, still too short to compare. */
  #line = '';

  constructor(output: JournalOutput) {
    this.#output = output;
  }

  /** Whether the page is ahead of the replay. */
  get holding(): boolean {
    return this.#held.length > 0;
  }

  /** What follows may repeat the stream. */
  rewind(): void {
    this.#cursor = this.#hashes.length ? 0 : -1;
    this.#line = '';
    this.#release();
  }

  /** Takes the page back to where the replay has come. */
  catchUp(): void {
    if (!this.holding) return;
    this.#shown = this.#cursor;
    this.#output.forget();
    for (const text of this.#release()) this.#output.apply(text, true);
  }

  /** `resumable` says that the server was told where to carry on, which may be in the middle of a message. */
  event(data: string, id = '', resumable = false): void {
    const key = hash(data, hash(id));
    if (id && this.#cursor === 0) this.#cursor = Math.max(0, this.#hashes.indexOf(key));
    if (this.#cursor >= 0) {
      if (this.#hashes[this.#cursor] === key) return this.#repeat(data);
      if (resumable && this.#cursor === 0 && !opensMessage(data)) this.#cursor = -1;
      else this.#diverge(resumable);
    }
    this.#record(key, 0);
    this.#output.apply(data, false);
  }

  /** Takes a line or a part of one. `last` says that no more of it will come. */
  text(piece: string, last = false): void {
    const replaying = this.#cursor >= 0;
    // Blank lines keep a connection alive, and a replay has them in other places.
    if (/^\r?\n$/.test(piece) && !(replaying ? this.#line : this.#open)) {
      if (!replaying) this.#output.apply(piece, false);
    } else if (replaying) this.#compare(this.#line + piece, last);
    else this.#append(piece);
  }

  #compare(line: string, last: boolean): void {
    const length = this.#lengths[this.#cursor];
    const tooShort = !last && line.length < length && !line.endsWith('\n');
    this.#line = tooShort ? line : '';
    if (tooShort || !line) return;
    const known = line.slice(0, length);
    if (hash(known) === this.#hashes[this.#cursor]) {
      this.#repeat(known);
      this.text(line.slice(known.length), last);
    } else {
      this.#diverge(false);
      this.#append(line);
    }
  }

  #append(piece: string): void {
    if (!piece) return;
    if (this.#open) this.#record(hash(piece, this.#hashes.pop()), (this.#lengths.pop() ?? 0) + piece.length);
    else this.#record(hash(piece), piece.length);
    this.#open = !piece.endsWith('\n') && this.#hashes.length < CAPACITY;
    this.#output.apply(piece, false);
  }

  #record(key: number, length: number): void {
    this.#shown = this.#hashes.length + 1;
    if (this.#shown > CAPACITY) return;
    this.#hashes.push(key);
    this.#lengths.push(length);
  }

  #repeat(text: string): void {
    this.#cursor++;
    if (this.#cursor > this.#shown) {
      this.#shown = this.#cursor;
      this.#output.apply(text, true);
    } else if (this.#cursor === this.#shown) this.#release();
    else {
      this.#held.push(text);
      this.#heldSize += text.length;
      if (this.#heldSize > MOST_HELD) this.catchUp();
    }
    // A full journal ends before the stream did, so its end is passed as a difference.
    if (this.#cursor === this.#hashes.length && this.#cursor < CAPACITY) this.#cursor = -1;
  }

  #release(): string[] {
    this.#heldSize = 0;
    return this.#held.splice(0);
  }

  #diverge(resumable: boolean): void {
    if (this.#cursor === 0) this.#output.forget();
    else this.catchUp();
    // A server that carries on from an id has taken nothing back.
    if (this.#cursor > 0 || !resumable) {
      this.#hashes.length = this.#cursor;
      this.#lengths.length = this.#cursor;
    }
    this.#cursor = -1;
    this.#open = false;
  }
}
