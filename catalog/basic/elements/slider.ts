import {html, type PropertyDeclarations, type TemplateResult} from 'lit';
import {intl} from '../functions/intl.ts';
import {BasicField} from './field.ts';

const MOST_DECIMALS = 6;

function decimalsOf(number: number): number {
  let decimals = 0;
  while (decimals < MOST_DECIMALS && Number(number.toFixed(decimals)) !== number) decimals++;
  return decimals;
}

export class BasicSlider extends BasicField<number> {
  static override properties: PropertyDeclarations = {
    value: {type: Number},
    min: {type: Number},
    max: {type: Number},
    steps: {type: Number},
  };

  declare min?: number;
  declare max?: number;
  declare steps?: number;
  /** Never falls, so a slider that began at 2.5 does not turn to whole numbers on passing 3. */
  #decimals = 0;

  /** The thumb cannot stand outside the range. */
  a2uiValue(): number {
    const {min = 0, max = 100} = this;
    return Math.max(min, Math.min(this.value ?? min, max));
  }

  protected override render(): TemplateResult {
    this.setClasses('a2ui-field a2ui-slider wide');
    const {min = 0, max = 100, steps} = this;
    const value = this.a2uiValue();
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
    const shown = intl(Intl.NumberFormat, {maximumFractionDigits: MOST_DECIMALS}, {locale: this.a2ui.locale}).format(
      value,
    );
    return html`${this.renderLabel()}<input part="range" id=${this.controlId} type="range" min=${min} max=${max}
      step=${step} ?disabled=${this.a2ui.readonly} @input=${this.#edit}><span class="value" part="value"
      aria-hidden="true">${shown}</span>`;
  }

  protected override show(input: HTMLInputElement): void {
    input.value = String(this.a2uiValue());
  }

  protected override spokenName(): string | false {
    return !this.label && this.string('slider');
  }

  #edit(event: Event): void {
    this.write(Number((event.target as HTMLInputElement).valueAsNumber.toPrecision(12)));
  }
}
