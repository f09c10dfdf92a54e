import type {Icon} from './icon.js';

/** The name for a control whose content has no words: what its icon means, else `fallback`. False if it has words. */
export function nameIfWordless(control: Element, fallback: string): string | false {
  if (control.textContent!.trim() || control.querySelector('[aria-label], [alt]:not([alt=""])')) return false;
  return control.querySelector<Icon>('a2ui-basic-icon')?.meaning || fallback;
}

const owners = new WeakMap<Node, {a2uiUpdate(): void}>();
let observer: MutationObserver | undefined;

/** Updates `owner` whenever what `content` holds changes: its children are other components, and do not tell it. */
export function watchContent(content: Element, owner: {a2uiUpdate(): void}): void {
  if (owners.has(content)) return;
  owners.set(content, owner);
  observer ??= new MutationObserver((records) => {
    // A set's loop also visits what is added on the way.
    const around = new Set(records.map(({target}) => target));
    for (const node of around) {
      around.add(node.parentNode ?? node);
      owners.get(node)?.a2uiUpdate();
    }
  });
  observer.observe(content, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-label', 'alt'],
  });
}
