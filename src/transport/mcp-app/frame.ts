// Makes the page in the frame look like its host, and tells how high it needs to be.
import {isObject, member} from '../../protocol/json.ts';

/** Room above and below a dialog, in pixels. */
const DIALOG_MARGIN = 64;

/** A token whose variable the host does not set has no value, and keeps its default. The page's own rules win. */
const TOKENS = `:where(:root) {
  font-family: var(--font-sans, system-ui, sans-serif);
  font-size: var(--font-text-md-size, medium);
  color: var(--color-text-primary, CanvasText);
  --a2ui-surface: var(--color-background-primary);
  --a2ui-text: var(--color-text-primary);
  --a2ui-muted: var(--color-text-secondary);
  --a2ui-border: var(--color-border-primary);
  --a2ui-focus: var(--color-ring-primary);
  --a2ui-error: var(--color-text-danger);
  --a2ui-warning: var(--color-text-warning);
  --a2ui-code-font: var(--font-mono);
  --a2ui-radius: var(--border-radius-md);
}`;

/** Gives a function that takes the host's context, or what has changed of it. */
export function hostLook(): (context: unknown) => void {
  const page = document.documentElement;
  const tokens = new CSSStyleSheet();
  tokens.replaceSync(TOKENS);
  // A constructed sheet could not import.
  const fontSheet = document.createElement('style');
  return (context) => {
    const [theme, locale, styles] = ['theme', 'locale', 'styles'].map((name) => member(context, name));
    const [variables, fonts] = [member(styles, 'variables'), member(member(styles, 'css'), 'fonts')];
    if (!document.adoptedStyleSheets.includes(tokens)) document.adoptedStyleSheets.push(tokens);
    if (theme === 'light' || theme === 'dark') page.style.colorScheme = theme;
    if (typeof locale === 'string') page.lang = locale;
    for (const [name, value] of Object.entries(isObject(variables) ? variables : {})) {
      if (name.startsWith('--') && typeof value === 'string') page.style.setProperty(name, value);
    }
    if (typeof fonts === 'string') {
      fontSheet.textContent = fonts;
      document.head.append(fontSheet);
    }
  };
}

export function watchHeight(element: Element, signal: AbortSignal, report: (height: number) => void): void {
  const page = document.documentElement;
  /** A dialog takes no room in the page, and is squeezed into whatever the frame has. */
  const dialogs = new Set<HTMLDialogElement>();
  const sizes = new ResizeObserver(() => {
    for (const dialog of dialogs) {
      if (dialog.open && dialog.isConnected) continue;
      dialogs.delete(dialog);
      for (const box of [dialog, ...dialog.children]) sizes.unobserve(box);
    }
    // A page whose height is 100% is only as high as its frame, and the element overflows it.
    const heights = [page.offsetHeight, element.getBoundingClientRect().bottom + scrollY];
    report(Math.ceil(Math.max(...heights, ...[...dialogs].map(({scrollHeight}) => scrollHeight + DIALOG_MARGIN))));
  });
  // A dialog takes the focus as it opens. Its own events do not leave its shadow root.
  const findDialog = (event: Event) => {
    for (const dialog of event.composedPath().filter((node) => node instanceof HTMLDialogElement)) {
      dialogs.add(dialog);
      for (const box of [dialog, ...dialog.children]) sizes.observe(box);
    }
  };
  element.shadowRoot?.addEventListener('focusin', findDialog, {signal});
  element.shadowRoot?.addEventListener('toggle', findDialog, {signal, capture: true});
  sizes.observe(page);
  sizes.observe(element);
  signal.addEventListener('abort', () => sizes.disconnect());
}
