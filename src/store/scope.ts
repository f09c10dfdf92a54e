import type {Binding} from '../protocol/expression.ts';
import type {Json} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';

/** The template item that relative paths start from. A rendered row's follows its record, so keep no copy of `path`. */
export interface Scope {
  readonly path: Path;
  readonly index?: number;
  /** The record has left its list, and `path` now leads to another or to none. */
  readonly gone?: boolean;
}

export const ROOT_SCOPE: Scope = {path: []};

export const itemScope = (list: Path, key: string): Scope => ({path: list.concat(key), index: Number(key)});

/** The path that a binding means in a scope. */
export function resolvePath(
  {data}: {data: {get(path: Path): Json | undefined}},
  {from, path}: Binding,
  scope: Scope,
): Path {
  if (from === 'root') return path;
  const base = scope.path;
  if (!base.length) return path;
  if (from === 'either') {
    const has = (start: Path): boolean => data.get([...start, ...path.slice(0, 1)]) !== undefined;
    if (!has(base) && has([])) return path;
  }
  return base.concat(path);
}
