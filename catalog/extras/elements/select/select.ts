import {html, nothing, type PropertyDeclarations} from 'lit';
import {cached} from '../../caches.ts';
import {isContainer, recordsOf} from '../../records.ts';
import {wording} from '../../strings.ts';
import {ExtrasField, type Content} from '../element.ts';
import {symbol} from '../symbols.ts';
import {Listbox} from './listbox.ts';
import {optionsOf, type Option, type Options} from './options.ts';

const MOVES: Record<string, number> = {ArrowDown: 1, ArrowUp: -1, PageDown: 7, PageUp: -7};
/** What a chosen option's chip counts for against the `instances` limit. */
const CHIP_COST = 4;

/** Where a popover can be tied to the input, the list opens above dialogs and scrolling boxes, which would cut it. */
const canAnchor = (): boolean => CSS.supports('anchor-scope: all');

const textsOf = cached((list: object): string[] =>
  recordsOf(list)
    .map((each) => (isContainer(each) ? JSON.stringify(each) : String(each)))
    .filter(Boolean),
);

/** A combobox. What is typed only filters: the value changes when an option is chosen. */
export class ExtrasSelect extends ExtrasField<unknown> {
  static override properties: PropertyDeclarations = {
    options: {attribute: false},
    multiple: {type: Boolean},
    placeholder: {},
  };

  declare options: unknown;
  declare multiple?: boolean | null;
  declare placeholder?: string;
  /** What has been typed since the last choice. */
  #filter: string | undefined;
  #matches: Option[] = [];
  /** The label of each chosen value. One that was never an option has none, and shows as it is, since it is sent. */
  #labels = new Map<string, string | undefined>();
  /** Whether the arrow keys, and not the filter, have led to the active option. */
  #hasMoved = false;
  /** Present while the list is open. */
  #listbox: Listbox | undefined;

  get #options(): Options {
    return optionsOf(this.options);
  }

  /** The chosen values, whichever way the data holds them. */
  get #chosen(): string[] {
    const {value} = this;
    const texts = isContainer(value) ? textsOf(value) : [String(value ?? '')];
    if (!this.multiple) return [texts[0] ?? ''];
    return texts[0] ? texts : [];
  }

  a2uiValue(): string | string[] | undefined {
    // A new value would take the place of what has been typed.
    if (this.#filter !== undefined) return undefined;
    if (this.multiple) return Array.isArray(this.value) ? undefined : this.#chosen;
    return this.value == null || isContainer(this.value) ? this.#chosen[0] : undefined;
  }

  /**
   * Text that stands for no one option is not replaced by the old choice, which the visitor did not mean. Nor is a
   * choice sent that has been taken off the list, as a city is when its country changes.
   */
  protected override ownError(): string | false {
    const isUnsettled = Boolean(this.#filter?.trim()) && !this.#listbox;
    const isWithdrawn = [...this.#labels].some(([value, label]) => value && label && !this.#options.labelOf(value));
    return (isUnsettled || isWithdrawn) && wording(this.a2ui, 'chooseOption');
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (!this.#listbox) return;
    this.#listbox = undefined;
    this.requestUpdate();
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    this.setClasses('a2ui-field', 'wide', 'a2ui-select');
    if (this.a2ui.readonly) this.#listbox = undefined;
    if (!this.#listbox && (changed.has('value') || this.a2ui.readonly)) this.#filter = undefined;
    if (changed.has('options') && this.#listbox) this.#search();
    this.#listbox?.offer(this.#matches, this.#chosen);
    const fits = this.a2ui.claim(this.multiple ? this.#chosen.length * CHIP_COST : 0);
    const labelOf = (value: string) => this.#options.labelOf(value) ?? this.#labels.get(value);
    this.#labels = new Map(fits ? this.#chosen.map((value) => [value, labelOf(value)]) : []);
  }

  protected override render(): Content {
    const listbox = this.#matches.length ? this.#listbox : undefined;
    return html`
      ${this.renderLabel()}
      <div class="combobox">
        <input class="a2ui-input" part="input" id=${this.controlId} role="combobox" autocomplete="off"
          spellcheck="false" aria-autocomplete="list" aria-expanded=${Boolean(listbox)}
          aria-controls=${listbox?.element.id ?? nothing} aria-activedescendant=${listbox?.activeId ?? nothing}
          placeholder=${this.placeholder || nothing} ?readonly=${this.a2ui.readonly}
          @focus=${this.#enter} @click=${this.#click} @input=${this.#type} @keydown=${this.#key} @blur=${this.#leave}>
        ${symbol('chevron')}
        ${this.#listbox ? this.#renderPopup(this.#listbox) : nothing}
      </div>
      ${this.multiple ? this.#renderChips() : nothing}`;
  }

  #renderPopup({element}: Listbox): Content {
    const isEmpty = !this.#matches.length;
    element.hidden = isEmpty;
    element.ariaLabel = this.accessibility?.label || this.label || this.string('choices');
    element.ariaMultiSelectable = this.multiple ? 'true' : null;
    // A press in the list must not take the focus from the input.
    return html`
      <div part="popup" popover=${canAnchor() ? 'manual' : nothing}
        @mousedown=${(event: Event) => event.preventDefault()}>
        ${element}
        <div role="status">${isEmpty ? this.string('noMatches') : nothing}</div>
      </div>`;
  }

  #renderChips(): Content {
    if (!this.#labels.size) return nothing;
    const chips = [...this.#labels].map(
      ([value, name = value]) => html`
        <li part="choice">
          <span>${name}</span>
          <button class="extras-remove" type="button" aria-label=${wording(this.a2ui, 'removeItem', {name})}
            ?hidden=${this.a2ui.readonly} @click=${() => this.#remove(value)}>${symbol('cross')}</button>
        </li>`,
    );
    return html`<ul part="choices">${chips}</ul>`;
  }

  protected override show(input: HTMLInputElement): void {
    const [value] = this.#chosen;
    const text = this.#filter ?? (this.multiple ? '' : (this.#labels.get(value) ?? value));
    if (input.value !== text) input.value = text;
    if (this.isConnected) this.querySelector<HTMLElement>('[popover]')?.togglePopover(true);
  }

  #search(): void {
    this.#matches = this.#options.matching(this.#filter ?? '').matches;
  }

  /** Opens the list, at the best match or else at what is chosen. */
  #open(): void {
    if (this.a2ui.readonly) return;
    this.#listbox ??= new Listbox(`${this.controlId}-list`, (option) => this.#pick(option));
    this.#hasMoved = false;
    this.#search();
    this.a2uiUpdate();
    const [chosen] = this.#filter === undefined ? this.#chosen : [];
    this.#listbox.activate(this.#filter?.trim() ? 0 : this.#matches.findIndex(({value}) => value === chosen));
    this.a2uiUpdate();
  }

  #close(): void {
    this.#listbox = undefined;
    this.a2uiUpdate();
  }

  /** Among several choices, picking one again takes it back, and the list stays open for the next. */
  #pick({value}: Option): void {
    const chosen = this.#chosen;
    const wasFiltered = this.#filter !== undefined;
    this.#filter = undefined;
    if (!this.multiple || wasFiltered) this.#listbox = undefined;
    if (!this.multiple) this.write(value);
    else if (!chosen.includes(value)) this.write([...chosen, value]);
    else this.write(chosen.filter((other) => other !== value));
    this.a2uiUpdate();
    this.control?.select();
  }

  #remove(value: string): void {
    this.control?.focus();
    this.write(this.#chosen.filter((other) => other !== value));
  }

  /** Takes what was typed for the one option that it can mean, or an emptied input for no choice. */
  #settle(): void {
    const filter = this.#filter;
    this.#listbox = undefined;
    if (filter === undefined) return this.a2uiUpdate();
    const {exact, matches} = this.#options.matching(filter);
    const meant = filter.trim() ? (exact ?? (matches.length === 1 ? matches[0] : undefined))?.value : '';
    if (meant === undefined) return this.a2uiUpdate();
    this.#filter = undefined;
    this.write(this.multiple ? [...new Set([...this.#chosen, meant])].filter(Boolean) : meant);
  }

  #enter(): void {
    this.#options.prepare();
  }

  #click(): void {
    if (this.#listbox && this.#filter === undefined) return this.#close();
    // So that typing replaces the label of the choice.
    if (this.#filter === undefined) this.control?.select();
    this.#open();
  }

  #type(event: Event): void {
    this.#filter = (event.target as HTMLInputElement).value;
    this.#open();
  }

  #leave(): void {
    // Focus also leaves when the element is removed, which is no moment to change the DOM.
    queueMicrotask(() => this.#settle());
  }

  #key(event: KeyboardEvent): void {
    // Safari ends a composition before the keydown that confirmed it, and marks that key only by its code.
    if (event.isComposing || event.keyCode === 229 || this.a2ui.readonly) return;
    if (this.#handle(event.key, event.repeat)) event.preventDefault();
  }

  /** False if the key is left to the browser. */
  #handle(key: string, isRepeated: boolean): boolean {
    const listbox = this.#listbox;
    if (Object.hasOwn(MOVES, key)) {
      if (!listbox) this.#open();
      if (listbox || !this.#listbox?.active) this.#listbox?.move(MOVES[key]);
      this.#hasMoved = true;
      this.a2uiUpdate();
      return true;
    }
    if (key === 'Escape' && (listbox || this.#filter !== undefined)) {
      this.#filter = undefined;
      this.#close();
      return true;
    }
    if (key === 'Tab' && listbox?.active && this.#hasMoved && !this.multiple) this.#pick(listbox.active);
    if (key !== 'Enter' || isRepeated) return false;
    if (!listbox) return this.a2ui.submit();
    if (listbox.active) this.#pick(listbox.active);
    else this.#settle();
    return true;
  }
}
