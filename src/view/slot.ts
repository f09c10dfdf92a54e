import type {Fault} from '../protocol/errors.ts';
import type {Children} from '../protocol/expression.ts';
import type {Place} from '../store/place.ts';
import {resolvePath, type Scope} from '../store/scope.ts';
import {cycleFault, depthFault} from '../store/structure.ts';
import {NO_TOPICS, resubscribe, type Topic, type Watcher} from '../store/topic.ts';
import type {ComponentElement, ElementOptions} from './component.ts';
import {itemKeys} from './instance-counter.ts';
import {Placement, RUN} from './placement.ts';
import type {Task} from './scheduler.ts';
import {stableItems} from './stable-items.ts';
import type {TreeNode, TreeSlot, TreeView} from './tree.ts';
import {ALL_FIT, type Fit, type Verdicts} from './view-budget.ts';

const NO_OPTIONS: ElementOptions = {};

/** Why a component cannot be nested in a slot with this scope, if it cannot. */
export function nestingFault({owner, view}: TreeSlot, id: string, scope: Scope): Fault | undefined {
  let depth = 0;
  for (let above = owner; above; above = above.slot.owner, depth++) {
    // Only a template that goes deeper into the data may repeat an ancestor.
    if (above.componentId === id && above.scope.path.length >= scope.path.length)
      return cycleFault(id, owner?.definition);
  }
  return depth < view.surface.limits.depth ? undefined : depthFault(view.surface);
}

/** What is left to do in a slot, if that is less than comparing all its keys afresh. */
interface Pending {
  removal?: string;
  additions: string[];
  /** The verdict on additions that wait for the next slice. Counting them again could take all of it. */
  verdicts?: Verdicts;
}

/** The instances that stand in one place of a component: its child, its list of children or its template's rows. */
export class Slot implements TreeSlot, Watcher, Task {
  instances: TreeNode[] = [];
  children: Children;
  queued = false;
  readonly view: TreeView;
  readonly owner: TreeNode | undefined;
  readonly placement: Placement | undefined;
  /** The place of the template's list. */
  #list: Place | undefined;
  #pending: Pending | 'all' | undefined = 'all';
  #topics = NO_TOPICS;
  /** Stands for all the children that were refused as too many. */
  #notice: HTMLElement | undefined;
  #nodes: HTMLElement[] | undefined;

  constructor(view: TreeView, owner: TreeNode | undefined, container: ComponentElement, children: Children) {
    const {place} = children;
    const options = (container.constructor as {a2uiOptions?: ElementOptions}).a2uiOptions ?? NO_OPTIONS;
    const slotName = place === 'children' || place === 'child' ? undefined : place;
    this.view = view;
    this.owner = owner;
    this.children = children;
    if (place === 'children' || !options.placesChildren)
      this.placement = new Placement(container.a2uiContainer ?? container, options, slotName);
  }

  get itemsOnly(): boolean {
    return true;
  }

  /** The same array for as long as its nodes are the same. */
  get nodes(): HTMLElement[] {
    return (this.#nodes ??= [...this.instances.map(({node}) => node), ...(this.#notice ? [this.#notice] : [])]);
  }

  show(children: Children, fit: Fit): void {
    this.children = children;
    this.#pending = 'all';
    this.#draw(fit);
  }

  invalidate(key?: string, removed?: boolean): void {
    const pending = this.#pending ?? {additions: []};
    // With nothing drawn yet, the value may not be a list at all.
    const isSimple = key !== undefined && this.instances.length > 0 && !this.#notice && this.#topics.length === 1;
    // Several changes with a removal are found by comparing, which then costs less than a search for each.
    if (!isSimple || pending === 'all' || pending.removal || (removed && this.#pending)) this.#pending = 'all';
    else {
      if (removed) pending.removal = key;
      else pending.additions.push(key);
      pending.verdicts = undefined;
      this.#pending = pending;
    }
    this.view.scheduler.add(this);
  }

  update(): void {
    const scope = this.#scope;
    if (scope.gone) {
      this.#pending = 'all';
      return this.#watch([scope.watchPosition()]);
    }
    this.#draw('uncounted');
    this.nodesChanged();
  }

  nodesChanged(): void {
    this.#nodes = undefined;
    if (this.children.place !== 'children') this.owner?.invalidate();
  }

  release(instance: TreeNode): void {
    this.instances = this.instances.filter((other) => other !== instance);
    this.placement?.remove(instance.node);
    this.invalidate();
  }

  /** `keep` sets aside what the visitor has used, in case it turns up elsewhere. */
  dispose(keep: boolean): void {
    this.queued = false;
    this.#watch(NO_TOPICS);
    this.view.budget.refused.delete(this);
    for (const instance of this.instances) {
      if (keep) this.#drop(instance);
      else instance.dispose();
    }
    this.#notice?.remove();
    this.instances = [];
  }

  pause(): void {
    this.#watch(NO_TOPICS);
  }

  get #scope(): Place {
    return this.owner?.scope ?? this.view.surface.data.places;
  }

  #watch(topics: readonly Topic[]): void {
    this.#topics = resubscribe(this, this.#topics, topics);
  }

  #drop(instance: TreeNode): void {
    this.placement?.remove(instance.node);
    this.view.drop(instance);
  }

  /** The key of each wanted child: its id, or its key in the template's list. */
  #keys(): string[] {
    const {surface} = this.view;
    const {ids, template} = this.children;
    if (!template) {
      this.#list = undefined;
      this.#watch(NO_TOPICS);
      return ids;
    }
    const scope = this.#scope;
    const root = surface.data.places;
    const path = resolvePath(surface, template, scope);
    const starts =
      template.from === 'root' || scope === root ? [root] : template.from === 'item' ? [scope] : [root, scope];
    this.#watch(starts.map((start) => start.follow(template.path)));
    this.#list = root.make(path);
    this.#list.makeDetails().repeated = true;
    return itemKeys(surface, path);
  }

  /** Whether an instance is the child with this key. A row is known by its record's place, wherever that now stands. */
  #draws({componentId, scope}: TreeNode, key: string | undefined): boolean {
    const list = this.#list;
    if (!list) return componentId === key && scope === this.#scope;
    return scope.key === key && componentId === this.children.ids[0] && list.children?.get(key) === scope;
  }

  #draw(fit: Fit): void {
    const {instances} = this;
    const pending = this.#pending;
    this.#pending = this.#nodes = undefined;
    this.#notice?.remove();
    this.#notice = undefined;
    if (pending !== 'all') {
      if (!pending?.removal) return this.#append(pending?.additions ?? [], fit, pending?.verdicts);
      const row = this.#list?.children?.get(pending.removal);
      const index = instances.findIndex(({scope}) => scope === row);
      if (index >= 0) return this.#drop(instances.splice(index, 1)[0]);
    }
    const keys = this.#keys();
    let same = 0;
    while (same < instances.length && this.#draws(instances[same], keys[same])) same++;
    if (same === instances.length) return this.#append(same ? keys.slice(same) : keys, fit);
    let [oldEnd, end] = [instances.length, keys.length];
    while (oldEnd > same && end > same && this.#draws(instances[oldEnd - 1], keys[end - 1])) {
      oldEnd--;
      end--;
    }
    const tail = instances.splice(oldEnd);
    this.#rearrange(instances.splice(same), keys.slice(same, end), tail, fit);
  }

  #append(keys: string[], fit: Fit, known?: Verdicts): void {
    if (!keys.length) return;
    const {instances, placement, view} = this;
    const verdicts = known ?? this.#admit(keys, fit);
    if (!verdicts) return this.#refuse();
    const total = instances.length + keys.length;
    for (let index = 0; index < keys.length; index++) {
      if (index && view.scheduler.overdue) {
        this.#pending = this.#pending ? 'all' : {additions: keys.slice(index), verdicts};
        view.scheduler.add(this);
        break;
      }
      const instance = this.#create(keys[index], verdicts);
      placement?.append(instance.node, instances.at(-1)?.node, instances.length, total);
      instances.push(instance);
    }
    placement?.finish();
    // A copy has no spare capacity, which each of thousands of rows would keep.
    if (total === keys.length) this.instances = instances.slice();
  }

  /** For each key, the index of the instance in `old` that draws it already, if one does. */
  #match(old: TreeNode[], keys: string[]): (number | undefined)[] {
    const pool = new Map<string, number[]>();
    for (let index = old.length - 1; index >= 0; index--) {
      const instance = old[index];
      const key = this.#list ? instance.scope.key : instance.componentId;
      if (this.#draws(instance, key) && !pool.get(key)?.push(index)) pool.set(key, [index]);
    }
    return keys.map((key) => pool.get(key)?.pop());
  }

  /** Turns the `old` instances before `tail` into those for `keys`, with the fewest moves. The focused one never moves. */
  #rearrange(old: TreeNode[], keys: string[], tail: TreeNode[], fit: Fit): void {
    const {instances, placement, view} = this;
    const matches = this.#match(old, keys);
    const kept = new Set(matches);
    old.forEach((instance, index) => kept.has(index) || this.#drop(instance));
    const first = old.find((_, index) => kept.has(index)) ?? tail.at(0);
    if (!first) return this.#append(keys, fit);

    const added = keys.filter((_, index) => matches[index] === undefined);
    const verdicts = added.length ? this.#admit(added, fit) : ALL_FIT;
    const {focused} = view.focus;
    const pinned = focused
      ? matches.findIndex((match) => match !== undefined && old[match].node.contains(focused))
      : -1;
    const stable = stableItems(matches, pinned);
    let made = 0;
    let run = 0;
    keys.forEach((key, index) => {
      const match = matches[index];
      let instance: TreeNode;
      if (match !== undefined) instance = old[match];
      else if (!verdicts) return;
      else if (made++ && view.scheduler.overdue) return this.invalidate();
      else instance = this.#create(key, verdicts);
      if (stable.has(index)) run = 0;
      else {
        placement?.insert(instance.node, instances.at(-1)?.node, first.node, run++);
        view.focus.moved ||= match !== undefined;
      }
      instances.push(instance);
    });
    for (const instance of tail) instances.push(instance);
    if (keys.length - stable.size > RUN) placement?.resize();
    if (!verdicts) this.#refuse();
  }

  #create(key: string, verdicts: Verdicts): TreeNode {
    const list = this.#list;
    return this.view.instance(this, list ? this.children.ids[0] : key, list?.child(key) ?? this.#scope, verdicts(key));
  }

  /** Undefined if none of these children may be drawn. */
  #admit(keys: string[], fit: Fit): Verdicts | undefined {
    const list = this.#list;
    if (this.#rowFault()) return undefined;
    if (fit === 'fits') return ALL_FIT;
    const {budget} = this.view;
    return list ? budget.admitRows(this.children.ids[0], list.path, keys) : budget.admitChildren(keys, this.#scope);
  }

  /** What would refuse every row of the template alike. */
  #rowFault(): Fault | undefined {
    return this.#list && nestingFault(this, this.children.ids[0], {path: [...this.#list.path, '0']});
  }

  #refuse(): void {
    const {view, owner, placement, instances} = this;
    const notice = view.notice();
    this.#notice = notice;
    placement?.mark(notice);
    placement?.insert(notice, instances.at(-1)?.node, undefined);
    view.report(owner?.definition, this.#rowFault() ?? view.budget.tooMany());
    view.budget.retryLater(this);
  }
}
