import {opensMessage} from './framing.ts';

/** How many events or lines are remembered. A replay of later ones is applied as updates. */
const CAPACITY = 100_000;

/** FNV-1a. Passing an earlier result as `seed` extends the text that it stands for. */
export function hash(text: string, seed = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
  return seed;
}

/**
 * Remembers the events or lines of a stream, and holds back those that a replay repeats. Only a run that starts at
 * the stream's first event, or at a known event id, is a replay: any other repetition is news.
 */
export class Journal {
  readonly #hashes: number[] = [];
  readonly #lengths: number[] = [];
  readonly #apply: (text: string) => void;
  readonly #forget: () => void;
  /** Whether the last entry is a line whose end has not come. */
  #open = false;
  /** The entry that a replay should repeat next; -1 when there is no replay. */
  #cursor = -1;
  /** Skipped text since a message last began, needed if the replay differs halfway through that message. */
  #skipped = '';
  /** The start of a line of the replay, still too short to compare. */
  #line = '';

  /** `forget` drops the half-read message, if any, of what was applied. */
  constructor(apply: (text: string) => void, forget: () => void) {
    this.#apply = apply;
    this.#forget = forget;
  }

  /** What follows may repeat the stream. */
  rewind(): void {
    this.#cursor = this.#hashes.length ? 0 : -1;
    this.#skipped = this.#line = '';
  }

  /** `resumable` says that the server was told where to carry on, which may be in the middle of a message. */
  event(data: string, id = '', resumable = false): void {
    const key = hash(data, hash(id));
    if (id && !this.#cursor) this.#cursor = Math.max(0, this.#hashes.indexOf(key));
    if (this.#cursor >= 0) {
      if (this.#hashes[this.#cursor] === key) return this.#skip(data);
      if (resumable && !this.#cursor && !opensMessage(data)) this.#cursor = -1;
      else this.#diverge(data);
    }
    this.#record(key, 0);
    this.#apply(data);
  }

  /** Takes a line or a part of one. `last` says that no more of it will come. */
  text(piece: string, last = false): void {
    // Blank lines keep a connection alive, and a replay has them in other places.
    if (/^\r?\n$/.test(piece) && !(this.#cursor < 0 ? this.#open : this.#line)) {
      return this.#cursor < 0 ? this.#apply(piece) : undefined;
    }
    if (this.#cursor >= 0) {
      piece = this.#line + piece;
      const length = this.#lengths[this.#cursor];
      if (!last && piece.length < length && !piece.endsWith('\n')) return void (this.#line = piece);
      this.#line = '';
      if (!piece) return;
      const known = piece.slice(0, length);
      if (hash(known) === this.#hashes[this.#cursor]) {
        this.#skip(known);
        return this.text(piece.slice(length), last);
      }
      this.#diverge(piece);
    }
    if (!piece) return;
    if (this.#open) this.#record(hash(piece, this.#hashes.pop()), this.#lengths.pop()! + piece.length);
    else this.#record(hash(piece), piece.length);
    this.#open = !piece.endsWith('\n') && this.#hashes.length < CAPACITY;
    this.#apply(piece);
  }

  #record(key: number, length: number): void {
    if (this.#hashes.length === CAPACITY) return;
    this.#hashes.push(key);
    this.#lengths.push(length);
  }

  #skip(text: string): void {
    this.#skipped = opensMessage(text) ? text : this.#skipped + text;
    // A full journal ends before the stream did, so its end is passed as a difference.
    if (++this.#cursor < this.#hashes.length || this.#cursor === CAPACITY) return;
    this.#cursor = -1;
    this.#skipped = '';
  }

  #diverge(text: string): void {
    if (this.#cursor) this.#hashes.length = this.#lengths.length = this.#cursor;
    this.#cursor = -1;
    this.#open = false;
    this.#forget();
    if (this.#skipped && !opensMessage(text)) this.#apply(this.#skipped);
    this.#skipped = '';
  }
}
