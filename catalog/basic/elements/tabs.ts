import {html, type PropertyDeclarations, type PropertyValues, type TemplateResult} from 'lit';
import type {Accessibility, ComponentElement, ElementOptions} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {describe, uniqueId} from './dom.ts';

export class BasicTabs extends BasicElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static override properties: PropertyDeclarations = {
    tabs: {attribute: false},
    // The visitor may have opened another since it was last set to the same.
    selected: {type: Number, hasChanged: () => true},
    accessibility: {attribute: false},
  };

  declare tabs?: {title?: string; child?: ComponentElement}[];
  /** Setting this opens the tab with that index, and the visitor's choice is written to its binding. */
  declare selected?: number;
  declare accessibility?: Accessibility;
  readonly #panelId = uniqueId();
  #index = 0;
  /** The id of the component in the open panel, once the visitor has chosen it or been in it. */
  #openId?: string;

  a2uiReveal(child: HTMLElement): void {
    const index = this.tabs?.findIndex((tab) => tab.child === child) ?? -1;
    if (index >= 0 && index !== this.#index) this.#open(index);
  }

  protected override willUpdate(changed: PropertyValues): void {
    const ids = this.tabs?.map(({child}) => child?.a2ui?.componentId) ?? [];
    if (changed.has('selected') && Number.isInteger(this.selected)) this.#index = Number(this.selected);
    // The open panel stays open when the agent adds or removes tabs before it, unless the data says which is.
    else if (
      this.selected === undefined &&
      this.#openId &&
      ids[this.#index] !== this.#openId &&
      ids.includes(this.#openId)
    ) {
      this.#index = ids.indexOf(this.#openId);
    }
    this.#index = Math.max(0, Math.min(this.#index, ids.length - 1));
    this.#openId &&= ids[this.#index];
  }

  protected override render(): TemplateResult {
    this.setClasses('a2ui-tabs a2ui-block');
    const {tabs = []} = this;
    const id = this.#panelId;
    const buttons = tabs.map(({title}, index) => {
      const selected = index === this.#index;
      return html`<button class="a2ui-tab" part=${selected ? 'tab selected' : 'tab'} type="button" role="tab"
        id="${id}-${index}" aria-controls=${id} aria-selected=${selected} tabindex=${selected ? 0 : -1}
        @click=${() => this.#select(index)}>${title || index + 1}</button>`;
    });
    return html`<div class="a2ui-tab-list" part="tab-list" role="tablist" @keydown=${this.#move}>${buttons}</div><div
      part="tab-panel" role="tabpanel" id=${id} aria-labelledby="${id}-${this.#index}" tabindex="0"
      @focusin=${this.#keepOpen}>${tabs[this.#index]?.child}</div>`;
  }

  protected override updated(): void {
    const list = this.querySelector('[role=tablist]');
    if (list) describe(list, this.accessibility);
  }

  #keepOpen(): void {
    this.#openId = this.tabs?.[this.#index].child?.a2ui?.componentId;
  }

  #open(index: number): void {
    this.#index = index;
    this.#keepOpen();
    this.a2uiUpdate();
    this.a2ui.write(index, 'selected');
  }

  #select(index: number): void {
    this.#open(index);
    this.querySelector<HTMLElement>(`#${this.#panelId}-${index}`)?.focus();
  }

  #move(event: KeyboardEvent): void {
    const count = this.tabs?.length ?? 0;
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
