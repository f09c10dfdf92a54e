import {nextTask} from '../protocol/next-task.ts';
import {isKeptCard, type Entry} from './entries.ts';
import {EntryView, type EntryContext} from './entry-view.ts';

/** Entries stand in pages of this many. Full pages skip layout, so a token costs the same however long the log is. */
const PAGE_SIZE = 24;
/** Milliseconds of drawing after which the page gets a turn. */
const SLICE = 12;

export interface LogHost extends EntryContext {
  /** False, and reported, if its text would take the browser too long to lay out. */
  admits(entry: Entry): boolean;
  /** A card's place is there, or its state has changed. */
  cardDrawn(surfaceId: string): void;
  /** Resolves once all that the entries have asked for so far is loaded and drawn. */
  caughtUp(): Promise<unknown>;
}

/** Draws a transcript's entries: the changed ones in one batch, and many in slices, the latest first. */
export class Log {
  /** Present while there are entries to draw. */
  pending: Promise<void> | undefined;
  readonly #container: HTMLElement;
  readonly #host: LogHost;
  /** In the order in which they stand. */
  readonly #views = new Map<Entry, EntryView>();
  readonly #dirty = new Set<Entry>();
  /** The entries of `#dirty`, the next to draw last. */
  #queue: Entry[] = [];
  #page: HTMLElement | undefined;

  constructor(container: HTMLElement, host: LogHost) {
    this.#container = container;
    this.#host = host;
  }

  /** Undefined until the entry has been drawn. */
  nodeOf(entry: Entry): HTMLElement | undefined {
    const view = this.#views.get(entry);
    return view?.drawn ? view.node : undefined;
  }

  /** Shows just these entries. One that is on show in an earlier copy keeps its nodes, and if it can its place. */
  show(entries: Entry[]): void {
    const earlier = new Map(this.#views.entries().map(([entry, view]) => [keyOf(entry), view]));
    const unused = new Set(this.#views.values());
    const standing = [...unused];
    this.#views.clear();
    let inPlace = true;
    for (const [index, entry] of entries.entries()) {
      const view = earlier.get(keyOf(entry));
      if (view && unused.delete(view)) this.#views.set(entry, view);
      inPlace &&= view !== undefined && view === standing[index];
      if (inPlace) this.invalidate(entry);
      else this.append(entry);
    }
    for (const view of unused) this.#takeOut(view);
  }

  /** Puts an entry last. One that is there already keeps its nodes. */
  append(entry: Entry): void {
    const view = this.#views.get(entry) ?? new EntryView(entry.kind);
    this.#views.delete(entry);
    this.#views.set(entry, view);
    if (!this.#page || this.#page.childElementCount >= PAGE_SIZE) {
      this.#page = this.#container.appendChild(document.createElement('div'));
      this.#page.className = 'chat-page';
      this.#page.previousElementSibling?.previousElementSibling?.classList.add('earlier');
    }
    const from = view.node.parentElement;
    if (from) move(view.node, this.#page);
    else this.#page.append(view.node);
    this.#dropIfEmpty(from);
    this.invalidate(entry);
  }

  remove(entry: Entry): void {
    const view = this.#views.get(entry);
    if (view) this.#takeOut(view);
    this.#views.delete(entry);
  }

  clear(): void {
    this.#views.clear();
    this.#container.replaceChildren();
    this.#page = undefined;
  }

  invalidate(entry: Entry): void {
    if (this.#dirty.has(entry)) return;
    this.#dirty.add(entry);
    this.#queue.push(entry);
    this.pending ??= this.#draw();
  }

  invalidateAll(): void {
    for (const entry of this.#views.keys()) this.invalidate(entry);
  }

  #takeOut({node}: EntryView): void {
    const page = node.parentElement;
    node.remove();
    this.#dropIfEmpty(page);
  }

  #dropIfEmpty(page: HTMLElement | null): void {
    if (page !== this.#page && !page?.firstChild) page?.remove();
  }

  async #draw(): Promise<void> {
    try {
      // The rest of the burst comes first.
      await undefined;
      while (this.#queue.length) {
        const deadline = performance.now() + SLICE;
        for (let count = 0; count < PAGE_SIZE && performance.now() < deadline; count++) this.#drawNext();
        if (!this.#queue.length) break;
        // Otherwise all that waits for Markdown would be drawn at once when it comes.
        await this.#host.caughtUp();
        await nextTask();
      }
    } finally {
      this.pending = undefined;
    }
  }

  #drawNext(): void {
    const entry = this.#queue.pop();
    if (!entry) return;
    this.#dirty.delete(entry);
    const view = this.#views.get(entry);
    if (!view || !this.#host.admits(entry)) return;
    view.update(entry, this.#host);
    if (entry.kind === 'card') this.#host.cardDrawn(entry.surfaceId);
  }
}

/** A card gets a new id when it moves, and its node must follow its surface. */
const keyOf = (entry: Entry): string =>
  isKeptCard(entry) ? `surface ${entry.surfaceId}` : `${entry.kind} ${entry.id}`;

/** Keeps the focus, and where the browser can, also what is playing and how far each part is scrolled. */
function move(node: HTMLElement, parent: HTMLElement): void {
  if (node.isConnected && 'moveBefore' in Element.prototype) return parent.moveBefore(node, null);
  const focused = node.querySelector<HTMLElement>(':focus');
  parent.append(node);
  focused?.focus({preventScroll: true});
}
