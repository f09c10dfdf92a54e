import type {Definition} from '../protocol/definition.ts';
import {Fault} from '../protocol/errors.ts';
import type {ActionExpression, Children} from '../protocol/expression.ts';
import {sameJson} from '../protocol/json.ts';
import {failedChecks, type FailedCheck} from '../store/checks.ts';
import type {Evaluation, Scope} from '../store/evaluation.ts';
import {placementFault} from '../store/structure.ts';
import {NO_TOPICS, resubscribe, type Topic, type Watcher} from '../store/topic.ts';
import {actionHandle} from './actions.ts';
import type {ComponentElement, ElementOptions} from './component.ts';
import {Host} from './host.ts';
import {create, Placement} from './placement.ts';
import {setProperty} from './properties.ts';
import {boundPath, type RenderedComponent} from './rendered.ts';
import {reportToPage} from './report.ts';
import type {Task} from './scheduler.ts';
import {Slot} from './slot.ts';
import type {SurfaceView} from './surface-view.ts';
import {textSize} from './text-size.ts';

/** Whether an instance and all below it are known to fit the `instances` limit, known not to, or not yet counted. */
export type Admission = 'counted' | 'unchecked' | 'refused';

const NO_OPTIONS: ElementOptions = {};
const NO_CHECKS: FailedCheck[] = [];

/** One component drawn in one scope. It keeps its element for as long as its type stays the same. */
export class Instance implements RenderedComponent, Watcher, Task {
  node!: ComponentElement;
  /** What the node draws. Absent while it is a placeholder or a notice. */
  definition: Definition | undefined;
  slot: Slot;
  slots: Map<string, Slot> | undefined;
  revision = 0;
  /** Its id, or its key in a template's list. */
  key: string;
  queued = false;
  readonly view: SurfaceView;
  readonly componentId: string;
  readonly scope: Scope;
  /** The values last given to the element. */
  #values: Record<string, unknown> = {};
  #topics = NO_TOPICS;
  #standIn: 'placeholder' | 'notice' | undefined;
  #admission: Admission;
  /** Its shares of the limits: instances, of which some may be claimed by the element, and text. */
  #cost = 0;
  #claimed = 0;
  #text = 0;

  constructor(slot: Slot, id: string, key: string, scope: Scope, admission: Admission) {
    this.slot = slot;
    this.view = slot.view;
    this.componentId = id;
    this.key = key;
    this.scope = scope;
    this.#admission = admission;
    this.update();
  }

  get parent(): Instance | undefined {
    return this.slot.owner;
  }

  get place(): string | undefined {
    return this.parent?.slots?.entries().find(([, slot]) => slot === this.slot)?.[0];
  }

  get isRow(): boolean {
    return (
      this.parent !== undefined &&
      this.scope !== this.parent.scope &&
      `${this.scope.path}` !== `${this.parent.scope.path}`
    );
  }

  get markdown(): boolean {
    return this.view.host.markdown && this.view.crowded !== this.definition;
  }

  mayLoad(url: string): boolean {
    return this.view.media.allows(url, this);
  }

  claim(nodes: number): boolean {
    try {
      this.view.take('instances', nodes - this.#claimed);
      this.#claimed = nodes;
      return true;
    } catch (fault) {
      this.view.crowded = this.definition;
      this.fault(fault);
      return false;
    }
  }

  fault(thrown: unknown, {again = false, toAgent = true} = {}): void {
    const {view} = this;
    const definition = view.surface.definitions.get(this.componentId);
    if (toAgent) view.report(definition, thrown, again);
    else if (definition) reportToPage(view, definition, thrown);
  }

  bind(expression: Children | ActionExpression): unknown {
    if (expression.kind === 'action') return actionHandle(this, expression);
    const slot = this.slots!.get(expression.place)!;
    return expression.single ? (slot.instances[0]?.node ?? slot.nodes[0]) : slot.nodes;
  }

  invalidate(): void {
    this.view.scheduler.add(this);
  }

  /** Has the element set a property afresh, or with no name, has it update though no value has changed. */
  forget(property = ''): void {
    this.#values[property] = NaN;
    if (this.#standIn === 'notice') this.node.textContent = this.view.host.strings.unavailable;
    this.invalidate();
  }

  /** Makes the element anew if it has this tag. */
  rebuild(tag: string): void {
    if (this.definition?.tag !== tag) return;
    this.definition = {...this.definition, tag: undefined};
    this.invalidate();
  }

  update(): void {
    const {view, node: before, componentId} = this;
    const {surface} = view;
    const definition = surface.definitions.get(componentId);
    const topics = [surface.topic(componentId)];
    this.revision++;
    if (!definition) this.#showStandIn(surface.refused.has(componentId) ? 'notice' : 'placeholder');
    else if (definition !== this.definition && !this.#fits(definition)) this.#showStandIn('notice');
    else {
      const evaluation = view.evaluation(this.scope, this);
      try {
        this.#draw(definition, evaluation);
      } catch (fault) {
        this.fault(fault);
        // An input is not taken from the visitor for what was pasted into it.
        if (this.node !== before || !definition.spec.interactive) this.#showStandIn('notice');
        // It watches its own data, so only room in the quota can help it, and not a write elsewhere.
        const limit = fault instanceof Fault && fault.limit;
        if (limit === 'instances' || limit === 'textBytes') view.starved.add(this);
      }
      view.spent(evaluation);
      evaluation.reads.forEach((path) => topics.push(surface.model.topic(path)));
      if (evaluation.topics) topics.push(...evaluation.topics);
    }
    if (this.#admission === 'counted') this.#admission = 'unchecked';
    this.#watch(topics);
    if (before && before !== this.node) {
      before.replaceWith(this.node);
      this.slot.nodesChanged();
    }
  }

  dispose(): void {
    this.queued = false;
    this.#watch(NO_TOPICS);
    this.#clear(false);
    this.view.forget(this);
  }

  /** Stops watching the store until the next update. */
  pause(): void {
    this.#watch(NO_TOPICS);
    this.slots?.forEach((slot) => slot.pause());
  }

  /** Visits this instance and all below it. */
  walk(visit: (instance: Instance) => void): void {
    visit(this);
    this.slots?.forEach((slot) => slot.instances.forEach((instance) => instance.walk(visit)));
  }

  #watch(topics: readonly Topic[]): void {
    this.#topics = resubscribe(this, this.#topics, topics);
  }

  /** Whether the definition may be drawn in this place. Reports why not. */
  #fits(definition: Definition): boolean {
    const {view, componentId, scope} = this;
    const parent = this.slot.owner?.definition;
    const refuse = (fault: Fault, where = parent ?? definition): false => (view.report(where, fault), false);
    const misplaced = placementFault(parent, definition);
    if (misplaced) {
      view.starve(this);
      return refuse(misplaced[1], misplaced[0]);
    }
    const nested = this.slot.nestingFault(componentId, scope.path.length);
    if (nested) return refuse(nested);
    if (this.#admission !== 'refused') return true;
    if (view.fits(view.recount.of(componentId, scope))) return !!(this.#admission = 'counted');
    view.starve(this);
    return refuse(view.tooMany());
  }

  /** Lets go of all that belongs to the present node. */
  #clear(keepUsed: boolean): void {
    this.slots?.forEach((slot) => slot.dispose(keepUsed));
    this.view.take('instances', -this.#cost - this.#claimed);
    this.view.take('textBytes', -this.#text);
    this.view.placeholders -= +(this.#standIn === 'placeholder');
    this.#cost = this.#claimed = this.#text = 0;
    this.slots = this.definition = this.#standIn = undefined;
  }

  #setNode(node: HTMLElement): void {
    if (this.node) {
      this.#clear(true);
      this.#values = {};
    }
    this.node = node;
    this.slot.placement?.mark(node);
  }

  #showStandIn(kind: 'placeholder' | 'notice'): void {
    if (this.#standIn === kind) return;
    const {view} = this;
    this.#setNode(kind === 'notice' ? view.notice() : create('div', kind));
    this.#standIn = kind;
    view.placeholders += +(kind === 'placeholder');
    view.take('instances', (this.#cost = Math.min(1, view.quota.room('instances'))));
  }

  #draw(definition: Definition, evaluation: Evaluation): void {
    const {view, node} = this;
    if (definition !== this.definition) this.#redefine(definition);

    const values: Record<string, unknown> = {};
    let text = 0;
    const {properties, checks, accessibility} = definition;
    for (const name in properties) {
      const expression = properties[name];
      if (name === 'children' && expression.kind === 'children') continue;
      values[name] = evaluation.property(definition, name);
      if (expression.kind !== 'url' || expression.urls) text += textSize(values[name], view.surface.limits);
    }
    if (definition.spec.checkable) values.checks = checks ? failedChecks(checks, evaluation) : NO_CHECKS;
    if (accessibility) values.accessibility = evaluation.value(accessibility);
    if (checks || accessibility) text += textSize([values.checks, values.accessibility], view.surface.limits);
    view.take('textBytes', text - this.#text);
    this.#text = text;
    this.#apply(values, node !== this.node);
  }

  #redefine(definition: Definition): void {
    const {view} = this;
    const before =
      this.definition?.type === definition.type && this.definition.tag === definition.tag ? this.definition : undefined;
    if (!before) {
      this.#setNode(view.createElement(definition));
      this.node.a2ui = new Host(this);
    }
    // What was typed into an unbound input is in no model, so it must not seem to be once the input is bound.
    if (before && before.properties.value?.kind !== definition.properties.value?.kind) this.#values.value = NaN;
    view.take('instances', definition.cost - this.#cost);
    this.#cost = definition.cost;
    this.definition = definition;
    const {node, slots: old} = this;
    if (definition.weight !== before?.weight) {
      node.style.flexGrow = `${definition.weight ?? ''}`;
      node.toggleAttribute('data-weight', definition.weight! > 0);
    }
    const secret = definition.obscured && boundPath(this, 'value');
    if (secret) view.surface.edits.conceal(secret);

    if (!definition.children.length && !old) return;
    const options = (node.constructor as {a2uiOptions?: ElementOptions}).a2uiOptions ?? NO_OPTIONS;
    const slots = (this.slots = new Map<string, Slot>());
    definition.children.forEach(({place}) => {
      const placed = place === 'children' || !options.placesChildren;
      const name = place === 'children' || place === 'child' ? undefined : place;
      slots.set(
        place,
        old?.get(place) ?? new Slot(view, this, placed ? new Placement(node, options, name) : undefined),
      );
    });
    old?.forEach((slot, place) => slots.has(place) || slot.dispose(true));
    definition.children.forEach((children) => slots.get(children.place)!.show(children, this.#admission));
  }

  /** Gives the element the values that have changed. */
  #apply(values: Record<string, unknown>, isNew: boolean): void {
    const {node} = this;
    const old = this.#values;
    let changed = isNew;
    const set = (name: string, value: unknown): void => {
      setProperty(node, name, value);
      changed = true;
    };
    for (const name in values) {
      if (isNew ? values[name] === undefined : sameJson(old[name], values[name])) values[name] = old[name];
      else set(name, values[name]);
    }
    if (!isNew) for (const name in old) if (!(name in values)) set(name, undefined);
    this.#values = values;
    if (changed) node.a2uiUpdate?.();
  }
}
