import type {Store} from '../store/store.ts';
import {listenToElements} from './element-events.ts';
import {FocusKeeper} from './focus-keeper.ts';
import {Placement} from './placement.ts';
import type {RenderedComponent, ViewHost} from './rendered.ts';
import {Scheduler, type SliceHooks} from './scheduler.ts';
import {SurfaceView} from './surface-view.ts';
import type {TreeNode} from './tree.ts';
import type {UsedInstances} from './used-instances.ts';

/** What the view needs from the element. */
export interface RendererHost extends ViewHost {
  /** Whether to draw the surface with this id. */
  shows(surfaceId: string): boolean;
  /** Puts a new surface's node in the shadow root, for a host that does not want them in one list. It may move it. */
  place?(surfaceId: string, container: HTMLElement): void;
  /** The list of surfaces on show may have changed. */
  surfacesChanged(count: number): void;
}

const usedOf = ({view}: RenderedComponent): UsedInstances => (view as SurfaceView).used;

/** Draws a store's surfaces in a shadow root. */
export class Renderer implements SliceHooks {
  readonly scheduler = new Scheduler(this);
  readonly #host: RendererHost;
  readonly #focus: FocusKeeper;
  /** By surface id. */
  readonly #views = new Map<string, SurfaceView>();
  readonly #placement: Placement;
  /** The ids of surfaces that have come, gone or changed as a whole. */
  readonly #changed = new Set<string>();
  #store: Store | undefined;
  #paused = false;
  /** The room in the budget after the last batch. */
  #room = {instances: 0, textBytes: 0};

  constructor(root: ShadowRoot, host: RendererHost) {
    this.#host = host;
    this.#focus = new FocusKeeper(root, {
      resume: () => this.scheduler.wake(),
      used: (instance: TreeNode) => usedOf(instance).use(instance),
      stays: (instance: TreeNode) => usedOf(instance).stays(instance),
      mayReturn: (instance) => usedOf(instance).waiting,
    });
    const container = root.appendChild(document.createElement('div'));
    container.className = 'surfaces';
    this.#placement = new Placement(container, {groupsChildren: true});
    listenToElements(root);
  }

  readonly #onChange = (id: string): void => {
    const view = this.#views.get(id);
    // At once, for the surface may have been deleted to make room in the budget.
    if (view && view.surface !== this.#store?.surfaces.get(id)) view.dispose(false);
    this.#changed.add(id);
    this.scheduler.wake();
  };

  /** Draws this store from now on. While `paused`, what is drawn stays as it is, and the store holds on to none of it. */
  show(store: Store, paused: boolean): void {
    const same = store === this.#store;
    if (same && paused === this.#paused) return;
    this.#store?.listeners.delete(this.#onChange);
    for (const view of this.#views.values()) {
      if (!same) this.#remove(view);
      else if (paused) view.pause();
    }
    this.#store = store;
    this.#paused = paused;
    if (paused) return;
    store.listeners.add(this.#onChange);
    this.refresh();
  }

  /** Draws one surface again, or all, because a setting of the page has changed. */
  refresh(surfaceId?: string): void {
    const all = (): string[] => ['', ...this.#views.keys(), ...(this.#store?.surfaces.keys() ?? [])];
    for (const id of new Set(surfaceId === undefined ? all() : [surfaceId])) {
      this.#onChange(id);
      if (!this.#paused) this.#views.get(id)?.refresh();
    }
  }

  beforeSlice(): boolean {
    if (this.#paused || !this.#focus.beforeDrawing()) return false;
    if (this.#changed.size && this.#store) this.#listSurfaces(this.#store);
    return true;
  }

  afterSlice(done: boolean): void {
    this.#focus.afterDrawing(done);
    const budget = this.#store?.budget;
    if (!done || !budget) return;
    budget.refill();
    const before = this.#room;
    this.#room = {instances: budget.room('instances'), textBytes: budget.room('textBytes')};
    if (this.#room.instances <= before.instances && this.#room.textBytes <= before.textBytes) return;
    for (const view of this.#views.values()) if (view.budget.refused.size) view.retry();
  }

  #remove(view: SurfaceView): void {
    this.#views.delete(view.surface.id);
    this.#placement.remove(view.container);
    view.dispose(true);
  }

  #listSurfaces(store: Store): void {
    const host = this.#host;
    const added = new Set<SurfaceView>();
    const changed = [...this.#changed];
    this.#changed.clear();
    for (const id of changed) {
      const surface = store.surfaces.get(id);
      const shown = surface?.creation && host.shows(id);
      const old = this.#views.get(id);
      if (old && (old.disposed || !shown)) this.#remove(old);
      if (!shown) continue;
      const view = this.#views.get(id) ?? new SurfaceView(surface, host, this.scheduler, this.#focus);
      if (view !== old) added.add(view);
      this.#views.set(id, view);
      view.invalidate();
    }
    if (host.place) for (const {surface, container} of added) host.place(surface.id, container);
    else if (added.size) this.#placeInOrder(store, added);
    host.surfacesChanged(this.#views.size);
  }

  /** Surfaces stand in the order of their creation. */
  #placeInOrder({surfaces}: Store, added: Set<SurfaceView>): void {
    const views = [...surfaces.keys()].flatMap((id) => this.#views.get(id) ?? []);
    const first = views.find((view) => !added.has(view))?.container;
    const lastOld = views.findLastIndex((view) => !added.has(view));
    views.forEach((view, index) => {
      if (!added.has(view)) return;
      const previous = views[index - 1]?.container;
      if (index > lastOld) this.#placement.append(view.container, previous, index);
      else this.#placement.insert(view.container, previous, first);
    });
    this.#placement.finish();
  }
}
