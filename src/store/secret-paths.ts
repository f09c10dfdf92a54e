import type {Definition} from '../protocol/definition.ts';
import type {Binding} from '../protocol/expression.ts';
import type {Json} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import type {Budget} from './budget.ts';
import {itemsOf} from './data-model.ts';
import {itemScope, resolvePath, ROOT_SCOPE, type Scope} from './scope.ts';

interface Content {
  definitions: ReadonlyMap<string, Definition>;
  drawnRootId: string;
  limits: Limits;
  budget: Budget;
  data: {get(path: Path): Json | undefined};
}

/** What an obscured field is bound to. */
export function secretBinding(definition: Definition | undefined): Binding | undefined {
  const value = definition?.traits.obscured ? definition.properties.value : undefined;
  return value?.kind === 'binding' ? value : undefined;
}

/** These components, and all that contain one of them. */
function withAncestors(definitions: Content['definitions'], ids: string[]): Set<string> {
  const parents = new Map<string, string[]>();
  for (const {id, children} of definitions.values()) {
    for (const child of children.flatMap((group) => group.ids)) {
      if (!parents.get(child)?.push(id)) parents.set(child, [id]);
    }
  }
  const found = new Set(ids);
  for (const id of found) for (const parent of parents.get(id) ?? []) found.add(parent);
  return found;
}

/** Finds every path that these obscured fields are bound to, each with its field's id, whether or not they have been drawn yet. */
export function findSecretPaths(surface: Content, fields: ReadonlyMap<string, Binding>): [Path, string][] {
  const found: [Path, string][] = [];
  const relative: string[] = [];
  for (const [id, {from, path}] of fields) {
    if (from !== 'item') found.push([path, id]);
    if (from !== 'root') relative.push(id);
  }
  surface.budget.redone(fields.size);
  if (!relative.length) return found;

  const {definitions, limits} = surface;
  const relevant = withAncestors(definitions, relative);
  const repeated = new Set<string>();
  // What lies beyond this could not be drawn.
  let steps = limits.instances;
  const visit = (id: string, scope: Scope, seen: Set<string>, depth: number): void => {
    if (steps-- < 0 || !relevant.has(id) || seen.has(id) || depth > limits.depth) return;
    seen.add(id);
    const binding = fields.get(id);
    if (binding) found.push([resolvePath(surface, binding, scope), id]);
    for (const {ids, template} of definitions.get(id)?.children ?? []) {
      if (!template) {
        for (const child of ids) visit(child, scope, seen, depth + 1);
        continue;
      }
      const list = resolvePath(surface, template, scope);
      const pair = toPointer([ids[0], ...list]);
      if (!relevant.has(ids[0]) || repeated.has(pair)) continue;
      repeated.add(pair);
      for (const {key} of itemsOf(surface.data.get(list))) visit(ids[0], itemScope(list, key), new Set(), depth + 1);
    }
  };
  visit(surface.drawnRootId, ROOT_SCOPE, new Set(), 0);
  surface.budget.redone(10 * (definitions.size + limits.instances - steps));
  return found;
}
