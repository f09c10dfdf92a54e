// Faults in how a surface's components fit together.
import type {Definition} from '../protocol/definition.ts';
import {Fault, overLimit, quote} from '../protocol/errors.ts';
import {toPointer} from '../protocol/pointer.ts';
import type {Surface} from './surface.ts';

export const cycleFault = (id: string): Fault =>
  new Fault('CYCLIC_REFERENCE', `The child ${quote(id)} contains itself: a cycle.`);

export const depthFault = ({limits}: Surface): Fault => overLimit('depth', limits, 'The nesting of components');

/** Whose rule keeps this child from standing here, if any does, and why. The root's parent is the reserved `Surface`. */
export function placementFault(parent: Definition | undefined, child: Definition): [Definition, Fault] | undefined {
  const outer = parent?.type ?? 'Surface';
  const {allowedParents} = child.spec;
  const allowedChildren = parent?.spec.allowedChildren;
  const wrongParent = allowedParents?.includes(outer) === false;
  if (!wrongParent && allowedChildren?.includes(child.type) !== false) return undefined;
  const rule = wrongParent ? `allowedParents is [${allowedParents}]` : `allowedChildren is [${allowedChildren}]`;
  const message = `${child.type} cannot be inside ${outer}: ${rule}.`;
  if (wrongParent) return [child, new Fault('UNALLOWED_PARENT', message)];
  const {place, ids, single, template} = parent!.children.find(({ids}) => ids.includes(child.id))!;
  const path = toPointer([...place.split('.'), ...(single ? [] : [template ? 'componentId' : ids.indexOf(child.id)])]);
  return [parent!, new Fault('UNALLOWED_CHILD', message, path)];
}

/** With no component under the root's id, the only one that nothing refers to is the root. In doubt, what shows stays. */
function findRoot(surface: Surface): void {
  const free = new Set(surface.definitions.keys());
  for (const {children} of surface.definitions.values())
    for (const {ids} of children) ids.forEach((id) => free.delete(id));
  if (free.size === 1) [surface.fallbackRootId] = free;
  else if (surface.definitions.size) {
    surface.report({
      code: 'INTEGRITY_ERROR',
      message: `The turn ended with no component ${quote(surface.rootId)} to draw.`,
    });
  }
}

/** At the end of a turn, reports what is missing or misplaced. It needs no data and visits each component once. */
export function audit(surface: Surface): void {
  const {definitions, refused} = surface;
  if (!definitions.has(surface.rootId) && !refused.has(surface.rootId)) findRoot(surface);
  const seen = new Set<string>();
  const visit = (id: string, parent: Definition | undefined, ancestors: string[], depth: number): void => {
    const definition = definitions.get(id);
    if (!definition) {
      if (parent && !refused.has(id))
        surface.reportIn(parent, new Fault('INTEGRITY_ERROR', `The child ${quote(id)} never came.`));
      return;
    }
    const misplaced = placementFault(parent, definition);
    if (misplaced) return surface.reportIn(...misplaced);
    if (ancestors.includes(id)) return surface.reportIn(parent!, cycleFault(id));
    if (parent && depth >= surface.limits.depth) return surface.reportIn(parent, depthFault(surface));
    if (seen.has(id)) return;
    seen.add(id);
    for (const {ids, template} of definition.children) {
      // A template may repeat its own ancestor to draw a tree: the data ends that.
      const line = template ? [] : [...ancestors, id];
      for (const child of ids) visit(child, definition, line, depth + 1);
    }
  };
  visit(surface.drawnRootId, undefined, [], 0);
}
