// Small helpers for the elements that are too numerous to draw with templates.
import type {Accessibility} from '../../../src/view/component.ts';

let lastId = 0;

/** An id for ARIA references. One component can be drawn many times, so its own id will not do. */
export const uniqueId = (): string => `a2ui-${++lastId}`;

/** Sets an attribute, or removes it when the value is empty. */
export function setAttribute(element: Element, name: string, value: string | false | undefined): void {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Replaces the classes that an element gave itself, and keeps any that others gave it. */
export function replaceClasses(element: Element, old: string | undefined, classes: string): void {
  if (element.className === (old ?? '')) element.className = classes;
  else {
    if (old) element.classList.remove(...old.split(' '));
    element.classList.add(...classes.split(' '));
  }
}

/** A new element with a class and a part. */
export function build<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className?: string,
  part?: string,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (part) element.setAttribute('part', part);
  return element;
}

export function setLabel(element: Element, text = ''): void {
  if (element.textContent !== text) element.textContent = text;
}

export function describe(element: Element, accessibility: Accessibility | undefined): void {
  setAttribute(element, 'aria-label', accessibility?.label);
  setAttribute(element, 'aria-description', accessibility?.description);
}

/** Changes only what follows the common start, so that a selection within that stays. */
export function setText(node: Text, text: string): void {
  const old = node.data;
  if (old === text) return;
  let same = text.startsWith(old) ? old.length : 0;
  while (same < old.length && old[same] === text[same]) same++;
  node.replaceData(same, old.length, text.slice(same));
}
