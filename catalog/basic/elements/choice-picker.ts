import {html, nothing, type PropertyDeclarations, type TemplateResult} from 'lit';
import {build, setAttribute, setLabel} from './dom.ts';
import {BasicField} from './field.ts';
import {foldText} from './fold-text.ts';
import {newOption, type OptionNodes} from './option.ts';

interface Option {
  label?: string;
  value: string;
}

/** A longer list scrolls, and is drawn in runs of this length that skip layout while out of sight. */
const RUN = 50;

export class BasicChoicePicker extends BasicField<string[], HTMLElement> {
  static override properties: PropertyDeclarations = {
    value: {type: Array},
    variant: {},
    options: {type: Array},
    displayStyle: {attribute: 'display-style'},
    filterable: {type: Boolean},
    maxAllowedSelections: {type: Number, attribute: 'max-allowed-selections'},
  };

  declare variant?: string;
  declare options?: Option[];
  declare displayStyle?: string;
  declare filterable?: boolean;
  declare maxAllowedSelections?: number;
  #filter = '';
  /** The options as they were last filtered, with their folded labels. */
  #folded?: {options: Option[]; labels: string[]};
  #visible: Option[] = [];
  /** One for each visible option, and the kind and type that they were made with. */
  readonly #drawn: (OptionNodes & {option?: Option})[] = [];
  #look = '';

  get #multiple(): boolean {
    return this.variant === 'multipleSelection' && this.maxAllowedSelections !== 1;
  }

  get #kind(): 'chip' | 'option' {
    return this.displayStyle === 'chips' ? 'chip' : 'option';
  }

  /** A value that is none of the options is not shown, and neither is a second one among radio buttons. */
  a2uiValue(): string[] {
    if (!this.value?.length) return [];
    const offered = new Set(this.options?.map(({value}) => value));
    const chosen = this.value.filter((value) => offered.has(value));
    return this.#multiple ? chosen : chosen.slice(-1);
  }

  protected override render(): TemplateResult {
    this.setClasses('a2ui-field a2ui-choice-picker');
    const options = this.options && this.a2ui.claim(this.options.length) ? this.options : [];
    const filter = this.filterable ? foldText(this.#filter.trim()) : '';
    this.#visible = filter ? this.#matching(options, filter) : options;
    const label = this.label
      ? html`<div class="a2ui-label" part="label" aria-hidden="true">${this.label}</div>`
      : nothing;
    const search = this.filterable
      ? html`<input class="a2ui-input" part="input filter" type="search" aria-label=${this.string('filter')}
          placeholder=${this.string('filter')} @input=${this.#search}>`
      : nothing;
    const empty =
      filter && !this.#visible.length
        ? html`<div class="a2ui-caption" role="status">${this.string('noMatches')}</div>`
        : nothing;
    return html`${label}${search}<div class="a2ui-options ${options.length > RUN ? 'many' : ''}" part="options"
      id=${this.controlId} role=${this.#multiple ? 'group' : 'radiogroup'} @change=${this.#edit}></div>${empty}`;
  }

  protected override show(group: HTMLElement): void {
    // Drawing may give the focused input to another option.
    const focusedValue = () => group.querySelector<HTMLInputElement>(':focus')?.value;
    const focused = focusedValue();
    this.#drawOptions(group);
    const chosen = new Set(this.a2uiValue());
    const most = (this.#multiple && this.maxAllowedSelections) || 0;
    const full = most > 0 && chosen.size >= most;
    const {readonly} = this.a2ui;
    const kind = this.#kind;
    group.classList.toggle('full', full);
    this.#drawn.forEach(({label, input}, index) => {
      const checked = chosen.has(this.#visible[index].value);
      const disabled = readonly || (full && !checked);
      if (input.checked !== checked) input.checked = checked;
      if (input.disabled !== disabled) input.disabled = disabled;
      setAttribute(label, 'part', checked ? `${kind} selected` : kind);
    });
    if (focused && focusedValue() !== focused) {
      this.#drawn.find(({input}) => input.value === focused)?.input.focus({preventScroll: true});
    }
  }

  protected override spokenName(): string {
    return this.label || this.string('choices');
  }

  #matching(options: Option[], filter: string): Option[] {
    if (this.#folded?.options !== options) {
      this.#folded = {options, labels: options.map(({label, value}) => foldText(label || value))};
    }
    const {labels} = this.#folded;
    return options.filter((_, index) => labels[index].includes(filter));
  }

  /** There may be thousands, which a template would take twice as long over. */
  #drawOptions(group: HTMLElement): void {
    const kind = this.#kind;
    const type = this.#multiple ? 'checkbox' : 'radio';
    const kept = this.#look === kind + type ? this.#visible.length : 0;
    this.#look = kind + type;
    for (const {label} of this.#drawn.splice(kept)) label.remove();
    while (group.lastChild && !group.lastChild.firstChild) group.lastChild.remove();
    this.#visible.forEach((option, index) => {
      if (index === this.#drawn.length) {
        if (index % RUN === 0) group.append(build('div', kind === 'chip' ? 'a2ui-chips' : ''));
        const added = newOption(kind, type);
        added.input.name = this.controlId;
        group.lastChild?.appendChild(added.label);
        this.#drawn.push(added);
      }
      const drawn = this.#drawn[index];
      if (drawn.option === option) return;
      drawn.option = option;
      drawn.input.value = option.value;
      setLabel(drawn.words, option.label || option.value);
    });
  }

  #search(event: Event): void {
    this.#filter = (event.target as HTMLInputElement).value;
    this.requestUpdate();
  }

  #edit(event: Event): void {
    const {value, checked} = event.target as HTMLInputElement;
    const others = this.#multiple ? this.a2uiValue().filter((other) => other !== value) : [];
    this.write(checked ? [...others, value] : others);
  }
}
