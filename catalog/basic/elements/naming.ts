import type {ComponentElement} from '../../../src/view/component.ts';
import type {BasicIcon} from './icon.ts';

/** The name for a control whose content has no words: what its icon means, else the fallback. False if it has words. */
export function nameIfWordless(control: Element, fallback: () => string): string | false {
  if (control.textContent.trim() || control.querySelector('[aria-label], [alt]:not([alt=""])')) return false;
  return control.querySelector<BasicIcon>('.a2ui-icon')?.meaning || fallback();
}

/** Bubbles from an element that has lost its words, which spares what is around it from watching for that. */
export const EMPTIED = 'a2ui-emptied';

const watched = new WeakSet<Node>();
let observer: MutationObserver | undefined;

/** Updates the parent of `content` whenever what that holds changes: those are other components, and do not tell it. */
export function watchContent(content: Element): void {
  if (watched.has(content)) return;
  watched.add(content);
  observer ??= new MutationObserver((records) => {
    // A set's loop also visits what is added on the way.
    const around = new Set(records.map(({target}) => target));
    for (const node of around) {
      around.add(node.parentNode ?? node);
      if (watched.has(node)) (node.parentNode as ComponentElement | null)?.a2uiUpdate?.();
    }
  });
  observer.observe(content, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-label', 'alt', 'class'],
  });
}
