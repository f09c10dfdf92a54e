import {html, nothing, type PropertyDeclarations} from 'lit';
import {wording} from '../strings.ts';
import {ExtrasField, notice, type Content} from './element.ts';
import {symbol} from './symbols.ts';

const MOST_STARS = 20;
/** What a star counts for against the `instances` limit. */
const STAR_COST = 6;

export class ExtrasRating extends ExtrasField<number | null, HTMLElement> {
  static override properties: PropertyDeclarations = {
    value: {type: Number},
    max: {type: Number},
    readonly: {type: Boolean},
  };

  declare max?: number | null;
  declare readonly?: boolean | null;

  get #isLocked(): boolean {
    return Boolean(this.readonly) || this.a2ui.readonly;
  }

  get #count(): number {
    return Math.max(1, Math.min(Math.round(this.max ?? 5), MOST_STARS));
  }

  /** Agents often start an unrated one at 0, which `required` would take for a rating. */
  a2uiValue(): null | undefined {
    return this.value === 0 && !this.#isLocked ? null : undefined;
  }

  protected override spokenName(): string {
    return this.label || wording(this.a2ui, 'rating');
  }

  protected override render(): Content {
    const {label, value} = this;
    if (!this.a2ui.claim(this.#count * STAR_COST)) return notice(this.a2ui);
    const stars = Array.from({length: this.#count}, (_, index) => this.#renderStar(index + 1));
    // An average, such as 4.3, is none of the choices.
    const isChoice = !value || (Number.isInteger(value) && value <= stars.length);
    this.setClasses('a2ui-field', 'a2ui-rating');
    return html`
      ${label ? html`<div class="a2ui-label" part="label" aria-hidden="true">${label}</div>` : nothing}
      <div part="stars" id=${this.controlId} role="radiogroup" aria-readonly=${this.#isLocked} @change=${this.#rate}>
        ${stars}
        ${isChoice ? nothing : html`<span part="value">${this.#inWords(value)}</span>`}
      </div>`;
  }

  #inWords(value: number): string {
    const {locale} = this.a2ui;
    const written = Number.isInteger(value) ? value : value.toLocaleString(locale, {maximumFractionDigits: 1});
    return wording(this.a2ui, 'stars', {value: written, max: this.#count});
  }

  #renderStar(number: number): Content {
    const halves = Math.round((this.value ?? 0) * 2) - (number - 1) * 2;
    const fill = halves >= 2 ? 'full' : halves === 1 ? 'half' : 'empty';
    return html`
      <span part="star ${fill}">
        ${symbol('star')}${symbol('star')}
        <input type="radio" name=${this.controlId} value=${number} aria-label=${this.#inWords(number)}>
      </span>`;
  }

  protected override show(group: HTMLElement): void {
    for (const input of group.querySelectorAll('input')) input.checked = Number(input.value) === this.value;
  }

  #rate(event: Event): void {
    if (this.#isLocked) this.requestUpdate();
    else this.write(Number((event.target as HTMLInputElement).value));
  }
}
