import type {Fault} from '../protocol/errors.ts';
import type {Children} from '../protocol/expression.ts';
import {sameJson} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import {itemKeys, itemScope} from '../store/census.ts';
import {resolvePath, ROOT_SCOPE} from '../store/evaluation.ts';
import {cycleFault, depthFault} from '../store/structure.ts';
import {NO_TOPICS, resubscribe, type Topic, type Watcher} from '../store/topic.ts';
import type {Admission, Instance} from './instance.ts';
import type {Placement} from './placement.ts';
import type {Task} from './scheduler.ts';
import type {SurfaceView} from './surface-view.ts';

/** The instances that stand in one place of a component: its child, its list of children or its template's items. */
export class Slot implements Watcher, Task {
  instances: Instance[] = [];
  queued = false;
  readonly view: SurfaceView;
  /** Absent for the root. */
  readonly owner: Instance | undefined;
  /** Absent where the owner's element places the nodes itself. */
  readonly placement: Placement | undefined;
  #children: Children | undefined;
  /** The path of the template's list. */
  #list: Path | undefined;
  /** What is left to do: compare all the keys afresh, or just remove some and add others at the end. */
  #rescan = false;
  readonly #removals: string[] = [];
  #additions: string[] = [];
  /** The verdict on additions that wait for the next slice. Counting them again could take all of it. */
  #admitted: ((key: string) => Admission) | undefined;
  #topics = NO_TOPICS;
  /** Stands for all the children that were refused as too many. */
  #notice: HTMLElement | undefined;
  #nodes: HTMLElement[] | undefined;

  constructor(view: SurfaceView, owner: Instance | undefined, placement: Placement | undefined) {
    this.view = view;
    this.owner = owner;
    this.placement = placement;
  }

  get itemsOnly(): boolean {
    return true;
  }

  /** The same array for as long as its nodes are the same. */
  get nodes(): HTMLElement[] {
    return (this.#nodes ??= [...this.instances.map(({node}) => node), ...(this.#notice ? [this.#notice] : [])]);
  }

  /** Draws these children, if they are not the ones drawn already. */
  show(children: Children, admission: Admission): void {
    if (children === this.#children) return;
    this.#children = children;
    this.#rescan = true;
    this.#admitted = undefined;
    this.#draw(admission);
  }

  invalidate(key?: string, removed?: boolean): void {
    this.#admitted = undefined;
    // With nothing drawn yet, the value may not be a list at all.
    if (key === undefined || !this.instances.length || this.#notice || this.#topics.length > 1) this.#rescan = true;
    else (removed ? this.#removals : this.#additions).push(key);
    this.view.scheduler.add(this);
  }

  update(): void {
    this.#draw('unchecked');
    this.nodesChanged();
  }

  nodesChanged(): void {
    this.#nodes = undefined;
    if (this.#children!.place !== 'children') this.owner?.invalidate();
  }

  /** Why a component cannot be nested here in a scope of this depth, if it cannot. */
  nestingFault(id: string, scopeDepth: number): Fault | undefined {
    let depth = 0;
    for (let above = this.owner; above; above = above.slot.owner, depth++) {
      // Only a template that goes deeper into the data may repeat an ancestor.
      if (above.componentId === id && above.scope.path.length >= scopeDepth) return cycleFault(id);
    }
    const {surface} = this.view;
    return depth < surface.limits.depth ? undefined : depthFault(surface);
  }

  /** Lets go of an instance that another slot takes over. */
  release(instance: Instance): void {
    this.instances = this.instances.filter((other) => other !== instance);
    this.placement?.remove(instance.node);
    this.invalidate();
  }

  /** `keep` sets aside what the visitor has used, in case it turns up elsewhere. */
  dispose(keep: boolean): void {
    this.queued = false;
    this.#watch(NO_TOPICS);
    this.view.starved.delete(this);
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

  #watch(topics: readonly Topic[]): void {
    this.#topics = resubscribe(this, this.#topics, topics);
  }

  #drop(instance: Instance): void {
    this.placement?.remove(instance.node);
    this.view.memory.drop(instance);
  }

  /** The key of each wanted child: its id, or its key in the template's list. */
  #keys(): string[] {
    const {surface} = this.view;
    const {ids, template} = this.#children!;
    const scope = this.owner?.scope ?? ROOT_SCOPE;
    const list = template && resolvePath(surface, template, scope);
    const [first] = this.instances;
    if (first && (!sameJson(list, this.#list) || (list && first.componentId !== ids[0]))) {
      for (const instance of this.instances.splice(0)) this.#drop(instance);
    }
    this.#list = list;
    if (!list) {
      this.#watch(NO_TOPICS);
      return ids;
    }
    const paths =
      template.from === 'either' && scope.path.length ? [template.path, scope.path.concat(template.path)] : [list];
    this.#watch(paths.map((path) => surface.model.topic(path)));
    return itemKeys(surface, list);
  }

  #draw(admission: Admission): void {
    this.#nodes = undefined;
    this.#notice?.remove();
    this.#notice = undefined;
    let keys = this.#additions;
    this.#additions = [];
    const {instances} = this;
    const removals = this.#removals;
    if (removals.length && !this.#rescan) {
      const index = instances.findIndex(({key}) => key === removals[0]);
      // Several changes at once are found by comparing, which then costs less than a search for each.
      if (index < 0 || removals.length > 1 || keys.length) this.#rescan = true;
      else this.#drop(instances.splice(index, 1)[0]);
    }
    removals.length = 0;
    if (this.#rescan) {
      this.#rescan = false;
      keys = this.#keys();
      let same = 0;
      while (same < instances.length && instances[same].key === keys[same]) same++;
      if (same) keys = keys.slice(same);
      if (same < instances.length) return this.#rearrange(instances.splice(same), keys, admission);
    }
    if (keys.length) this.#append(keys, admission);
  }

  #append(keys: string[], admission: Admission): void {
    const {instances, placement, view} = this;
    const admit = this.#admitted ?? this.#admit(keys, admission);
    this.#admitted = undefined;
    const total = instances.length + keys.length;
    for (let index = 0; admit && index < keys.length; index++) {
      if (index && view.scheduler.overdue) {
        if (!this.queued) this.#admitted = admit;
        this.#additions = keys.slice(index).concat(this.#additions);
        view.scheduler.add(this);
        break;
      }
      const instance = this.#create(keys[index], admit);
      placement?.append(instance.node, instances.at(-1)?.node, instances.length, total);
      instances.push(instance);
    }
    placement?.finish();
    if (!admit) this.#refuse();
  }

  /** Turns the `old` instances at the end of the list into those for `keys`. The one with the focus never moves. */
  #rearrange(old: Instance[], keys: string[], admission: Admission): void {
    const {instances, placement, view} = this;
    const pool = new Map<string, number[]>();
    for (let index = old.length; index--;) {
      const {key} = old[index];
      if (!pool.get(key)?.push(index)) pool.set(key, [index]);
    }
    const matches = keys.map((key) => pool.get(key)?.pop());
    const kept = new Set(matches);
    old.forEach((instance, index) => kept.has(index) || this.#drop(instance));
    const first = old.find((_, index) => kept.has(index));
    if (!first) return this.#append(keys, admission);

    const admit = this.#admit(
      keys.filter((_, index) => matches[index] === undefined),
      admission,
    );
    const anchor = old.findIndex(({node}, index) => kept.has(index) && node.contains(view.focus.focused));
    let [settled, made] = [-1, 0];
    keys.forEach((key, index) => {
      const match = matches[index];
      if (match === undefined) {
        if (!admit) return;
        if (made++ && view.scheduler.overdue) return this.invalidate();
      }
      const instance = match === undefined ? this.#create(key, admit!) : old[match];
      if (match !== undefined && match > settled && (settled >= anchor || match <= anchor)) settled = match;
      else {
        placement?.insert(instance.node, instances.at(-1)?.node, first.node);
        view.focus.moved ||= match !== undefined;
      }
      instances.push(instance);
    });
    if (!admit) this.#refuse();
  }

  #create(key: string, admit: (key: string) => Admission): Instance {
    const list = this.#list;
    const id = list ? this.#children!.ids[0] : key;
    const scope = list ? itemScope(list, key) : (this.owner?.scope ?? ROOT_SCOPE);
    return this.view.instance(this, id, key, scope, admit(key));
  }

  /**
   * Counts what these children would expand to, before any is built. Undefined if none may be. If one alone is too
   * large, the cause is looked for inside it, so that what stands beside the cause is still drawn.
   */
  #admit(keys: string[], admission: Admission): ((key: string) => Admission) | undefined {
    if (this.#itemFault()) return undefined;
    if (admission === 'counted') return counted;
    const {view} = this;
    const {census} = view;
    const scope = this.owner?.scope ?? ROOT_SCOPE;
    if (this.#list) return view.fits(census.ofItems(this.#children!.ids[0], this.#list, keys)) ? counted : undefined;
    if (!view.fits(keys.length)) return undefined;
    const counts = keys.map((id) => census.of(id, scope));
    if (view.fits(counts.reduce((sum, count) => sum + count, 0))) return counted;
    const room = view.quota.room('instances');
    const share = counts.some((count) => count > room) ? room : room / keys.length;
    const heavy = keys.filter((_, index) => counts[index] > share);
    const refused = new Set(heavy);
    return (key) => (refused.has(key) && heavy.length > 1 ? 'refused' : 'unchecked');
  }

  /** What would refuse every item of the template alike. */
  #itemFault(): Fault | undefined {
    return this.#list && this.nestingFault(this.#children!.ids[0], this.#list.length + 1);
  }

  #refuse(): void {
    const {view, owner, placement, instances} = this;
    const notice = (this.#notice = view.notice());
    placement?.mark(notice);
    placement?.insert(notice, instances.at(-1)?.node, undefined);
    view.report(owner?.definition, this.#itemFault() ?? view.tooMany());
    view.starve(this);
  }
}

const counted = (): Admission => 'counted';
