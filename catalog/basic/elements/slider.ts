import {html} from 'lit/html.js';
import {intl} from '../functions/intl.ts';
import {Field} from './field.ts';

const MOST_DECIMALS = 6;

function decimalsOf(number: number): number {
  let decimals = 0;
  while (decimals < MOST_DECIMALS && Number(number.toFixed(decimals)) !== number) decimals++;
  return decimals;
}

export class Slider extends Field<number> {
  min?: number;
  max?: number;
  steps?: number;
  /** Never falls, so a slider that began at 2.5 does not turn to whole numbers on passing 3. */
  #decimals = 0;

  protected draw(): HTMLInputElement {
    const {min = 0, max = 100, steps} = this;
    const value = this.value ?? min;
    const range = max - min;
    if (!steps) {
      // A range of 1 or less is a proportion, and gets about a hundred positions.
      const least = range > 0 && range <= 1 ? 2 - Math.ceil(Math.log10(range)) : 0;
      this.#decimals = Math.max(this.#decimals, least, ...[min, max, value].map(decimalsOf));
    }
    // Rounded down, because a step that is a hair too long puts the maximum out of reach.
    const step = steps
      ? Math.max(range / steps, 0) * (Number.isInteger(range / steps) ? 1 : 1 - 1e-14)
      : `1e-${this.#decimals}`;
    const shown = intl(
      Intl.NumberFormat,
      {maximumFractionDigits: MOST_DECIMALS},
      {locale: this.a2ui.locale, spend() {}},
    ).format(value);
    return this.render(
      html`${this.caption()}<input part="range" id=${this.uid()} type="range" min=${min} max=${max} step=${step} @input=${this.#edit}><span class="value" part="value" aria-hidden="true">${shown}</span>`,
    );
  }

  protected show(input: HTMLInputElement): void {
    input.value = String(this.value ?? this.min ?? 0);
  }

  protected override spokenName(): string | false {
    return !this.label && this.a2ui.strings.slider;
  }

  #edit(event: Event): void {
    this.write(Number((event.target as HTMLInputElement).valueAsNumber.toPrecision(12)));
  }
}
