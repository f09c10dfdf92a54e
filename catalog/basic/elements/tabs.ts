import {html, render} from 'lit/html.js';
import type {ComponentElement, ElementOptions} from '../../../src/view/component.ts';
import {NamedComponent, describe, uniqueId} from './component.ts';

export class Tabs extends NamedComponent {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  tabs?: {title?: string; child?: ComponentElement}[];
  readonly #uid = uniqueId();
  #index = 0;
  /** The id of the component in the open panel, once the visitor has chosen it or been in it. */
  #openId?: string;

  a2uiUpdate(): void {
    const {tabs = []} = this;
    const uid = this.#uid;
    // The open panel stays open when the agent adds or removes tabs before it.
    const ids = tabs.map(({child}) => child?.a2ui?.componentId);
    const moved = this.#openId && ids[this.#index] !== this.#openId ? ids.indexOf(this.#openId) : -1;
    const open = (this.#index = moved < 0 ? Math.max(0, Math.min(this.#index, tabs.length - 1)) : moved);
    this.#openId &&= ids[open];
    const buttons = tabs.map(({title}, index) => {
      const selected = index === open;
      return html`<button class="tab" part=${selected ? 'tab selected' : 'tab'} type="button" role="tab" id="${uid}-${index}" aria-controls=${uid} aria-selected=${selected} tabindex=${selected ? 0 : -1} @click=${() => this.#select(index)}>${title || index + 1}</button>`;
    });
    render(
      html`<div class="tab-list" part="tab-list" role="tablist" @keydown=${this.#move}>${buttons}</div><div part="tab-panel" role="tabpanel" id=${uid} aria-labelledby="${uid}-${open}" tabindex="0" @focusin=${this.#hold}>${tabs[open]?.child}</div>`,
      this,
      {host: this},
    );
    describe(this.firstElementChild!, this.accessibility);
  }

  #hold(): void {
    this.#openId = this.tabs![this.#index].child?.a2ui?.componentId;
  }

  #select(index: number): void {
    this.#index = index;
    this.#hold();
    this.a2uiUpdate();
    (this.firstElementChild!.children[index] as HTMLElement).focus();
  }

  #move(event: KeyboardEvent): void {
    const count = this.tabs!.length;
    const forward = getComputedStyle(this).direction === 'rtl' ? -1 : 1;
    const targets: Record<string, number> = {
      ArrowRight: this.#index + forward,
      ArrowLeft: this.#index - forward,
      Home: 0,
      End: -1,
    };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#select((targets[event.key] + count) % count);
  }
}
