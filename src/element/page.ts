// What the element learns from the page around it.

/** The items of a list in an attribute. */
export const words = (text: string | undefined): string[] | undefined => text?.split(/[\s,]+/).filter(Boolean);

let parsed: Promise<void> | undefined;

/** Undefined once the document is parsed and its deferred scripts have run; until then, a promise of that. */
export function whenParsed(): Promise<void> | undefined {
  // `interactive` covers both the deferred scripts and the time after them.
  const timing = () => performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
  const {readyState} = document;
  if (readyState === 'complete' || (readyState === 'interactive' && timing()?.domContentLoadedEventStart !== 0))
    return undefined;
  return (parsed ??= new Promise((resolve) => {
    for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, () => resolve(), {once: true});
  }));
}

const followers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** The language that an element inherits, across shadow roots. From now on, each tree on the way is watched. */
export function languageOf(element: Element): string | undefined {
  const root = element.getRootNode();
  observer ??= new MutationObserver(() => followers.forEach((follower) => follower()));
  observer.observe(root, {attributeFilter: ['lang'], subtree: true});
  return (
    element.closest('[lang]')?.getAttribute('lang') || (root instanceof ShadowRoot ? languageOf(root.host) : undefined)
  );
}

/** Starts or stops calling `listener` when a `lang` attribute changes in a watched tree. */
export function followLanguage(listener: () => void, follow: boolean): void {
  if (follow) followers.add(listener);
  else followers.delete(listener);
}
