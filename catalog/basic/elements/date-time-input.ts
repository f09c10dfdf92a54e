import {html, nothing} from 'lit/html.js';
import {Field} from './field.ts';
import {submitOnEnter} from './submit.ts';

type InputType = 'date' | 'time' | 'datetime-local';

/** The part of an ISO 8601 string that an input shows. It is cut out as written: no zone can shift the day. */
export function toInputValue(iso: string | undefined, type: InputType, defaultTime = '00:00'): string {
  const [, date = '', hour, minute, am, pm] = /^(\d{4}-\d\d-\d\d)?[T ]?(?:(\d\d?)(:\d\d)[:\d\s]*(?:(am)|(pm))?)?/i.exec(
    iso?.trim() ?? '',
  )!;
  // Models also write "2:30 PM", which must not show as half past two at night.
  const time = hour && `${am || pm ? (+hour % 12) + (pm ? 12 : 0) : hour}${minute}`.padStart(5, '0');
  if (type === 'time') return time ?? '';
  return type === 'date' ? date : date && `${date}T${time ?? defaultTime}`;
}

export class DateTimeInput extends Field<string> {
  enableDate?: boolean;
  enableTime?: boolean;
  min?: string;
  max?: string;

  get #type(): InputType {
    return this.enableTime ? (this.enableDate ? 'datetime-local' : 'time') : 'date';
  }

  get #range(): [min: string, max: string] {
    return [toInputValue(this.min, this.#type), toInputValue(this.max, this.#type, '23:59')];
  }

  protected draw(): HTMLInputElement {
    const [min, max] = this.#range;
    return this.render(
      html`${this.caption()}<input class="input" part="input" id=${this.uid()} type=${this.#type} min=${min || nothing} max=${max || nothing} @input=${this.#edit} @keydown=${submitOnEnter}>`,
    );
  }

  protected show(input: HTMLInputElement): void {
    const value = toInputValue(this.value, this.#type);
    // A half-typed date reads as empty, and setting it again would wipe it.
    if (input.value !== value) input.value = value;
  }

  protected override spokenName(): string | false {
    return !this.label && this.a2ui.strings[this.#type === 'time' ? 'time' : 'date'];
  }

  protected override fault(): string | false {
    const value = toInputValue(this.value, this.#type);
    const [min, max] = this.#range;
    const [early, late] = [value < min, max !== '' && value > max];
    // A range of times may run over midnight.
    const outside = max && min > max ? early && late : early || late;
    return value !== '' && outside && this.a2ui.strings.outOfRange;
  }

  #edit(event: Event): void {
    const {value} = event.target as HTMLInputElement;
    this.write(value && this.#type === 'datetime-local' ? `${value}:00` : value);
  }
}
