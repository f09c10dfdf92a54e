import type {Limits} from '../../protocol/limits.ts';

/** What a statement may expand to for each of its characters, whatever other statements have used. */
const OWN_SHARE = 64;
/** Each draft repeats all of its text, so the next waits until that has grown by one part in this many. */
const DRAFT_STEP = 128;

/**
 * Keeps the work of a turn linear in its length. Three things could make it grow faster: variables that paste one
 * another, statements that are compiled again as names get defined, and drafts of an unfinished statement.
 */
export class WorkBudget {
  readonly #limits: Limits;
  /** Characters of expansion, beyond their own shares, that the turn's statements have between them. */
  #shared: number;
  #revisions = 200_000;
  #drafts = 500_000;
  #draftedLength = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
    this.#shared = 2 * limits.messageBytes;
  }

  /** Counts a finished statement. */
  earn(length: number): void {
    this.#shared += length;
    this.#revisions += length;
    this.#drafts += length;
    this.#draftedLength = 0;
  }

  maxSize(length: number): number {
    return Math.min(this.#limits.messageBytes, OWN_SHARE * length + this.#shared / 2);
  }

  spend(size: number, length: number): void {
    this.#shared = Math.max(0, this.#shared - Math.max(0, size - OWN_SHARE * length));
  }

  /** While this is false, statements that need compiling again wait; the end of their block does them all. */
  get mayRevise(): boolean {
    return this.#revisions > 0;
  }

  spendOnRevision(size: number): void {
    this.#revisions -= size / 8;
  }

  /** Whether to draw the unfinished statement, now that it is this long. */
  mayDraft(length: number): boolean {
    if (length - this.#draftedLength <= length / DRAFT_STEP || this.#drafts + length <= 0) return false;
    this.#draftedLength = length;
    return true;
  }

  /** `pasted` is how much larger than its own text the draft came out. */
  spendOnDraft(steps: number, pasted: number): void {
    this.#drafts -= 128 + 8 * steps + Math.max(0, pasted) / 16;
  }
}
