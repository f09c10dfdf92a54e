import {LitElement, ReactiveElement, type PropertyValues} from 'lit';
import type {ComponentHost} from '../../../src/view/component.ts';
import {basicStrings, type BasicStrings} from '../strings.ts';
import {replaceClasses} from './dom.ts';
import {standaloneHost} from './standalone-host.ts';
import {adoptStyles} from './styles/index.ts';

/** A Lit element that draws a component in its light DOM, where the surface's styles and parts reach it. */
export class BasicElement extends LitElement {
  a2ui: ComponentHost = standaloneHost;
  #classes: string | undefined;

  /** Updates at once, so that the view can measure its work and draw a surface in one pass. */
  a2uiUpdate(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    adoptStyles(this);
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override update(changed: PropertyValues): void {
    // An element that builds its own nodes is spared the marker and the part that even an empty template has.
    if (this.render === BasicElement.prototype.render) ReactiveElement.prototype['update'].call(this, changed);
    else super.update(changed);
  }

  /** Styles go by these classes and never by tag, so a subclass looks the same under any. */
  protected setClasses(first: string, ...more: (string | false | undefined)[]): void {
    let classes = first;
    for (const name of more) if (name) classes += ` ${name}`;
    if (classes !== this.#classes) replaceClasses(this, this.#classes, classes);
    this.#classes = classes;
  }

  /** The page's wording or the catalog's, with each `{name}` filled in. */
  protected string(key: keyof BasicStrings, values: Record<string, string> = {}): string {
    const wording = this.a2ui.strings[key] ?? basicStrings[key];
    return wording.replace(/\{(\w+)\}/g, (place, name: string) => values[name] ?? place);
  }
}
