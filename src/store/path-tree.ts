import type {Path} from '../protocol/pointer.ts';

/** Values kept by path, so that asking about one path costs nothing for the others. */
export class PathTree<T> {
  value: T | undefined;
  readonly #children = new Map<string, PathTree<T>>();

  make(path: Path, depth = 0): PathTree<T> {
    if (depth === path.length) return this;
    const child = this.#children.get(path[depth]) ?? new PathTree<T>();
    this.#children.set(path[depth], child);
    return child.make(path, depth + 1);
  }

  /** Whether there is a value at a path, above it or below it. */
  overlaps(path: Path, depth = 0): boolean {
    if (this.value) return true;
    if (depth === path.length) return this.#children.size > 0;
    return this.#children.get(path[depth])?.overlaps(path, depth + 1) ?? false;
  }
}
