import type {Accessibility, ComponentElement} from './component.ts';

/** Applies a component's `accessibility`. An element with an inner control takes the label itself. */
export function applyAccessibility(node: ComponentElement, value: unknown): void {
  const {label, description, live, hidden} = (value ?? {}) as Accessibility & {live?: string; hidden?: boolean};
  const set = (name: string, text: string | false | undefined): void =>
    text ? node.setAttribute(name, text) : node.removeAttribute(name);
  set('aria-live', live !== 'off' && live);
  set('aria-hidden', hidden && 'true');
  // What assistive technology cannot see must not take the focus either.
  node.inert = !!hidden;
  if ('accessibility' in node) node.accessibility = {label, description};
  else {
    set('aria-label', label);
    set('aria-description', description);
    // An element with no role cannot have a name.
    if (!node.role || node.role === 'group') set('role', (label || description) && 'group');
  }
}
