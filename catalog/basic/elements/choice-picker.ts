import {html, nothing} from 'lit/html.js';
import {Field} from './field.js';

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
  /** The option that had the focus before the drawing, which may give its input to another. */
  #focused?: string;

  get #multiple(): boolean {
    return this.variant === 'multipleSelection' && this.maxAllowedSelections !== 1;
  }

  protected draw(): HTMLElement {
    const {strings} = this.a2ui;
    this.#focused = this.querySelector<HTMLInputElement>('.options :focus')?.value;
    const options = this.options && this.a2ui.claim(this.options.length) ? this.options : [];
    const filter = this.filterable ? this.#filter.trim().toLowerCase() : '';
    const visible = (this.#visible = filter
      ? options.filter(({label, value}) => (label || value).toLowerCase().includes(filter))
      : options);
    const chips = this.displayStyle === 'chips';
    const type = this.#multiple ? 'checkbox' : 'radio';
    const runs = [];
    for (let start = 0; start < visible.length; start += RUN) {
      const run = visible
        .slice(start, start + RUN)
        .map(
          ({label, value}) =>
            html`<label class=${chips ? 'chip' : 'option'}><input type=${type} part=${type} name=${this.uid} value=${value}><span>${label || value}</span></label>`,
        );
      runs.push(html`<div class=${chips ? 'chips' : nothing}>${run}</div>`);
    }
    const label = this.label ? html`<div class="label" part="label" aria-hidden="true">${this.label}</div>` : nothing;
    const search = this.filterable
      ? html`<input class="input" part="input filter" type="search" aria-label=${strings.filter} placeholder=${strings.filter} @input=${this.#search}>`
      : nothing;
    const empty =
      filter && !visible.length ? html`<div class="caption" role="status">${strings.noMatches}</div>` : nothing;
    return this.render(
      html`${label}${search}<div class="options ${options.length > RUN ? 'many' : ''}" part="options" id=${this.uid} role=${this.#multiple ? 'group' : 'radiogroup'} @change=${this.#edit}>${runs}</div>${empty}`,
    );
  }

  protected show(group: HTMLElement): void {
    const chosen = new Set(this.value);
    const most = this.#multiple && this.maxAllowedSelections;
    const full = Boolean(most && most > 0 && this.options!.filter(({value}) => chosen.has(value)).length >= most);
    const kind = this.displayStyle === 'chips' ? 'chip' : 'option';
    const inputs = [...group.querySelectorAll('input')];
    inputs.forEach((input, index) => {
      const checked = chosen.has(this.#visible[index].value);
      const label = input.parentElement!;
      const part = checked ? `${kind} selected` : kind;
      if (input.checked !== checked) input.checked = checked;
      if (input.disabled !== (full && !checked)) input.disabled = full && !checked;
      if (label.getAttribute('part') !== part) label.setAttribute('part', part);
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
