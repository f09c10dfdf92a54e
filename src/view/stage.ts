import {Quota} from '../store/quota.ts';
import type {Store} from '../store/store.ts';
import type {Surface} from '../store/surface.ts';
import {listenToElements} from './element-events.ts';
import {FocusKeeper} from './focus-keeper.ts';
import type {Instance} from './instance.ts';
import {Placement} from './placement.ts';
import type {ViewHost} from './rendered.ts';
import {Scheduler, type SliceHooks} from './scheduler.ts';
import {SurfaceView} from './surface-view.ts';

export type {Change} from './rendered.ts';

/** What the view needs from the element. */
export interface StageHost extends ViewHost {
  /** Whether to draw the surface with this id. */
  shows(surfaceId: string): boolean;
  /** The list of surfaces on show may have changed. */
  surfacesChanged(count: number): void;
}

/** Draws a store's surfaces in a shadow root. */
export class Stage implements SliceHooks {
  readonly host: StageHost;
  readonly scheduler = new Scheduler(this);
  readonly focus: FocusKeeper;
  readonly #views = new Map<Surface, SurfaceView>();
  readonly #placement: Placement;
  /** The ids of surfaces that have come, gone or changed as a whole. */
  readonly #changed = new Set<string>();
  #store: Store | undefined;
  #paused = false;
  #quota!: Quota;
  /** The room in the quota after the last batch. */
  #room = [0, 0];

  constructor(root: ShadowRoot, host: StageHost) {
    this.host = host;
    this.focus = new FocusKeeper(root, {
      resume: () => this.scheduler.wake(),
      used: (instance: Instance) => instance.view.memory.use(instance),
      stays: (instance: Instance) => instance.view.memory.stays(instance),
      mayReturn: (instance: Instance) => instance.view.memory.waiting,
    });
    const container = root.appendChild(document.createElement('div'));
    container.className = 'surfaces';
    this.#placement = new Placement(container, {groupsChildren: true});
    listenToElements(container);
  }

  readonly #onChange = (id: string): void => {
    this.#changed.add(id);
    this.scheduler.wake();
  };

  /** Draws this store from now on. While `paused`, what is drawn stays as it is, and the store holds on to none of it. */
  show(store: Store, paused: boolean): void {
    const same = store === this.#store;
    if (same && paused === this.#paused) return;
    this.#store?.listeners.delete(this.#onChange);
    for (const view of this.#views.values()) {
      if (!same) this.#remove(view, true);
      else if (paused) view.pause();
    }
    if (!same) this.#quota = new Quota(store.limits);
    this.#store = store;
    this.#paused = paused;
    if (paused) return;
    store.listeners.add(this.#onChange);
    this.refresh();
  }

  /** Draws everything again, because a setting of the page has changed. */
  refresh(): void {
    for (const view of this.#views.values()) view.refresh();
    this.#onChange('');
  }

  beforeSlice(): boolean {
    if (this.#paused || !this.focus.beforeDrawing()) return false;
    if (this.#changed.size && this.#store) this.#listSurfaces(this.#store);
    return true;
  }

  afterSlice(done: boolean): void {
    this.focus.afterDrawing(done);
    if (!done || !this.#store) return;
    const room = [this.#quota.room('instances'), this.#quota.room('textBytes')];
    if (room[0] > this.#room[0] || room[1] > this.#room[1])
      for (const view of this.#views.values()) if (view.starved.size) view.retry();
    this.#room = room;
  }

  #remove(view: SurfaceView, live: boolean): void {
    this.#views.delete(view.surface);
    this.#placement.remove(view.container);
    view.dispose(live);
  }

  #listSurfaces({surfaces}: Store): void {
    const views = this.#views;
    for (const [surface, view] of views) {
      const live = surfaces.get(surface.id) === surface;
      if (!live || !this.host.shows(surface.id)) this.#remove(view, live);
    }
    let [first, previous, count] = [views.values().next().value?.container, undefined as Element | undefined, 0];
    for (const surface of surfaces.values()) {
      if (!surface.creation || !this.host.shows(surface.id)) continue;
      let view = views.get(surface);
      if (!view) {
        view = new SurfaceView(this, surface, this.#quota);
        if (count === views.size) this.#placement.append(view.container, previous, count);
        else this.#placement.insert(view.container, previous, first);
        views.set(surface, view);
        view.invalidate();
      } else if (this.#changed.has(surface.id)) view.invalidate();
      if (!count++) first = view.container;
      previous = view.container;
    }
    this.#placement.finish();
    this.#changed.clear();
    this.host.surfacesChanged(count);
  }
}
