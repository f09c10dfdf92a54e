import {html, nothing} from 'lit/html.js';
import {build, setAttribute, setLabel} from './component.ts';
import {Field} from './field.ts';
import {newOption} from './option.ts';

interface Option {
  label?: string;
  value: string;
}

/** A longer list scrolls, and is drawn in runs of this length that skip layout while out of sight. */
const RUN = 50;

export class ChoicePicker extends Field<string[], HTMLElement> {
  variant?: string;
  options?: Option[];
  displayStyle?: string;
  filterable?: boolean;
  maxAllowedSelections?: number;
  #filter = '';
  #visible: Option[] = [];
  /** One for each visible option, and the kind and type that they were made with. */
  readonly #inputs: HTMLInputElement[] = [];
  #look = '';
  /** The option that had the focus before the drawing, which may give its input to another. */
  #focused?: string;

  get #multiple(): boolean {
    return this.variant === 'multipleSelection' && this.maxAllowedSelections !== 1;
  }

  get #kind(): 'chip' | 'option' {
    return this.displayStyle === 'chips' ? 'chip' : 'option';
  }

  protected draw(): HTMLElement {
    const {strings} = this.a2ui;
    this.#focused = this.querySelector<HTMLInputElement>('.options :focus')?.value;
    const options = this.options && this.a2ui.claim(this.options.length) ? this.options : [];
    const filter = this.filterable ? this.#filter.trim().toLowerCase() : '';
    const visible = filter
      ? options.filter(({label, value}) => (label || value).toLowerCase().includes(filter))
      : options;
    const label = this.label ? html`<div class="label" part="label" aria-hidden="true">${this.label}</div>` : nothing;
    const search = this.filterable
      ? html`<input class="input" part="input filter" type="search" aria-label=${strings.filter} placeholder=${strings.filter} @input=${this.#search}>`
      : nothing;
    const empty =
      filter && !visible.length ? html`<div class="caption" role="status">${strings.noMatches}</div>` : nothing;
    const group = this.render(
      html`${label}${search}<div class="options ${options.length > RUN ? 'many' : ''}" part="options" id=${this.uid()} role=${this.#multiple ? 'group' : 'radiogroup'} @change=${this.#edit}></div>${empty}`,
    );
    this.#drawOptions(group, visible);
    return group;
  }

  /** There may be thousands, which a template would take twice as long over. */
  #drawOptions(group: HTMLElement, visible: Option[]): void {
    const [inputs, kind, type] = [this.#inputs, this.#kind, this.#multiple ? 'checkbox' : 'radio'] as const;
    const kept = this.#look === kind + type ? visible.length : 0;
    for (const input of inputs.splice(kept)) input.parentElement!.remove();
    while (group.lastChild && !group.lastChild.firstChild) group.lastChild.remove();
    visible.forEach((option, index) => {
      if (!inputs[index]) {
        if (index % RUN === 0) group.append(build('div', kind === 'chip' ? 'chips' : '', ''));
        (inputs[index] = newOption(kind, type)).name = this.uid();
        group.lastChild!.appendChild(inputs[index].parentNode!);
      } else if (option === this.#visible[index]) return;
      inputs[index].value = option.value;
      setLabel(inputs[index].nextElementSibling!, option.label || option.value);
    });
    this.#look = kind + type;
    this.#visible = visible;
  }

  protected show(group: HTMLElement): void {
    const chosen = new Set(this.value);
    const most = this.#multiple && this.maxAllowedSelections;
    const full = Boolean(most && most > 0 && this.options!.filter(({value}) => chosen.has(value)).length >= most);
    const [inputs, kind] = [this.#inputs, this.#kind];
    inputs.forEach((input, index) => {
      const checked = chosen.has(this.#visible[index].value);
      if (input.checked !== checked) input.checked = checked;
      if (input.disabled !== (full && !checked)) input.disabled = full && !checked;
      setAttribute(input.parentElement!, 'part', checked ? `${kind} selected` : kind);
    });
    const focused = this.#focused;
    if (focused && group.querySelector<HTMLInputElement>(':focus')?.value !== focused)
      inputs.find(({value}) => value === focused)?.focus({preventScroll: true});
  }

  protected override spokenName(): string {
    return this.label || this.a2ui.strings.choices;
  }

  #search(event: Event): void {
    this.#filter = (event.target as HTMLInputElement).value;
    this.a2uiUpdate();
  }

  #edit(event: Event): void {
    const {value, checked} = event.target as HTMLInputElement;
    const others = this.#multiple ? (this.value ?? []).filter((other) => other !== value) : [];
    this.write(checked ? [...others, value] : others);
  }
}
