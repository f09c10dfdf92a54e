import type {SavedConversation} from '../index.ts';
import {merge} from './merge.ts';

export interface PersistenceHost {
  /** Whether a turn runs or a conversation is being restored. */
  readonly busy: boolean;
  save(): SavedConversation;
  /** False, and reported, if it is refused. Undefined if the conversation is cleared meanwhile. */
  restore(saved: SavedConversation): Promise<boolean | undefined>;
  clear(): void;
  report(message: string): void;
  /** `failing` has changed. */
  changed(): void;
}

/** What is stored: a saved conversation, and the mark of the last write of each page that it includes. */
interface Stored extends SavedConversation {
  writes?: string[];
}

/** Milliseconds from a change to its being stored. */
const DELAY = 250;
/** How many of the latest writes a stored conversation names. */
const WRITES_KEPT = 50;

/** Keeps a conversation in Web Storage, in step with the other tabs that show it. */
export class Persistence {
  readonly area: 'localStorage' | 'sessionStorage';
  readonly key: string;
  /** Whether the conversation is not being stored. */
  failing = false;
  readonly #host: PersistenceHost;
  /** What was stored when this page last read or wrote it. */
  #text: string | null = null;
  #writes: string[] = [];
  #lastWrite: string | undefined;
  /** What is stored cannot be read, so it is left alone. */
  #damaged = false;
  #dirty = false;
  #reading = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #listening: AbortController | undefined;

  constructor(area: Persistence['area'], key: string, host: PersistenceHost) {
    this.area = area;
    this.key = key;
    this.#host = host;
  }

  start(): void {
    if (this.#listening) return;
    this.#listening = new AbortController();
    const {signal} = this.#listening;
    addEventListener('storage', ({key}) => (key ?? this.key) === this.key && this.sync(), {signal});
    addEventListener('pagehide', () => this.#flush(), {signal});
    // A phone may close a hidden tab with no further event.
    document.addEventListener('visibilitychange', () => this.sync(), {signal});
    this.sync();
  }

  stop(): void {
    this.#flush();
    this.#listening?.abort();
    this.#listening = undefined;
  }

  /** The conversation has changed. */
  touch(): void {
    if (this.#reading) return;
    this.#dirty = true;
    this.#timer ??= setTimeout(() => this.sync(), DELAY);
  }

  /** Takes what another tab has stored, and stores what has changed here. It waits while a turn runs. */
  sync(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#listening || this.#reading || this.#host.busy) return;
    this.#attempt(() => {
      const text = window[this.area].getItem(this.key);
      if (text !== this.#text) void this.#read(text);
      else this.#write();
    });
  }

  /** The conversation is about to be forgotten, and the empty one must not be stored in its place. */
  beforeReset(): void {
    this.#flush();
    if (!this.#reading) this.#dirty = false;
  }

  /** Stores what there is now, even in the middle of a turn, beside what another tab has stored. */
  #flush(): void {
    if (!this.#dirty || !this.#listening || this.#reading) return;
    this.#attempt(() => {
      const text = window[this.area].getItem(this.key);
      if (text === this.#text) return this.#write();
      const theirs = text === null ? undefined : parse(text);
      this.#store(theirs ? this.#mergedWith(theirs) : this.#host.save(), theirs?.writes);
    });
  }

  /** Deletes what is stored, even if it is damaged. */
  erase(): void {
    this.#attempt(() => {
      window[this.area].removeItem(this.key);
      this.#forget();
    });
  }

  #forget(): void {
    this.#text = null;
    this.#lastWrite = undefined;
    this.#damaged = false;
    this.#dirty = false;
    this.#setFailing(false);
  }

  #write(): void {
    if (!this.#dirty || this.#damaged) return;
    this.#text = this.#store(this.#host.save(), this.#writes);
    this.#dirty = false;
    this.#setFailing(false);
  }

  #store(saved: SavedConversation, earlierWrites: string[] = []): string {
    const write = Math.random().toString(36).slice(2, 10);
    const writes = [...earlierWrites, write].slice(-WRITES_KEPT);
    const text = JSON.stringify({...saved, writes});
    window[this.area].setItem(this.key, text);
    this.#writes = writes;
    this.#lastWrite = write;
    return text;
  }

  /** Whether it was written by a tab that had not yet seen this one's last write, and so lacks it. */
  #lacksOurs({writes = []}: Stored): boolean {
    const isRecent = writes.length < WRITES_KEPT || writes.some((write) => this.#writes.includes(write));
    return this.#lastWrite !== undefined && isRecent && !writes.includes(this.#lastWrite);
  }

  #mergedWith(theirs: Stored): SavedConversation {
    const hasBase = this.#text !== null && !this.#damaged && !this.#lacksOurs(theirs);
    return merge(hasBase ? parse(this.#text!) : undefined, this.#host.save(), theirs);
  }

  async #read(text: string | null): Promise<void> {
    if (text === null) {
      // Another tab has cleared it. What has been said here since is kept.
      const keep = this.#dirty;
      if (!keep) this.#host.clear();
      this.#forget();
      if (keep) this.touch();
      return;
    }
    let restored: boolean | undefined = false;
    this.#reading = true;
    try {
      const theirs = parse(text);
      this.#dirty ||= this.#lacksOurs(theirs);
      restored = await this.#host.restore(this.#dirty ? this.#mergedWith(theirs) : theirs);
      this.#writes = theirs.writes ?? [];
    } catch (thrown) {
      this.#host.report(`The stored conversation cannot be restored, and is left as it is. ${thrown}`);
    }
    this.#reading = false;
    if (restored === undefined) return;
    this.#text = text;
    this.#lastWrite = undefined;
    this.#damaged = !restored;
    this.#setFailing(this.#damaged);
    this.sync();
  }

  /** Storage throws when it is full, and when the visitor or a sandbox has turned it off. */
  #attempt(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      if (!this.failing) this.#host.report(`The conversation cannot be kept in ${this.area}. ${thrown}`);
      this.#setFailing(true);
    }
  }

  #setFailing(failing: boolean): void {
    this.failing = failing;
    this.#host.changed();
  }
}

/** Restoring checks the rest. This is what must hold for it to be merged. */
function parse(text: string): Stored {
  const stored = JSON.parse(text) as Stored | null;
  if (stored?.version !== 1) throw new TypeError('Its "version" is not 1.');
  const lists = [stored.surfaces, stored.transcript ?? [], stored.thread?.messages, stored.writes ?? []];
  if (!lists.every(Array.isArray)) throw new TypeError('One of its lists is missing.');
  return stored;
}
