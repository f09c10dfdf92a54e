import {isContainer, SAMPLE} from '../../records.ts';
import type {CalendarReader} from './calendar.ts';
import type {Column} from './column.ts';

export interface Row {
  /** Its key in the bound list or map, and its place there. */
  readonly key: string | number;
  readonly position: number;
  readonly record: unknown;
  sortKey: number | string;
}

export interface Sorting {
  column: Column;
  descending: boolean;
  locale: string;
}

/** With more new rows than this, one sort costs less than finding a place for each. */
const FEW = 32;

/** A table's rows in the order shown. Only those that have changed are read and compared again. */
export class Rows {
  shown: Row[] = [];
  /** By position. A deleted item has none. */
  readonly #all: (Row | undefined)[] = [];
  #data: unknown;
  #sorting: Sorting | undefined;
  #calendar: CalendarReader | undefined;
  #compareTexts: (a: string, b: string) => number = () => 0;
  /** Rows that are not yet in `shown`. */
  #added: Row[] = [];

  get count(): number {
    return this.shown.length + this.#added.length;
  }

  /** The first records, in the order of the data. */
  get sample(): unknown[] {
    const records = [];
    for (const row of this.#all) {
      if (row) records.push(row.record);
      if (records.length === SAMPLE) break;
    }
    return records;
  }

  /** Takes the present data, and gives the records that are new in it. `sort` then puts them in their places. */
  read(data: unknown): unknown[] {
    if (data === this.#data) return [];
    this.#data = data;
    const keys = isContainer(data) && !Array.isArray(data) ? Object.keys(data) : undefined;
    const records: unknown[] = Array.isArray(data) ? data : isContainer(data) ? Object.values(data) : [];
    const all = this.#all;
    const added: Row[] = [];
    let someAreGone = all.length > records.length;
    all.length = records.length;
    for (let position = 0; position < records.length; position++) {
      const record = records[position];
      const key = keys ? keys[position] : position;
      const before = all[position];
      if (before && before.record === record && before.key === key) continue;
      const row = record == null ? undefined : {key, position, record, sortKey: 0};
      all[position] = row;
      if (row) added.push(row);
      if (before) someAreGone = true;
    }
    const isPresent = (row: Row) => all[row.position] === row;
    if (someAreGone) this.shown = this.shown.filter(isPresent);
    this.#added = this.#added.filter(isPresent).concat(added);
    return added.map(({record}) => record);
  }

  /** Without a sorting, the rows stand in the order of the data. */
  sort(sorting: Sorting | undefined): void {
    const calendar = sorting?.column.calendar(this.sample);
    const before = this.#sorting;
    if (
      sorting?.column !== before?.column ||
      sorting?.descending !== before?.descending ||
      calendar !== this.#calendar
    ) {
      this.#added = this.shown.concat(this.#added);
      this.shown = [];
      if (sorting) this.#compareTexts = new Intl.Collator(sorting.locale, {numeric: true}).compare;
    }
    this.#sorting = sorting;
    this.#calendar = calendar;
    const added = this.#added;
    this.#added = [];
    for (const row of added) row.sortKey = sorting?.column.sortKey(row.record, calendar) ?? 0;
    if (added.length > FEW) this.shown = this.shown.concat(added).sort(this.#compare);
    else for (const row of added) this.shown.splice(this.#placeOf(row), 0, row);
  }

  #placeOf(row: Row): number {
    let low = 0;
    let high = this.shown.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (this.#compare(this.shown[middle], row) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Numbers come before text, and empty cells last, in either direction. */
  readonly #compare = (first: Row, second: Row): number => {
    const a = first.sortKey;
    const b = second.sortKey;
    const byPosition = first.position - second.position;
    if (a === b) return byPosition;
    if (a === '' || b === '') return a === '' ? 1 : -1;
    if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
    const order = typeof a === 'number' ? a - Number(b) : this.#compareTexts(a, String(b));
    return (this.#sorting?.descending ? -order : order) || byPosition;
  };
}
