import controls from './controls.css';
import elsewhere from './elsewhere.css';
import layout from './layout.css';
import media from './media.css';
import panels from './panels.css';
import text from './text.css';

/** Layout comes last: where a component sits overrides how it would size itself. */
const styles: string[] = [text, media, controls, panels, layout];

function lazySheet(css: string): () => CSSStyleSheet {
  let sheet: CSSStyleSheet | undefined;
  return () => {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
    }
    return sheet;
  };
}

/** The one stylesheet of the basic elements. Every rule hangs on a class that starts with `a2ui-`. */
export const basicStyleSheet = lazySheet(styles.join(''));
const elsewhereSheet = lazySheet(elsewhere);

const styled = new WeakSet<Node>();

/** Brings the styles to the document or shadow root that an element is in, unless that has them. */
export function adoptStyles(element: Element): void {
  const root = element.getRootNode() as Document | ShadowRoot;
  // A stylesheet belongs to one document, and an element may have left again before it hears that it came.
  if (styled.has(root) || !element.isConnected || element.ownerDocument !== document) return;
  styled.add(root);
  if (!root.adoptedStyleSheets.includes(basicStyleSheet())) {
    root.adoptedStyleSheets = [elsewhereSheet(), basicStyleSheet(), ...root.adoptedStyleSheets];
  }
}
