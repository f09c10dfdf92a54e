// What the extras share. They draw in the surface's own tree, so that a page reaches their parts.
import {html, nothing, type PropertyDeclarations, type TemplateResult} from 'lit';
import {BasicElement, BasicField, type Accessibility, type ComponentHost} from '../../../src/index.ts';
import {adoptStyles} from './styles/index.ts';

/** What `render` and its helpers give. */
export type Content = TemplateResult | typeof nothing;

/** Stands where an element would have gone past a limit. */
export const notice = ({strings}: ComponentHost): Content =>
  html`<div class="a2ui-notice" part="notice">${strings.unavailable}</div>`;

export const heading = (text: string | undefined, part: string): Content =>
  text ? html`<div class="extras-title" part=${part}>${text}</div>` : nothing;

export abstract class ExtrasElement extends BasicElement {
  override connectedCallback(): void {
    super.connectedCallback();
    adoptStyles(this);
  }
}

/** An element that gives `accessibility` to an inner one, where the view would give it to the host. */
export abstract class NamedElement extends ExtrasElement {
  static override properties: PropertyDeclarations = {accessibility: {attribute: false}};

  declare accessibility?: Accessibility;
}

export abstract class ExtrasField<Value, Control extends HTMLElement = HTMLInputElement> extends BasicField<
  Value,
  Control
> {
  override connectedCallback(): void {
    super.connectedCallback();
    adoptStyles(this);
  }
}
