import type {Children} from '../protocol/expression.ts';
import {isObject, keysOf} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import {itemScope, resolvePath, type Scope} from '../store/scope.ts';
import type {Surface} from '../store/surface.ts';

/** The keys of the items that a template repeats over. Holes and nulls, which deleting leaves, are not items. */
export function itemKeys(surface: Surface, path: Path): string[] {
  const list = surface.data.get(path);
  if (isObject(list) && surface.codec.mapsAreLists) return keysOf(list).filter((key) => list[key] !== null);
  const keys: string[] = [];
  if (Array.isArray(list)) list.forEach((item, index) => item === null || keys.push(String(index)));
  return keys;
}

/** Steps that a count may always take, so that small components still pass once a hostile one has used up the rest. */
const ALLOWANCE = 64;

/**
 * Counts the instances that a component would expand to, before any is built. The answer is Infinity as soon as it
 * is over `room`. Counts are remembered, so a counter holds only while components and data stay as they are.
 */
export class InstanceCounter {
  readonly #surface: Surface;
  readonly #room: number;
  /** Counts that are the same in every scope. */
  readonly #fixed = new Map<string, number>();
  /** The components being counted, each with the depth of its scope. */
  readonly #open = new Map<string, number>();
  #steps: number;
  /** These rise when a count depends on its scope, or on its ancestors. */
  #scoped = 0;
  #cut = 0;

  constructor(surface: Surface, room: number) {
    this.#surface = surface;
    this.#room = room;
    this.#steps = 4 * room;
  }

  of(id: string, scope: Scope): number {
    this.#steps = Math.max(this.#steps, ALLOWANCE);
    return this.#count(id, scope, 0);
  }

  /** All the instances of a template. */
  ofItems(id: string, list: Path, keys: string[], depth = 0): number {
    const definition = this.#surface.definitions.get(id);
    if (!definition?.children.length) return (definition?.cost ?? 1) * keys.length;
    let total = 0;
    for (let index = 0; index < keys.length && total <= this.#room; index++) {
      const fixed = this.#fixed.get(id);
      if (fixed !== undefined) return total + fixed * (keys.length - index);
      const scope = itemScope(list, keys[index]);
      total += depth ? this.#count(id, scope, depth) : this.of(id, scope);
    }
    return total;
  }

  #count(id: string, scope: Scope, depth: number): number {
    const fixed = this.#fixed.get(id);
    if (fixed !== undefined) return fixed;
    const definition = this.#surface.definitions.get(id);
    if (!definition?.children.length) return definition?.cost ?? 1;
    const outer = this.#open.get(id);
    if (depth >= this.#surface.limits.depth || (outer !== undefined && scope.path.length <= outer)) {
      this.#cut++;
      return 1;
    }
    const scoped = this.#scoped;
    const cut = this.#cut;
    this.#open.set(id, scope.path.length);
    let total = definition.cost;
    for (const children of definition.children) total += this.#children(children, scope, depth + 1);
    if (outer === undefined) this.#open.delete(id);
    else this.#open.set(id, outer);
    if (total > this.#room) total = Infinity;
    if (scoped === this.#scoped && cut === this.#cut && this.#steps >= 0) this.#fixed.set(id, total);
    return total;
  }

  #children({ids, template}: Children, scope: Scope, depth: number): number {
    if (this.#steps < 0) return Infinity;
    if (template) {
      const list = resolvePath(this.#surface, template, scope);
      const keys = itemKeys(this.#surface, list);
      this.#steps -= 1 + keys.length;
      // The items have scopes of their own, so only the template's path ties the count to this one.
      const scoped = this.#scoped + (template.from === 'root' ? 0 : 1);
      const total = this.ofItems(ids[0], list, keys, depth);
      this.#scoped = scoped;
      return total;
    }
    let total = 0;
    for (const id of ids) {
      this.#steps--;
      total += this.#count(id, scope, depth);
      if (total > this.#room) return Infinity;
    }
    return total;
  }
}
