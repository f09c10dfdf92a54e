import type {Definition} from '../protocol/definition.ts';
import {Fault} from '../protocol/errors.ts';
import type {ActionExpression, Children} from '../protocol/expression.ts';
import type {Evaluation} from '../store/evaluation.ts';
import type {Place} from '../store/place.ts';
import {placementFault} from '../store/structure.ts';
import {NO_TOPICS, resubscribe, type Topic, type Watcher} from '../store/topic.ts';
import {actionHandle} from './actions.ts';
import type {ComponentElement} from './component.ts';
import {Host} from './host.ts';
import {create} from './placement.ts';
import {boundPath} from './rendered.ts';
import {reportToPage} from './report.ts';
import {takesInput} from './roles.ts';
import type {Task} from './scheduler.ts';
import {nestingFault, Slot} from './slot.ts';
import type {TreeNode, TreeSlot, TreeView} from './tree.ts';
import {applyValues, computeValues, isStatic, STALE, type Values} from './values.ts';
import type {Fit} from './view-budget.ts';

const NO_SLOTS: readonly Slot[] = [];

/** One component drawn in one scope. It keeps its element for as long as its type stays the same. */
export class Instance implements TreeNode, Watcher, Task {
  node!: ComponentElement;
  /** What the node draws. Absent while it is a placeholder or a notice. */
  definition: Definition | undefined;
  slot: TreeSlot;
  revision = 0;
  queued = false;
  readonly view: TreeView;
  readonly componentId: string;
  readonly scope: Place;
  #slots = NO_SLOTS;
  /** The values last given to the element. */
  #values: Values | undefined;
  /** The element is to update though no value has changed. */
  #mustUpdate = false;
  #topics = NO_TOPICS;
  #standIn: 'placeholder' | 'notice' | undefined;
  #fit: Fit;
  /** Its shares of the budget: instances, further nodes that the element has claimed, and text. */
  #cost = 0;
  #claimed = 0;
  #text = 0;

  constructor(slot: TreeSlot, id: string, scope: Place, fit: Fit) {
    this.slot = slot;
    this.view = slot.view;
    this.componentId = id;
    this.scope = scope;
    this.#fit = fit;
    scope.retain();
    this.update();
  }

  get parent(): TreeNode | undefined {
    return this.slot.owner;
  }

  get place(): string | undefined {
    return this.parent && this.slot.children.place;
  }

  get isRow(): boolean {
    return this.slot.children.template !== undefined;
  }

  get markdown(): boolean {
    return this.view.host.markdown && this.view.budget.plainText !== this.definition;
  }

  mayLoad(url: string): boolean {
    return this.view.media.allows(url, this);
  }

  claim(nodes: number): boolean {
    const {budget} = this.view;
    try {
      budget.take('instances', nodes - this.#claimed);
      this.#claimed = nodes;
      return true;
    } catch (fault) {
      budget.plainText = this.definition;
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
    const slot = this.#slots[this.definition?.children.indexOf(expression) ?? 0];
    return expression.single ? (slot.instances[0]?.node ?? slot.nodes[0]) : slot.nodes;
  }

  invalidate(): void {
    this.view.scheduler.add(this);
  }

  forget(property?: string): void {
    if (property && this.#values) this.#values[property] = STALE;
    this.#mustUpdate = true;
    if (this.#standIn === 'notice') this.node.textContent = this.view.host.strings.unavailable;
    this.invalidate();
  }

  refresh(): void {
    this.forget();
    for (const slot of this.#slots) slot.invalidate();
  }

  rebuild(tag: string): void {
    if (this.definition?.tag !== tag) return;
    this.definition = {...this.definition, tag: undefined};
    this.invalidate();
  }

  update(): void {
    const {view, node: before, componentId, scope} = this;
    const {surface} = view;
    // Its path would lead to another record. If its own comes back, that wakes it.
    if (before && scope.gone) return this.#watch([scope.watchPosition()]);

    const definition = surface.definitions.get(componentId);
    let evaluation: Evaluation | undefined;
    this.revision++;
    if (!definition) this.#showStandIn(surface.refused.has(componentId) ? 'notice' : 'placeholder');
    else if (definition !== this.definition && !this.#mayStandHere(definition)) this.#showStandIn('notice');
    else {
      if (!isStatic(definition)) evaluation = view.evaluation(scope, this);
      this.#draw(definition, evaluation);
      if (evaluation) view.spent(evaluation);
    }
    if (this.#fit === 'fits') this.#fit = 'uncounted';
    const own = surface.topic(componentId);
    this.#watch(evaluation ? topicsOf(own, evaluation, scope, surface.data.places) : [own]);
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
    this.scope.release();
  }

  pause(): void {
    this.#watch(NO_TOPICS);
    for (const slot of this.#slots) slot.pause();
  }

  walk(visit: (instance: TreeNode) => void): void {
    visit(this);
    for (const slot of this.#slots) for (const instance of slot.instances) instance.walk(visit);
  }

  #watch(topics: readonly Topic[]): void {
    this.#topics = resubscribe(this, this.#topics, topics);
  }

  /** Reports why not, if the definition may not be drawn in this place. */
  #mayStandHere(definition: Definition): boolean {
    const {view, componentId, scope, parent} = this;
    const misplaced = placementFault(parent?.definition, definition);
    if (misplaced) {
      view.budget.retryLater(this);
      view.report(...misplaced);
      return false;
    }
    let fault: Error | undefined = nestingFault(this.slot, componentId, scope);
    if (!fault && this.#fit === 'too large') {
      if (view.budget.fitsNow(componentId, scope)) this.#fit = 'fits';
      else {
        view.budget.retryLater(this);
        fault = view.budget.tooMany();
      }
    }
    if (fault) view.report(parent?.definition ?? definition, fault);
    return !fault;
  }

  /** Lets go of all that belongs to the present node. */
  #clear(keepUsed: boolean): void {
    const {view} = this;
    for (const slot of this.#slots) slot.dispose(keepUsed);
    view.disposeElement(this.node);
    view.budget.take('instances', -this.#cost - this.#claimed);
    view.budget.take('textBytes', -this.#text);
    if (this.#standIn === 'placeholder') view.placeholders--;
    this.#cost = this.#claimed = this.#text = 0;
    this.#values = this.definition = this.#standIn = undefined;
    this.#slots = NO_SLOTS;
  }

  #setNode(node: HTMLElement): void {
    if (this.node) this.#clear(true);
    this.node = node;
    this.slot.placement?.mark(node);
  }

  #showStandIn(kind: 'placeholder' | 'notice'): void {
    if (this.#standIn === kind) return;
    const {view} = this;
    this.#setNode(kind === 'notice' ? view.notice() : create('div', kind));
    this.#standIn = kind;
    if (kind === 'placeholder') view.placeholders++;
    this.#cost = view.budget.takeSpare();
  }

  #draw(definition: Definition, evaluation: Evaluation | undefined): void {
    const {view, node: before} = this;
    try {
      if (definition !== this.definition) this.#redefine(definition);
      const values: Values = {};
      const text = computeValues(definition, evaluation, values, view.surface.limits);
      view.budget.take('textBytes', text - this.#text);
      this.#text = text;
      const changed = applyValues(this.node, values, this.#values) || this.#mustUpdate;
      this.#values = values;
      this.#mustUpdate = false;
      if (changed) this.#updateNode();
    } catch (fault) {
      this.fault(fault);
      // An input is not taken from the visitor for what was pasted into it.
      if (this.node !== before || !definition.spec.interactive) this.#showStandIn('notice');
      // It watches its own data, so only room in the budget can help it, and not a write elsewhere.
      const limit = fault instanceof Fault && fault.limit;
      if (limit === 'instances' || limit === 'textBytes') view.budget.refused.add(this);
    }
  }

  #updateNode(): void {
    const {node, view} = this;
    if (node.a2uiUpdate) return node.a2uiUpdate();
    // Lit updates an element only once it is in the page.
    const {updateComplete} = node as {updateComplete?: unknown};
    if (updateComplete instanceof Promise && view.container.isConnected) view.scheduler.waitFor(updateComplete);
  }

  #redefine(definition: Definition): void {
    const {view} = this;
    const keepsNode = this.definition?.type === definition.type && this.definition.tag === definition.tag;
    const before = keepsNode ? this.definition : undefined;
    if (!before) {
      this.#setNode(view.createElement(definition));
      this.node.a2ui = new Host(this);
    } else if (this.#values && definition.properties.value && rebinds(before, definition)) this.#values.value = STALE;
    view.budget.take('instances', definition.cost - this.#cost);
    this.#cost = definition.cost;
    this.definition = definition;
    const {weight} = definition;
    if (weight !== before?.weight) {
      this.node.style.flexGrow = `${weight ?? ''}`;
      this.node.toggleAttribute('data-weight', weight !== undefined && weight > 0);
    }
    const edited = definition.spec.interactive && takesInput(definition) && boundPath(this, 'value');
    if (edited && definition.traits.obscured) view.surface.data.noteInput(edited, this.componentId);
    else if (edited && this.scope.parent) view.surface.data.noteInput(edited);
    if (definition.children.length || this.#slots.length) this.#showChildren(definition);
  }

  #showChildren({children}: Definition): void {
    const old = this.#slots.length ? new Map(this.#slots.map((slot) => [slot.children.place, slot])) : undefined;
    const slots = children.map((group) => {
      const kept = old?.get(group.place);
      old?.delete(group.place);
      return kept ?? new Slot(this.view, this, this.node, group);
    });
    this.#slots = slots;
    old?.forEach((slot) => slot.dispose(true));
    slots.forEach((slot, index) => slot.show(children[index], this.#fit));
  }
}

/** What was typed into an unbound or an obscured input must not stay in it once it is bound, or shown. */
const rebinds = (before: Definition, after: Definition): boolean =>
  before.properties.value?.kind !== after.properties.value?.kind || before.traits.obscured !== after.traits.obscured;

/** What an instance must watch after an evaluation, beside its own definition. */
function topicsOf(own: Topic, {bindings, readsIndex, topics: calls}: Evaluation, scope: Place, root: Place): Topic[] {
  const topics = [own];
  for (const {from, path} of bindings) {
    if (from !== 'item') topics.push(root.follow(path));
    if (from !== 'root') topics.push(scope.follow(path));
  }
  if (readsIndex) topics.push(scope.watchPosition());
  // A copy has no spare capacity, which thousands of rows would keep.
  return topics.concat(calls ?? NO_TOPICS);
}
