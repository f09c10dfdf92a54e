// What the element learns from the page around it.

/** The items of a list in an attribute. */
export const words = (text: string | undefined): string[] | undefined => text?.split(/[\s,]+/).filter(Boolean);

/** The origin of a web address, which may be relative to the page. */
export function originOf(address: string): string | undefined {
  const url = URL.parse(address, document.baseURI);
  return url?.protocol.startsWith('http') ? url.origin : undefined;
}

const DEFAULT_LOCALE = 'en-US';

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
function languageOf(element: Element): string | undefined {
  const root = element.getRootNode();
  observer ??= new MutationObserver(() => followers.forEach((follower) => follower()));
  observer.observe(root, {attributeFilter: ['lang'], subtree: true});
  return (
    element.closest('[lang]')?.getAttribute('lang') || (root instanceof ShadowRoot ? languageOf(root.host) : undefined)
  );
}

/** A valid tag for an element's language. Servers often write `en_US`, or `de_DE.UTF-8`. */
export function localeOf(element: Element): string {
  const tag = languageOf(element)
    ?.trim()
    .replace(/[.@].*/, '')
    .replaceAll('_', '-');
  if (!tag) return DEFAULT_LOCALE;
  // The commonest forms are always valid, and a page that formats nothing then never starts `Intl`.
  if (/^[a-z]{2}(?:-[A-Z]{2})?$/.test(tag)) return tag;
  try {
    return Intl.getCanonicalLocales(tag)[0];
  } catch {
    return DEFAULT_LOCALE;
  }
}

/** Starts or stops calling `listener` when a `lang` attribute changes in a watched tree. */
export function followLanguage(listener: () => void, follow: boolean): void {
  if (follow) followers.add(listener);
  else followers.delete(listener);
}
