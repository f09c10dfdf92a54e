import type {Path} from '../protocol/pointer.ts';

/** Values kept by path, so that finding those at, above or below a path costs nothing for the others. */
export class PathTree<T> {
  value: T | undefined;
  children: Map<string, PathTree<T>> | undefined;
  readonly #parent: PathTree<T> | undefined;
  readonly #key: string;

  constructor(parent?: PathTree<T>, key = '') {
    this.#parent = parent;
    this.#key = key;
  }

  find(path: Path, depth = 0): PathTree<T> | undefined {
    return depth === path.length ? this : this.children?.get(path[depth])?.find(path, depth + 1);
  }

  make(path: Path, depth = 0): PathTree<T> {
    return depth === path.length ? this : this.child(path[depth]).make(path, depth + 1);
  }

  child(key: string): PathTree<T> {
    let child = this.children?.get(key);
    if (!child) (this.children ??= new Map()).set(key, (child = new PathTree(this, key)));
    return child;
  }

  /** Drops the value, and with it every node that then leads to none. */
  clear(): void {
    this.value = undefined;
    this.#prune();
  }

  #prune(): void {
    const parent = this.#parent;
    if (!parent || this.value || this.children?.size) return;
    parent.children!.delete(this.#key);
    parent.#prune();
  }

  /** The values at this node and below it. */
  all(found: T[] = []): T[] {
    if (this.value) found.push(this.value);
    this.children?.forEach((child) => child.all(found));
    return found;
  }

  /** The values that overlap a path: above it, at it and below it. */
  around(path: Path, depth = 0, found: T[] = []): T[] {
    if (depth === path.length) return this.all(found);
    if (this.value) found.push(this.value);
    return this.children?.get(path[depth])?.around(path, depth + 1, found) ?? found;
  }

  /** Whether `around` would find anything. */
  overlaps(path: Path, depth = 0): boolean {
    if (this.value) return true;
    return depth === path.length ? !!this.children?.size : !!this.children?.get(path[depth])?.overlaps(path, depth + 1);
  }
}
