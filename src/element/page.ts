// What the element learns from the page around it.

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

/** The language that an element inherits, across shadow roots. */
export function languageOf(element: Element): string | undefined {
  const {host} = element.getRootNode() as ShadowRoot;
  return element.closest('[lang]')?.getAttribute('lang') || (host instanceof Element ? languageOf(host) : undefined);
}

const followers = new Set<() => void>();
let observer: MutationObserver | undefined;

/** Starts or stops calling `listener` when a `lang` attribute changes anywhere in the document. */
export function followLanguage(listener: () => void, follow: boolean): void {
  observer ??= new MutationObserver(() => followers.forEach((follower) => follower()));
  if (!follow) followers.delete(listener);
  if (!followers.size) {
    if (follow) observer.observe(document, {attributeFilter: ['lang'], subtree: true});
    else observer.disconnect();
  }
  if (follow) followers.add(listener);
}
