import type {Scope} from '../store/evaluation.ts';
import type {Instance} from './instance.ts';
import type {Slot} from './slot.ts';

/** How many dropped instances may wait for a new parent. */
const PARKED = 16;

const keyOf = (id: string, {path}: Scope): string => JSON.stringify([id, path]);

/**
 * Keeps the instances that the visitor has used when the agent moves them to another parent, so that a caret, an open
 * tab or an open dialog survives. Others are simply drawn afresh.
 */
export class Memory {
  readonly #used = new Map<string, Instance>();
  /** Spares most new instances the making of a key. */
  readonly #ids = new Set<string>();
  readonly #keys = new Map<Instance, string>();
  /** Used instances that have left their parent, and may yet turn up under another. */
  readonly #parked = new Set<Instance>();

  get waiting(): boolean {
    return this.#parked.size > 0;
  }

  /** Notes that the visitor has used an instance, and so each one around it. */
  use(instance: Instance | undefined): void {
    for (; instance; instance = instance.slot.owner) {
      const key = this.#keys.get(instance) ?? keyOf(instance.componentId, instance.scope);
      this.#ids.add(instance.componentId);
      this.#used.set(key, instance);
      this.#keys.set(instance, key);
    }
  }

  forget(instance: Instance): void {
    const key = this.#keys.get(instance);
    if (key === undefined) return;
    this.#keys.delete(instance);
    this.#parked.delete(instance);
    if (this.#used.get(key) === instance) this.#used.delete(key);
  }

  /** Takes an instance that its slot no longer wants. */
  drop(instance: Instance): void {
    if (this.#keys.has(instance) && this.#parked.size < PARKED) this.#parked.add(instance);
    else instance.dispose();
  }

  /** Disposes of the instances that found no new parent. */
  sweep(): void {
    for (const instance of this.#parked) instance.dispose();
  }

  /** Whether an instance will still be where it is once the latest definitions are drawn. */
  stays(instance: Instance): boolean {
    const {owner} = instance.slot;
    if (this.#parked.has(instance)) return false;
    if (!owner) return true;
    const latest = owner.view.surface.definitions.get(owner.componentId);
    const holds =
      latest === owner.definition ||
      (!!latest &&
        latest.type === owner.definition?.type &&
        latest.children.some(({ids}) => ids.includes(instance.componentId)));
    return holds && this.stays(owner);
  }

  /** Moves a used instance to a slot that wants its like, if it is about to lose its place. */
  adopt(slot: Slot, id: string, key: string, scope: Scope): Instance | undefined {
    const instance = this.#ids.has(id) && this.#used.get(keyOf(id, scope));
    if (!instance || this.stays(instance)) return undefined;
    for (let above = slot.owner; above; above = above.slot.owner)
      if (above === instance || this.#parked.has(above)) return undefined;
    if (!this.#parked.delete(instance)) instance.slot.release(instance);
    const {node} = instance;
    node.removeAttribute('slot');
    if (node.role === 'listitem') node.role = null;
    Object.assign(instance, {slot, key}).forget();
    slot.placement?.mark(node);
    this.use(instance);
    slot.view.focus.moved = true;
    return instance;
  }
}
