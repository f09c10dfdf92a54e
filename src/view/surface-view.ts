import type {Definition} from '../protocol/definition.ts';
import {toError} from '../protocol/errors.ts';
import type {Children} from '../protocol/expression.ts';
import {kebabCase} from '../protocol/names.ts';
import {Evaluation, type Owner} from '../store/evaluation.ts';
import type {Place} from '../store/place.ts';
import type {Scope} from '../store/scope.ts';
import type {Surface} from '../store/surface.ts';
import {NO_TOPICS, resubscribe, type Watcher} from '../store/topic.ts';
import {Banner} from './banner.ts';

import type {ComponentElement} from './component.ts';
import type {FocusKeeper} from './focus-keeper.ts';
import {endBatch} from './host.ts';
import {Instance} from './instance.ts';
import {createMapped, reportIfUnmapped} from './mapped.ts';
import {MediaConsent} from './media-consent.ts';
import {create} from './placement.ts';
import type {ViewHost} from './rendered.ts';
import type {Scheduler, Task} from './scheduler.ts';
import {Slot} from './slot.ts';
import type {TreeNode, TreeSlot, TreeView} from './tree.ts';
import {UsedInstances} from './used-instances.ts';
import {ViewBudget, type Fit} from './view-budget.ts';

const classes = new Map<string, CustomElementConstructor>();
const parts = new Map<string, string>();

const rootChildren = (...ids: string[]): Children => ({kind: 'children', place: 'children', ids});

/** One surface on the page: its root, its banner, and what its instances share. */
export class SurfaceView implements TreeView, Watcher, Task {
  readonly container = create('div', 'surface');
  readonly surface: Surface;
  readonly host: ViewHost;
  readonly scheduler: Scheduler;
  readonly focus: FocusKeeper;
  readonly budget: ViewBudget;
  readonly media = new MediaConsent(this);
  readonly used = new UsedInstances();
  placeholders = 0;
  queued = false;
  disposed = false;
  readonly #root = new Slot(this, undefined, this.container, rootChildren());
  readonly #banner = new Banner(this, this.media);
  /** The elements that must hear of their end, which a deleted surface does not look for. */
  readonly #disposables = new Set<ComponentElement>();
  #topics = NO_TOPICS;
  #settled = false;
  /** Tags that were drawn too early, by what they wait for. */
  #awaited: Map<Promise<unknown>, Set<string>> | undefined;

  constructor(surface: Surface, host: ViewHost, scheduler: Scheduler, focus: FocusKeeper) {
    this.surface = surface;
    this.host = host;
    this.scheduler = scheduler;
    this.focus = focus;
    this.budget = new ViewBudget(surface, {makeRoom: () => this.used.sweep(true), refused: () => this.#watch()});
  }

  get view(): SurfaceView {
    return this;
  }

  invalidate(): void {
    this.scheduler.add(this);
  }

  update(): void {
    const {surface} = this;
    const {drawnRootId} = surface;
    this.#banner.draw();
    // Placeholders are for what may still come.
    if (this.#settled === surface.streaming) this.#settled = this.container.classList.toggle('settled');
    if (drawnRootId !== this.#root.children.ids[0] && surface.ready) {
      this.#root.show(rootChildren(drawnRootId), 'uncounted');
    }
    if (this.budget.refused.size || this.#topics.length !== 1) this.retry();
  }

  /** Lets go of the store until the next `refresh`, and keeps all that is drawn. */
  pause(): void {
    this.used.sweep(true);
    this.walk((instance) => instance.pause());
    this.#topics = resubscribe(this, this.#topics, NO_TOPICS);
    this.budget.suspend(true);
  }

  /** Draws everything again, after a pause or because a setting of the page has changed. */
  refresh(): void {
    if (this.disposed) return;
    this.budget.suspend(false);
    this.#banner.draw(true);
    this.invalidate();
    this.walk((instance) => instance.refresh());
  }

  /** Tries again what was refused. */
  retry(): void {
    this.budget.retry();
    this.#watch();
  }

  endSlice(done: boolean): void {
    this.budget.endSlice(done);
    if (!done || this.disposed) return;
    if (this.used.waiting && (!this.placeholders || !this.surface.streaming)) this.used.sweep(false);
    endBatch(this);
    this.media.draw();
  }

  /** `live` says whether the surface goes on without this view; if not, there is nothing to unsubscribe from. */
  dispose(live: boolean): void {
    if (this.disposed) return;
    this.disposed = true;
    this.budget.suspend(true);
    for (const node of this.#disposables) this.disposeElement(node);
    if (!live) return;
    resubscribe(this, this.#topics, NO_TOPICS);
    this.used.sweep(true);
    this.#root.dispose(false);
  }

  instance(slot: TreeSlot, id: string, scope: Place, fit: Fit): TreeNode {
    return this.used.adopt(slot, id, scope) ?? new Instance(slot, id, scope, fit);
  }

  drop(instance: TreeNode): void {
    this.used.drop(instance);
  }

  forget(instance: TreeNode): void {
    this.budget.refused.delete(instance);
    this.used.forget(instance);
  }

  evaluation(scope: Scope, owner: Owner): Evaluation {
    const evaluation = new Evaluation(this.surface, scope, this.host, owner);
    evaluation.steps = this.surface.budget.allowance();
    return evaluation;
  }

  spent({steps}: Evaluation): void {
    this.surface.budget.spent(this.surface.limits.steps - steps);
  }

  spend(steps: number, secret: boolean): void {
    this.surface.budget.spend(steps, secret);
  }

  report(definition: Definition | undefined, thrown: unknown, again = false): void {
    if (definition) this.surface.reportIn(definition, thrown, again);
    else this.surface.report(toError(thrown, 'EXPRESSION_ERROR'));
  }

  notice(): HTMLElement {
    const notice = create('div', 'notice');
    notice.textContent = this.host.strings.unavailable;
    return notice;
  }

  createElement(definition: Definition): HTMLElement {
    const {tag = '', type: name, mapping} = definition;
    const type = classes.get(tag) ?? this.#findClass(tag);
    let node: ComponentElement;
    if (mapping) node = createMapped(this, definition, mapping, (loaded) => this.#rebuildAfter(loaded, tag));
    // Calling the class is much quicker than `createElement`.
    else node = type ? new type() : document.createElement(tag);
    if (type && !mapping && definition.spec.interactive) reportIfUnmapped(this, definition, node);
    let part = parts.get(name);
    if (!part) {
      part = kebabCase(name);
      parts.set(name, part);
    }
    node.setAttribute('part', part);
    if (node.a2uiDispose) this.#disposables.add(node);
    return node;
  }

  disposeElement(node: ComponentElement): void {
    if (this.#disposables.delete(node)) node.a2uiDispose?.();
  }

  walk(visit: (instance: TreeNode) => void): void {
    for (const instance of this.#root.instances) instance.walk(visit);
  }

  #findClass(tag: string): CustomElementConstructor | undefined {
    const type = customElements.get(tag);
    if (type) classes.set(tag, type);
    // Values set before an upgrade would hide the element's own setters for good.
    else this.#rebuildAfter(customElements.whenDefined(tag), tag);
    return type;
  }

  /** Makes the elements with a tag anew, once what they lacked has come. */
  #rebuildAfter(arrival: Promise<unknown>, tag: string): void {
    this.#awaited ??= new Map();
    const tags = this.#awaited.get(arrival) ?? new Set();
    if (tags.has(tag)) return;
    this.#awaited.set(arrival, tags.add(tag));
    const rebuild = (): unknown => this.disposed || this.walk((instance) => instance.rebuild(tag));
    arrival.then(rebuild, () => this.#awaited?.delete(arrival));
  }

  #watch(): void {
    const {surface} = this;
    const topics = this.budget.refused.size ? [surface.topic(), surface.data.places] : [surface.topic()];
    this.#topics = resubscribe(this, this.#topics, topics);
  }
}
