import {isBuiltIn} from '../protocol/built-in.ts';
import {applyAccessibility} from './accessibility.ts';
import type {ComponentElement} from './component.ts';

/** Property names are those of catalogs, so there are few. */
const settable = new Map<string, boolean>();

function isSettable(name: string): boolean {
  let known = settable.get(name);
  if (known === undefined) {
    known = name !== '' && !isBuiltIn(name);
    settable.set(name, known);
  }
  return known;
}

/** Gives an element the value of one of its component's properties. */
export function setProperty(node: ComponentElement, name: string, value: unknown): void {
  if (name === 'accessibility') applyAccessibility(node, value);
  else if (node.a2uiSet && name !== 'checks') node.a2uiSet(name, value);
  else if (isSettable(name)) {
    // Built-in members such as `title` would show the word "undefined".
    (node as unknown as Record<string, unknown>)[name] = value ?? (name in HTMLElement.prototype ? '' : value);
  }
}
