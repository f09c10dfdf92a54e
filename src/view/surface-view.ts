import type {Definition} from '../protocol/definition.ts';
import {overLimit, toError, type Fault} from '../protocol/errors.ts';
import {kebabCase} from '../protocol/names.ts';
import {Census} from '../store/census.ts';
import {Evaluation, type Owner, type Scope} from '../store/evaluation.ts';
import type {Quota} from '../store/quota.ts';
import type {Surface} from '../store/surface.ts';
import {NO_TOPICS, resubscribe, type Watcher} from '../store/topic.ts';
import {Banner} from './banner.ts';
import type {FocusKeeper} from './focus-keeper.ts';
import {endBatch} from './host.ts';
import {Instance, type Admission} from './instance.ts';
import {MediaConsent} from './media-consent.ts';
import {Memory} from './memory.ts';
import {create, Placement} from './placement.ts';
import type {RenderedSurface} from './rendered.ts';
import type {Scheduler, Task} from './scheduler.ts';
import {Slot} from './slot.ts';
import type {Stage, StageHost} from './stage.ts';

const SUBJECTS = {instances: 'The number of rendered components', textBytes: 'The rendered text'};

/** One batch of drawing may do the work of this many `steps` limits; then each component gets only a little. */
const BATCH_LIMITS = 8;
const LAST_STEPS = 4000;

const classes = new Map<string, CustomElementConstructor>();
const parts = new Map<string, string>();

/** One surface on the page: its root, its theme, and what its instances share. */
export class SurfaceView implements RenderedSurface, Watcher, Task {
  readonly container = create('div', 'surface');
  readonly surface: Surface;
  readonly host: StageHost;
  readonly scheduler: Scheduler;
  readonly quota: Quota;
  readonly focus: FocusKeeper;
  readonly media = new MediaConsent(this);
  readonly memory = new Memory();
  /** What was refused for a reason outside itself. Any change to the surface, or room in the quota, tries it again. */
  readonly starved = new Set<Watcher>();
  placeholders = 0;
  /** A component whose Markdown did not fit in this batch. Its other instances need not be parsed to learn the same. */
  crowded: Definition | undefined;
  queued = false;
  disposed = false;
  readonly #root = new Slot(this, undefined, new Placement(this.container, {}));
  readonly #taken = {instances: 0, textBytes: 0};
  #topics = NO_TOPICS;
  #census: Census | undefined;
  #recount: Census | undefined;
  #steps = 0;
  #rootId: string | undefined;
  readonly #banner = new Banner(this, this.media);
  /** Tags that were drawn before they were defined. */
  #awaited: Set<string> | undefined;

  constructor(stage: Stage, surface: Surface, quota: Quota) {
    this.focus = stage.focus;
    this.surface = surface;
    this.host = stage.host;
    this.scheduler = stage.scheduler;
    this.quota = quota;
    this.#watch();
  }

  get view(): SurfaceView {
    return this;
  }

  get census(): Census {
    return (this.#census ??= new Census(this.surface, this.surface.limits.instances));
  }

  /** For what was refused. It lasts until the next retry: a fresh allowance in each slice would add up to minutes. */
  get recount(): Census {
    return (this.#recount ??= this.census);
  }

  invalidate(): void {
    this.scheduler.add(this);
  }

  update(): void {
    const {surface, container} = this;
    const {drawnRootId} = surface;
    this.#banner.draw();
    // Placeholders are for what may still come.
    container.classList.toggle('settled', !surface.streaming);
    if (surface.ready && drawnRootId !== this.#rootId) {
      this.#rootId = drawnRootId;
      this.#root.show({kind: 'children', place: 'children', ids: [drawnRootId]}, 'unchecked');
    }
    this.retry();
  }

  /** Lets go of the store until the next `refresh`, and keeps all that is drawn. */
  pause(): void {
    this.memory.sweep();
    this.walk((instance) => instance.pause());
    this.#topics = resubscribe(this, this.#topics, NO_TOPICS);
  }

  /** Draws everything again, after a pause or because a setting of the page has changed. */
  refresh(): void {
    this.#banner.draw(true);
    this.invalidate();
    this.walk((instance) => {
      instance.forget();
      instance.slots?.forEach((slot) => slot.invalidate());
    });
  }

  retry(): void {
    this.#recount = undefined;
    for (const watcher of this.starved) watcher.invalidate();
    this.starved.clear();
    this.#watch();
  }

  /** Call after each slice of drawing: components and data may change before the next. */
  endSlice(done: boolean): void {
    this.#census = undefined;
    if (!done || this.disposed) return;
    this.#steps = 0;
    this.crowded = undefined;
    if (!this.placeholders || !this.surface.streaming) this.memory.sweep();
    endBatch(this);
    this.media.draw();
  }

  /** `live` says whether the surface goes on without this view; if not, there is nothing to unsubscribe from. */
  dispose(live: boolean): void {
    this.disposed = true;
    resubscribe(this, this.#topics, NO_TOPICS);
    if (live) {
      this.memory.sweep();
      this.#root.dispose(false);
    }
    this.take('instances', -this.#taken.instances);
    this.take('textBytes', -this.#taken.textBytes);
  }

  take(name: keyof typeof SUBJECTS, amount: number): void {
    if (!amount) return;
    if (amount > this.quota.room(name)) this.memory.sweep();
    this.quota.take(name, amount, SUBJECTS[name]);
    this.#taken[name] += amount;
  }

  fits(instances: number): boolean {
    if (instances > this.quota.room('instances')) this.memory.sweep();
    return instances <= this.quota.room('instances');
  }

  tooMany(): Fault {
    return overLimit('instances', this.surface.limits, SUBJECTS.instances);
  }

  starve(watcher: Watcher): void {
    this.starved.add(watcher);
    this.#watch();
  }

  /** An instance for a slot: one that the visitor has used and that is losing its place, or else a new one. */
  instance(slot: Slot, id: string, key: string, scope: Scope, admission: Admission): Instance {
    return this.memory.adopt(slot, id, key, scope) ?? new Instance(slot, id, key, scope, admission);
  }

  forget(instance: Instance): void {
    this.starved.delete(instance);
    this.memory.forget(instance);
  }

  evaluation(scope: Scope, owner: Owner): Evaluation {
    const evaluation = new Evaluation(this.surface, scope, this.host, owner);
    if (this.#steps > BATCH_LIMITS * evaluation.steps) evaluation.steps = LAST_STEPS;
    return evaluation;
  }

  spent({steps}: Evaluation): void {
    this.#steps += this.surface.limits.steps - steps;
  }

  spend(steps: number): void {
    const {limits} = this.surface;
    this.#steps += steps;
    if (this.#steps > BATCH_LIMITS * limits.steps) throw overLimit('steps', limits, 'The work to compute a value');
  }

  report(definition: Definition | undefined, thrown: unknown, again = false): void {
    if (definition) this.surface.reportIn(definition, thrown, again);
    else this.surface.report(toError(thrown, 'EXPRESSION_ERROR'));
  }

  notice(text = this.host.strings.unavailable): HTMLElement {
    const notice = create('div', 'notice');
    notice.textContent = text;
    return notice;
  }

  createElement(definition: Definition): HTMLElement {
    const tag = definition.tag!;
    // Calling the class is much quicker than `createElement`.
    let type = classes.get(tag);
    if (!type && (type = customElements.get(tag))) classes.set(tag, type);
    if (!type && !this.#awaited?.has(tag)) {
      (this.#awaited ??= new Set()).add(tag);
      // Values set before an upgrade would hide the element's own setters for good.
      void customElements.whenDefined(tag).then(() => this.disposed || this.walk((instance) => instance.rebuild(tag)));
    }
    const node = type ? new type() : document.createElement(tag);
    let part = parts.get(definition.type);
    if (!part) parts.set(definition.type, (part = kebabCase(definition.type)));
    node.setAttribute('part', part);
    return node;
  }

  walk(visit: (instance: Instance) => void): void {
    for (const instance of this.#root.instances) instance.walk(visit);
  }

  #watch(): void {
    const {surface} = this;
    const topics = this.starved.size ? [surface.topic(), surface.model.topic([])] : [surface.topic()];
    this.#topics = resubscribe(this, this.#topics, topics);
  }
}
