import type {Icon} from './icon.js';

/** The name for a control whose content has no words: what its icon means, else `fallback`. False if it has words. */
export function nameIfWordless(control: Element, fallback: string): string | false {
  if (control.textContent!.trim() || control.querySelector('[aria-label], [alt]:not([alt=""])')) return false;
  return control.querySelector<Icon>('a2ui-basic-icon')?.meaning || fallback;
}

const watched = new WeakSet<Element>();

/** Updates `owner` whenever what `content` holds changes: its children are other components, and do not tell it. */
export function watchContent(content: Element, owner: {a2uiUpdate(): void}): void {
  if (watched.has(content)) return;
  watched.add(content);
  new MutationObserver(() => owner.a2uiUpdate()).observe(content, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-label', 'alt'],
  });
}
