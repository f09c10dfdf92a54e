import type {Place} from '../store/place.ts';
import type {TreeNode, TreeSlot} from './tree.ts';

/** How many dropped instances may wait for a new parent. */
const MOST_PARKED = 16;

/**
 * Keeps the instances that the visitor has used when the agent moves them to another parent, or takes their record
 * out of its list for a moment, so that a caret, an open tab or an open dialog survives. Others are drawn afresh.
 */
export class UsedInstances {
  /** By component id and scope. */
  readonly #byId = new Map<string, Map<Place, TreeNode>>();
  readonly #used = new Set<TreeNode>();
  /** Used instances that have left their parent, and may yet turn up under another. */
  readonly #parked = new Set<TreeNode>();

  get waiting(): boolean {
    return this.#parked.size > 0;
  }

  /** Notes that the visitor has used an instance, and so each one around it. */
  use(used: TreeNode): void {
    for (let instance: TreeNode | undefined = used; instance; instance = instance.parent) {
      const {componentId, scope} = instance;
      this.#byId.set(componentId, (this.#byId.get(componentId) ?? new Map<Place, TreeNode>()).set(scope, instance));
      this.#used.add(instance);
      if (scope.parent) scope.touch();
    }
  }

  forget(instance: TreeNode): void {
    if (!this.#used.delete(instance)) return;
    const {componentId, scope} = instance;
    const byScope = this.#byId.get(componentId);
    this.#parked.delete(instance);
    if (byScope?.get(scope) === instance) byScope.delete(scope);
    if (!byScope?.size) this.#byId.delete(componentId);
  }

  drop(instance: TreeNode): void {
    const {scope} = instance;
    const mayReturn = this.#used.has(instance) && (!scope.gone || scope.details?.expected);
    if (!mayReturn || this.#parked.size >= MOST_PARKED) return instance.dispose();
    this.#parked.add(instance);
    // It then watches for its record to come back, or to be given up.
    if (scope.gone) instance.invalidate();
  }

  /** Disposes of the instances that found no new parent. Rows whose records are expected back stay, unless `all`. */
  sweep(all: boolean): void {
    for (const instance of this.#parked) if (all || !instance.scope.details?.expected) instance.dispose();
  }

  /** Whether an instance will still be where it is once the latest definitions and data are drawn. */
  stays(instance: TreeNode): boolean {
    const {parent} = instance;
    if (this.#parked.has(instance) || instance.scope.gone) return false;
    if (!parent) return true;
    const latest = parent.view.surface.definitions.get(parent.componentId);
    const holds =
      latest === parent.definition ||
      (latest?.type === parent.definition?.type &&
        latest?.children.some(({ids}) => ids.includes(instance.componentId)) === true);
    return holds && this.stays(parent);
  }

  /** Moves a used instance to a slot that wants its like, if it is about to lose its place. */
  adopt(slot: TreeSlot, id: string, scope: Place): TreeNode | undefined {
    const instance = this.#byId.get(id)?.get(scope);
    if (!instance || this.stays(instance)) return undefined;
    for (let above = slot.owner; above; above = above.parent) {
      if (above === instance || this.#parked.has(above)) return undefined;
    }
    if (!this.#parked.delete(instance)) instance.slot.release(instance);
    const {node} = instance;
    node.removeAttribute('slot');
    if (node.role === 'listitem') node.role = null;
    instance.slot = slot;
    instance.forget();
    slot.placement?.mark(node);
    this.use(instance);
    slot.view.focus.moved = true;
    return instance;
  }
}
