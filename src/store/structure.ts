// Faults in how a surface's components fit together.
import type {Definition} from '../protocol/definition.ts';
import {Fault, overLimit, quote} from '../protocol/errors.ts';
import type {Origin} from '../protocol/origin.ts';
import {toPointer} from '../protocol/pointer.ts';
import type {Surface} from './surface.ts';

/** `parent` is the component that closes the cycle by naming this child. */
export const cycleFault = (id: string, parent?: Definition): Fault =>
  new Fault(
    'CYCLIC_REFERENCE',
    `The child ${quote(id)} contains itself: a cycle.`,
    parent && pointerToChild(parent, id),
  );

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
  return [parent!, new Fault('UNALLOWED_CHILD', message, pointerToChild(parent!, child.id))];
}

/** Where a component names one of its children. */
function pointerToChild(parent: Definition, id: string): string | undefined {
  const children = parent.children.find(({ids}) => ids.includes(id));
  if (!children) return undefined;
  const {place, ids, single, template} = children;
  return toPointer([...place.split('.'), ...(single ? [] : [template ? 'componentId' : ids.indexOf(id)])]);
}

/** With no component under the root's id, the only one that nothing refers to is the root. In doubt, what shows stays. */
function findRoot(surface: Surface, origin: Origin | undefined): void {
  const free = new Set(surface.definitions.keys());
  for (const {children} of surface.definitions.values())
    for (const {ids} of children) ids.forEach((id) => free.delete(id));
  if (free.size === 1) [surface.fallbackRootId] = free;
  else if (surface.definitions.size) {
    surface.report({
      code: 'INTEGRITY_ERROR',
      message: `The turn ended with no component ${quote(surface.rootId)} to draw.`,
      ...origin?.(''),
    });
  }
}

/** At the end of a turn, reports what is missing or misplaced. It needs no data and visits each component once. */
export function audit(surface: Surface, origin?: Origin): void {
  const {definitions, refused} = surface;
  if (!definitions.has(surface.rootId) && !refused.has(surface.rootId)) findRoot(surface, origin);
  const seen = new Set<string>();
  let missing = 0;
  const ancestors: string[] = [];
  // A template may repeat its own ancestor to draw a tree, since the data ends that. So only ancestors from `first` count.
  const visit = (id: string, parent: Definition | undefined, first: number): void => {
    const definition = definitions.get(id);
    if (!definition) {
      if (!parent || refused.has(id)) return;
      const fault = new Fault('INTEGRITY_ERROR', `The child ${quote(id)} never came.`);
      // Finding the place takes a pass over the children, and few of many such errors are heard.
      if (missing++ < surface.limits.errors) fault.path = pointerToChild(parent, id);
      return surface.reportIn(parent, fault);
    }
    const misplaced = placementFault(parent, definition);
    if (misplaced) return surface.reportIn(...misplaced);
    if (ancestors.includes(id, first)) return surface.reportIn(parent!, cycleFault(id, parent));
    if (parent && ancestors.length >= surface.limits.depth) return surface.reportIn(parent, depthFault(surface));
    if (seen.has(id)) return;
    seen.add(id);
    ancestors.push(id);
    for (const {ids, template} of definition.children) {
      for (const child of ids) visit(child, definition, template ? ancestors.length : first);
    }
    ancestors.pop();
  };
  visit(surface.drawnRootId, undefined, 0);
}
