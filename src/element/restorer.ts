import {messageOf, quote} from '../protocol/errors.ts';
import {sameJson} from '../protocol/json.ts';
import {nextTask} from '../protocol/next-task.ts';
import {Session} from '../session.ts';
import {snapshot} from '../store/snapshot.ts';
import type {Surface} from '../store/surface.ts';
import type {Thread} from '../transport/thread.ts';
import type {SavedConversation, SavedSurface} from './saved.ts';

export interface RestorerHost {
  /** Forgets all that was said but for the `kept` surfaces, and goes on with this thread. */
  startOver(thread: Thread, kept: Set<string>): void;
  /** Drops the errors that `work` gives rise to. They were told when they first arose. */
  muted(work: () => void): void;
  restored(saved: SavedConversation): void;
}

export interface RestoreOptions {
  /** Throws to refuse it. */
  check?(saved: SavedConversation): void;
  /** It is a later state of the present conversation, so what the visitor has in hand stays. */
  inPlace?: boolean;
}

/** Milliseconds of work after which the page gets a turn. */
const SLICE = 12;

/** Puts saved conversations into a session, one at a time, and each whole or not at all. */
export class Restorer {
  /** Present while there is one to read. It never rejects. */
  pending: Promise<unknown> | undefined;
  /** Whether the surfaces that are coming are those of a saved conversation. */
  loading = false;
  readonly #session: Session;
  readonly #host: RestorerHost;
  #cancellation = new AbortController();

  constructor(session: Session, host: RestorerHost) {
    this.#session = session;
    this.#host = host;
  }

  /** `read` throws to refuse it. Resolves to false, and reports why, if it is refused; to undefined if it is cancelled. */
  restore(read: () => SavedConversation, inPlace = false): Promise<boolean | undefined> {
    const run = () => this.#run(read, inPlace);
    const pending = (this.pending?.then(run) ?? run()).finally(() => {
      if (this.pending === pending) this.pending = undefined;
    });
    this.pending = pending;
    return pending;
  }

  cancel(): void {
    this.#cancellation.abort();
    this.#cancellation = new AbortController();
    this.loading = false;
  }

  /** No step waits unless it is long, so that a small conversation is there at once. */
  async #run(read: () => SavedConversation, inPlace: boolean): Promise<boolean | undefined> {
    const host = this.#host;
    const {store} = this.#session;
    let {signal} = this.#cancellation;
    try {
      const saved = read();
      const kept = new Set<string>();
      const changed: SavedSurface[] = [];
      for (const {id, messages} of saved.surfaces) {
        const present = inPlace ? store.surfaces.get(id) : undefined;
        const same = present?.creation && sameJson(snapshot(present), messages);
        if (same || (present && holdsSecret(present))) kept.add(id);
        if (!same) changed.push({id, messages});
      }
      const checking = checkSurfaces(this.#session, changed, signal);
      if (checking) await checking;
      signal.throwIfAborted();
      host.startOver(saved.thread, kept);
      // A surface that is kept and has changed takes its messages as a replay.
      store.resume();
      // Starting over cancels what is under way, which is not meant for this one.
      signal = this.#cancellation.signal;
      this.loading = true;
      const loading = inSlices(changed, signal, ({messages}) => host.muted(() => store.apply(messages)));
      if (loading) await loading;
      host.muted(() => store.endTurn());
      store.resume();
      if (loading) await nextTask();
      signal.throwIfAborted();
      this.loading = false;
      host.restored(saved);
      return true;
    } catch (thrown) {
      if (signal.aborted) return undefined;
      const message = `The saved conversation cannot be restored. ${messageOf(thrown)}`;
      store.report({code: 'STORAGE_FAILED', message}, false);
      return false;
    }
  }
}

/** An obscured value is never saved, so it would be lost with its surface. */
const holdsSecret = ({data}: Surface): boolean => !sameJson(data.readSecret([]), data.read([]));

/** Works through a list, and gives the page a turn now and then. It gives a promise only if it had to. */
function inSlices<Item>(items: Item[], signal: AbortSignal, work: (item: Item) => void): Promise<void> | void {
  const deadline = performance.now() + SLICE;
  for (const [index, item] of items.entries()) {
    if (performance.now() > deadline) return nextTask().then(() => inSlices(items.slice(index), signal, work));
    signal.throwIfAborted();
    work(item);
  }
}

/** Tries the surfaces in a session like this one, and fails with the cause if anything of theirs would be lost. */
function checkSurfaces(like: Session, surfaces: SavedSurface[], signal: AbortSignal): Promise<void> | void {
  let loss: string | undefined;
  const {store} = new Session({
    limits: like.limits,
    catalogIds: like.store.aliases,
    onError({code, message, harmless}) {
      // A catalog may be defined later, and its surfaces then draw.
      if (!harmless && code !== 'CATALOG_NOT_FOUND') loss ??= message;
    },
  });
  return inSlices(surfaces, signal, ({id, messages}) => {
    store.apply(messages);
    if (!store.surfaces.get(id)?.creation) loss ??= 'Its messages do not create it.';
    if (loss) throw new Error(`The surface ${quote(id)} is damaged. ${loss}`);
  });
}
