import type {ComponentHost} from '../../../src/index.ts';
import {formatter, isNumeric, type Format, type Formatter} from './formats.ts';
import {headingOf, numberOf, reader, type Row} from './rows.ts';

export interface ColumnSpec extends Format {
  field: string;
  label?: string;
  align?: 'start' | 'center' | 'end';
  sortable?: boolean;
}

/** Text beyond this many characters does not widen a column of a long table. */
const WIDEST = 40;

/** How one column of a table reads, writes and orders its values. */
export class Column {
  readonly spec: ColumnSpec;
  readonly label: string;
  readonly #read: (row: Row) => unknown;
  readonly #format: Formatter;
  readonly #locale: string;

  constructor(spec: ColumnSpec, host: ComponentHost) {
    this.spec = spec;
    this.label = spec.label || headingOf(spec.field) || host.strings.slider;
    this.#read = reader(spec.field);
    this.#format = formatter(spec, host);
    this.#locale = host.locale;
  }

  text(row: Row): string {
    return this.#format(this.#read(row));
  }

  /** Numbers stand at the end, so that their digits line up. */
  align(rows: Row[]): string {
    const first = rows.find((row) => this.#read(row) != null);
    const numeric = this.spec.format ? isNumeric(this.spec) : first && typeof this.#read(first) === 'number';
    return this.spec.align ?? (numeric ? 'end' : 'start');
  }

  /** Texts among which is about the widest, found without formatting every row. */
  widest(rows: Row[]): string[] {
    const candidates = Array.from({length: 12}, (_, step) => rows[Math.floor((step * rows.length) / 12)]);
    let [longest, largest] = [0, 0];
    for (const row of rows) {
      const value = this.#read(row);
      if (typeof value === 'string' && value.length > longest) [longest, candidates[12]] = [value.length, row];
      if (typeof value === 'number' && Math.abs(value) > largest) [largest, candidates[13]] = [Math.abs(value), row];
    }
    const texts = new Set(candidates.filter(Boolean).map((row) => this.text(row).slice(0, WIDEST)));
    return [...texts].sort((a, b) => b.length - a.length).slice(0, 3);
  }

  /** Sorts `order`, a list of indexes into `rows`. Numbers come before text, and empty cells last either way. */
  sort(order: number[], rows: Row[], descending: boolean): void {
    const {format} = this.spec;
    const {compare} = new Intl.Collator(this.#locale, {numeric: true});
    const keys = rows.map((row) => {
      const value = this.#read(row);
      if (format?.startsWith('date') && typeof value === 'string') return Date.parse(value) || value;
      return (format === 'text' ? undefined : numberOf(value)) ?? this.#format(value).slice(0, 256);
    });
    const sign = descending ? -1 : 1;
    order.sort((i, j) => {
      const [a, b] = [keys[i], keys[j]];
      if (a === b) return i - j;
      if (a === '' || b === '') return a === '' ? 1 : -1;
      if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
      return sign * (typeof a === 'number' ? a - (b as number) : compare(a, b as string)) || i - j;
    });
  }
}
