import {BaseElement, type Accessibility, type ComponentHost} from '../../../src/view/component.ts';

type ClassName = string | false;

/** The fields of the numerous elements have no initial values: a class with none needs no constructor to be run. */
export abstract class Component extends BaseElement {
  declare a2ui: ComponentHost;
  #classes?: string;

  abstract a2uiUpdate(): void;

  /** Touches the DOM only when the classes differ, so an element with none never gains the attribute. */
  protected setClasses(first?: ClassName, second?: ClassName, third?: ClassName): void {
    const value = first || second || third ? [first, second, third].filter(Boolean).join(' ') : '';
    if (value !== (this.#classes ?? '')) this.className = this.#classes = value;
  }
}

/** A component that gives `accessibility` to an inner element, where the view would give it to the host. */
export abstract class NamedComponent extends Component {
  declare accessibility?: Accessibility;
}

// The view looks for the property.
NamedComponent.prototype.accessibility = undefined;

let lastId = 0;

/** An id for ARIA references. One component can be drawn many times, so its own id will not do. */
export const uniqueId = (): string => `a2ui-${++lastId}`;

/** Sets an attribute, or removes it when the value is empty. */
export function setAttribute(element: Element, name: string, value: string | false | undefined): void {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** A new element with a class and a part. The numerous controls are built with this, as templates cost twice as much. */
export function build<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  part = className,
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
