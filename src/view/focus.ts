// Moving the focus, across the shadow roots of a page's own elements.

const CONTROL = 'input, textarea, select, button, a[href], [tabindex]';

/** The node's parent, or the host of the shadow root that it stands in. */
export const parentOf = (node: Node): Node | null => node.parentNode ?? (node instanceof ShadowRoot ? node.host : null);

export function isInside(node: Node | null, ancestor: Node): boolean {
  while (node && node !== ancestor) node = parentOf(node);
  return node !== null;
}

/** Unlike `:focus-within`, this also holds while the window is in the background. */
const hasFocus = (element: Element): boolean =>
  element.contains((element.getRootNode() as Document | ShadowRoot).activeElement);

/** Focuses an element, or else the first thing in it that takes the focus. False if nothing does. */
export function focusControl(element: HTMLElement): boolean {
  if (element.tabIndex >= 0 || !element.matches(CONTROL)) element.focus({preventScroll: true});
  if (hasFocus(element)) return true;
  const inside = [...(element.shadowRoot?.children ?? []), ...element.children];
  return inside.some((child) => child instanceof HTMLElement && focusControl(child));
}

/** Scrolls as little as shows the element, or its start if it is too tall. */
export function bringIntoView(element: Element): void {
  const tall = element.getBoundingClientRect().height > innerHeight;
  element.scrollIntoView({block: tall ? 'start' : 'nearest', inline: 'nearest'});
}

/** Focuses content that is no control. It is read out, and so is what streams into it while it has the focus. */
export function focusAnswer(element: HTMLElement): void {
  const wanted = {tabindex: '-1', 'aria-live': 'polite', 'data-answer': ''};
  const added = Object.entries(wanted).filter(([name]) => !element.hasAttribute(name));
  for (const [name, value] of added) element.setAttribute(name, value);
  const restore = (): void => {
    // The window has lost the focus, and will give it back.
    if ((element.getRootNode() as ShadowRoot).activeElement === element) return;
    element.removeEventListener('blur', restore);
    for (const [name] of added) element.removeAttribute(name);
  };
  element.addEventListener('blur', restore);
  element.focus({preventScroll: true});
}

/** Has a screen reader say the start of an element's text, in browsers that can, while the focus stays where it is. */
export function announce(element: HTMLElement & {ariaNotify?(words: string): void}): void {
  element.ariaNotify?.(element.innerText.slice(0, 500));
}
