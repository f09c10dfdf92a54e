import type {Column} from './columns.ts';
import type {Row} from './rows.ts';

/** A table with more rows than this draws only those near its viewport, each on one line. */
export const ALL_DRAWN = 100;
const OVERSCAN = 8;

export interface Content {
  /** In the order shown. */
  rows: Row[];
  columns: Column[];
  aligns: string[];
  /** Whether rows can be pressed. */
  active: boolean;
  /** The name of a row's button when its first cell is empty. */
  fallback: string;
}

function spacer(): HTMLTableRowElement {
  const row = Object.assign(document.createElement('tr'), {className: 'spacer', ariaHidden: 'true'});
  row.insertCell();
  return row;
}

/** The rows of a table. Each keeps its element for as long as it is drawn, and a cell is touched only if it changes. */
export class TableBody {
  readonly element = document.createElement('tbody');
  readonly #spacers = [spacer(), spacer()];
  readonly #drawn = new Map<Row[0], HTMLTableRowElement>();
  #content!: Content;
  #rowHeight = 40;
  #viewHeight = 480;
  #top = 0;
  /** The key of the row whose button is the table's tab stop. */
  #current: Row[0] | undefined;

  constructor() {
    this.element.append(...this.#spacers);
    this.element.addEventListener('keydown', (event) => this.#move(event));
  }

  get #scroller(): HTMLElement {
    return this.element.closest('.scroller')!;
  }

  /** The key of the row that holds a node. */
  keyAt(node: EventTarget | null): Row[0] | undefined {
    return [...this.#drawn].find(([, row]) => row.contains(node as Node))?.[0];
  }

  show(content: Content): void {
    if (content.columns.length !== this.#content?.columns.length || content.active !== this.#content.active) {
      for (const row of this.#drawn.values()) row.remove();
      this.#drawn.clear();
    }
    this.#content = content;
    this.#draw();
  }

  /** Follows the scroll position and the size of the viewport. */
  readonly measure = (): void => {
    if (this.#content.rows.length <= ALL_DRAWN) return;
    const {scrollTop, clientHeight} = this.#scroller;
    const sample = this.#spacers[1].previousElementSibling!;
    // Unlike a bounding box, the computed height has fractions and no transform.
    this.#rowHeight = parseFloat(getComputedStyle(sample).height) || this.#rowHeight;
    this.#viewHeight = clientHeight || this.#viewHeight;
    this.#top = scrollTop;
    this.#draw();
  };

  #draw(): void {
    const {rows} = this.#content;
    const windowed = rows.length > ALL_DRAWN;
    const count = windowed
      ? Math.min(Math.ceil(this.#viewHeight / this.#rowHeight) + 2 * OVERSCAN, ALL_DRAWN)
      : rows.length;
    const first = Math.max(0, Math.min(Math.floor(this.#top / this.#rowHeight) - OVERSCAN, rows.length - count));
    const shown = new Map(rows.slice(first, first + count));
    const focused = (this.element.getRootNode() as ShadowRoot).activeElement;
    for (const [key, row] of this.#drawn) {
      if (shown.has(key)) continue;
      if (row.contains(focused)) this.#scroller.focus({preventScroll: true});
      row.remove();
      this.#drawn.delete(key);
    }
    const focusedKey = this.keyAt(focused);
    const stop = [focusedKey, this.#current, ...shown.keys()].find((key) => shown.has(key!));
    let previous = this.#spacers[0];
    for (let index = first; index < first + count; index++) {
      const [key] = rows[index];
      const row = this.#fill(rows[index], index, key === stop);
      // Moving the row that has the focus would take it away, so the others move around it.
      if (key !== focusedKey && previous.nextSibling !== row) previous.after(row);
      previous = row;
    }
    [first, rows.length - first - count].forEach((hidden, side) => {
      this.#spacers[side].toggleAttribute('hidden', !hidden);
      this.#spacers[side].cells[0].style.height = `${hidden * this.#rowHeight}px`;
    });
  }

  #fill(data: Row, index: number, isStop: boolean): HTMLTableRowElement {
    const {columns, aligns, active, fallback, rows} = this.#content;
    const row = this.#drawn.get(data[0]) ?? this.#create(data[0]);
    const set = <T, Key extends keyof T>(target: T, key: Key, value: T[Key]): void => {
      if (target[key] !== value) target[key] = value;
    };
    set(row, 'ariaRowIndex', `${index + 2}`);
    columns.forEach((column, position) => {
      const cell = row.cells[position];
      const text = column.text(data);
      const button = active && !position ? (cell.firstChild as HTMLElement) : undefined;
      set(button ?? cell, 'textContent', text);
      set(cell, 'className', aligns[position]);
      // One line may not hold it all.
      set(cell, 'title', rows.length > ALL_DRAWN && text.length > 24 ? text : '');
      if (!button) return;
      set(button, 'tabIndex', isStop ? 0 : -1);
      set(button, 'ariaLabel', text ? null : fallback);
    });
    return row;
  }

  #create(key: Row[0]): HTMLTableRowElement {
    const {columns, active} = this.#content;
    const row = document.createElement('tr');
    row.part = 'table-row';
    columns.forEach(() => (row.insertCell().part = 'table-cell'));
    if (active) row.cells[0].append(Object.assign(document.createElement('button'), {type: 'button'}));
    this.#drawn.set(key, row);
    return row;
  }

  /** Arrow keys go from row to row, so that the table is one tab stop however long it is. */
  #move(event: KeyboardEvent): void {
    const {rows} = this.#content;
    const page = Math.max(1, Math.floor(this.#viewHeight / this.#rowHeight) - 2);
    const steps = {ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity};
    const step = steps[event.key as keyof typeof steps];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const from = Number((event.target as Element).closest('tr')!.ariaRowIndex) - 2;
    const index = Math.max(0, Math.min(from + step, rows.length - 1));
    const key = (this.#current = rows[index][0]);
    if (!this.#drawn.has(key)) {
      this.#scroller.scrollTop = index * this.#rowHeight;
      this.measure();
    }
    const row = this.#drawn.get(key)!;
    row.querySelector('button')!.focus({preventScroll: true});
    row.scrollIntoView({block: 'nearest'});
    this.#draw();
  }
}
