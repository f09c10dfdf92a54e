import {html, nothing, type PropertyDeclarations, type TemplateResult} from 'lit';
import {readDateTime} from '../functions/date-time.ts';
import {intl} from '../functions/intl.ts';
import {DateEditor, incompleteness, LATEST, toInputValue, type DateInputType} from './date-editor.ts';
import {BasicField} from './field.ts';

export class BasicDateTimeInput extends BasicField<string> {
  static override properties: PropertyDeclarations = {
    enableDate: {type: Boolean, attribute: 'enable-date'},
    enableTime: {type: Boolean, attribute: 'enable-time'},
    min: {},
    max: {},
  };

  declare enableDate?: boolean;
  declare enableTime?: boolean;
  declare min?: string;
  declare max?: string;
  readonly #editor = new DateEditor();

  get #type(): DateInputType {
    if (!this.enableTime) return 'date';
    return this.enableDate ? 'datetime-local' : 'time';
  }

  get #range(): [min: string, max: string] {
    return [toInputValue(this.min, this.#type), toInputValue(this.max, this.#type, '23:59')];
  }

  /** Data that is no date or time shows as an empty input. */
  a2uiValue(): string | undefined {
    return this.value && !readDateTime(this.value) && !this.control?.value ? '' : undefined;
  }

  protected override render(): TemplateResult {
    this.setClasses('a2ui-field a2ui-date-time-input');
    const [min, max] = this.#range;
    // Filling or clearing a part of the input fires no `input` event, but changes its error.
    return html`${this.renderLabel()}<input class="a2ui-input" part="input" id=${this.controlId} type=${this.#type}
      min=${min || nothing} max=${max || LATEST[this.#type] || nothing} ?readonly=${this.a2ui.readonly}
      @input=${this.#edit} @keydown=${this.submitOnEnter} @keyup=${this.a2uiUpdate}>`;
  }

  protected override show(input: HTMLInputElement): void {
    this.#editor.show(input, this.value);
  }

  protected override spokenName(): string | false {
    return !this.label && this.string(this.#type === 'time' ? 'time' : 'date');
  }

  protected override ownError(): string | false {
    const incomplete = this.control && incompleteness(this.control);
    if (incomplete) return this.string(incomplete);
    const value = toInputValue(this.value, this.#type);
    const [min, max] = this.#range;
    const early = value < min;
    const late = max !== '' && value > max;
    // A range of times may run over midnight.
    const outside = max && min > max ? early && late : early || late;
    if (!value || !outside) return false;
    const key = min && max ? 'rangeBetween' : min ? 'rangeFrom' : 'rangeUntil';
    const range = this.string(key, {min: this.#inWords(this.min), max: this.#inWords(this.max)});
    return this.string('outOfRange', {range});
  }

  #inWords(bound: string | undefined): string {
    const {date, time} = readDateTime(bound) ?? {};
    const options: Intl.DateTimeFormatOptions = {
      dateStyle: date && this.#type !== 'time' ? 'medium' : undefined,
      timeStyle: time && this.#type !== 'date' ? 'short' : undefined,
      timeZone: 'UTC',
      calendar: 'gregory',
    };
    const stated = new Date(`${date ?? '2000-01-01'}T${time ?? '00:00'}Z`);
    return intl(Intl.DateTimeFormat, options, {locale: this.a2ui.locale}).format(stated);
  }

  #edit(event: Event): void {
    this.write(this.#editor.read(event.target as HTMLInputElement));
  }
}
