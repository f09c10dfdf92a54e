import {readNumber, type ComponentHost} from '../../../../src/index.ts';
import {fieldReader, headingOf} from '../../records.ts';
import {wording} from '../../strings.ts';
import {amountOf, formatter, isDate, isNumeric, type Format, type Formatter} from '../formats.ts';
import {calendarReader, type CalendarReader} from './calendar.ts';

export type Alignment = 'start' | 'center' | 'end';

export interface ColumnSpec extends Format {
  field: string;
  label?: string;
  align?: Alignment;
  sortable?: boolean;
}

/** Text beyond this many characters does not widen a column of a long table. */
const WIDEST = 40;
/** How many of the rows that arrive together are formatted to find the widest. */
const MEASURED = 12;

/** How one column of a table reads, writes and orders its values. */
export class Column {
  readonly spec: ColumnSpec;
  readonly label: string;
  /** Texts among which is about the widest so far. */
  widest: string[] = [];
  readonly #read: (record: unknown) => unknown;
  readonly #format: Formatter;
  readonly #locale: string;

  constructor(spec: ColumnSpec, host: ComponentHost) {
    this.spec = spec;
    this.label = spec.label || headingOf(spec.field) || wording(host, 'slider');
    this.#read = fieldReader(spec.field);
    this.#format = formatter(spec, host);
    this.#locale = host.locale;
  }

  text(record: unknown): string {
    return this.#format(this.#read(record));
  }

  /** Amounts stand at the end, so that their digits line up. Bare digits in a string may be a code. */
  alignment(sample: unknown[]): Alignment {
    if (this.spec.align) return this.spec.align;
    if (this.spec.format) return isNumeric(this.spec) ? 'end' : 'start';
    const values = this.#filled(sample);
    const areNumbers = values.every((value) => readNumber(value) !== undefined);
    const isAmount = (value: unknown) => typeof value === 'number' || /\D/.test(String(value));
    return typeof values[0] === 'number' || (areNumbers && values.some(isAmount)) ? 'end' : 'start';
  }

  /** Takes new records into `widest`, without formatting them all. */
  measure(records: unknown[], areAll: boolean): void {
    if (areAll) this.widest = [];
    const values = records.map(this.#read);
    const stride = Math.ceil(values.length / MEASURED);
    let longest = '';
    let largest = 0;
    for (const value of values) {
      if (typeof value === 'string' && value.length > longest.length) longest = value;
      if (typeof value === 'number' && Math.abs(value) > Math.abs(largest)) largest = value;
    }
    const candidates = [longest, largest || '', ...values.filter((_, index) => index % stride === 0)];
    const texts = new Set([...this.widest, ...candidates.map((value) => this.#format(value).slice(0, WIDEST))]);
    this.widest = [...texts].sort((a, b) => b.length - a.length).slice(0, 3);
  }

  /** Present if the column holds months or days. Among other names, May is only a name. */
  calendar(sample: unknown[]): CalendarReader | undefined {
    return this.spec.format === 'text' ? undefined : calendarReader(this.#filled(sample), this.#locale);
  }

  /** What a record sorts by: a number where its value has one, and otherwise its text. */
  sortKey(record: unknown, calendar: CalendarReader | undefined): number | string {
    const value = this.#read(record);
    const place = calendar?.(value);
    if (place !== undefined) return place;
    if (isDate(this.spec) && typeof value === 'string') return Date.parse(value) || value;
    const amount = this.spec.format === 'text' ? undefined : amountOf(value, this.spec);
    return amount ?? this.#format(value).slice(0, 256);
  }

  #filled(records: unknown[]): unknown[] {
    return records.map(this.#read).filter((value) => (value ?? '') !== '');
  }
}
