import chart from './chart.css';
import containers from './containers.css';
import display from './display.css';
import inputs from './inputs.css';
import table from './table.css';

let sheet: CSSStyleSheet | undefined;

/** Gives the extras' one stylesheet to the tree that an element is in. */
export function adoptStyles(element: Element): void {
  // A stylesheet belongs to one document.
  if (!element.isConnected || element.ownerDocument !== document) return;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync([display, table, chart, inputs, containers].join(''));
  }
  const {adoptedStyleSheets} = element.getRootNode() as Document | ShadowRoot;
  if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
}
