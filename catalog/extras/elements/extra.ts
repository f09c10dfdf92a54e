import type {ComponentElement, ComponentHost} from '../../../src/index.ts';
import css from './extras.css';

let sheet: CSSStyleSheet | undefined;

/** What the extras share. They draw in the surface's own tree, so that a page reaches their parts. */
export abstract class Extra extends (globalThis.HTMLElement ?? class {}) {
  declare a2ui: ComponentHost;
  accessibility: ComponentElement['accessibility'];
  /** A field, so that the title does not become a tooltip. */
  override title = '';

  abstract a2uiUpdate(): void;

  connectedCallback(): void {
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    const {adoptedStyleSheets} = this.getRootNode() as ShadowRoot;
    if (!adoptedStyleSheets.includes(sheet)) adoptedStyleSheets.push(sheet);
  }
}
