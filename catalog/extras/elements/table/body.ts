import {cached} from '../../caches.ts';
import {isContainer} from '../../records.ts';
import type {Alignment, Column} from './column.ts';
import type {Row} from './rows.ts';

/** A table with more rows than this draws only those near its viewport, each on one line. */
export const ALL_DRAWN = 100;
const OVERSCAN = 8;
/** A cell with more characters may not fit its line, and gets a tooltip. */
const SURE_TO_FIT = 24;

interface BodyContent {
  /** In the order shown. */
  rows: Row[];
  columns: Column[];
  alignments: Alignment[];
  /** Whether rows can be pressed. */
  active: boolean;
  /** The name of a row's button when its first cell is empty. */
  fallbackName: string;
}

const identityOfObject = cached((record: Record<string, unknown>) =>
  JSON.stringify(record.id == null ? record : {id: record.id}),
);

/** A record is known by its `id`, or else by its values. */
const identityOf = ({record}: Row): unknown => (isContainer(record) ? identityOfObject(record) : record);

/** Touches the DOM only for a change. */
function assign<Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
  if (target[key] !== value) target[key] = value;
}

function spacer(): HTMLTableRowElement {
  const element = Object.assign(document.createElement('tr'), {className: 'spacer', ariaHidden: 'true'});
  element.insertCell();
  return element;
}

/** The rows of a table. An element stays with its record while that is drawn, and with it the focus and a press. */
export class TableBody {
  readonly element = document.createElement('tbody');
  readonly #spacers = [spacer(), spacer()];
  #drawn = new Map<HTMLTableRowElement, Row>();
  #content: BodyContent = {rows: [], columns: [], alignments: [], active: false, fallbackName: ''};
  #rowHeight = 40;
  #viewHeight = 480;
  #top = 0;
  /** The row whose button is the table's tab stop. */
  #tabStop: HTMLTableRowElement | undefined;
  /** The identities of the records whose action is under way. */
  readonly #busy = new Set<unknown>();

  constructor() {
    this.element.append(...this.#spacers);
    this.element.addEventListener('keydown', (event) => this.#move(event));
  }

  get #scroller(): HTMLElement | null {
    return this.element.closest('.scroller');
  }

  /** The row that holds a node. */
  rowAt(node: Element): Row | undefined {
    const element = node.closest('tr');
    return element ? this.#drawn.get(element) : undefined;
  }

  show(content: BodyContent): void {
    if (content.columns.length !== this.#content.columns.length || content.active !== this.#content.active) {
      for (const element of this.#drawn.keys()) element.remove();
      this.#drawn.clear();
    }
    this.#content = content;
    this.#draw();
  }

  /** Marks a record's row, wherever it moves, until the work has ended. */
  async showBusy(row: Row, work: Promise<unknown>): Promise<void> {
    this.#busy.add(identityOf(row));
    this.#draw();
    await work;
    this.#busy.delete(identityOf(row));
    this.#draw();
  }

  scrollToTop(): void {
    this.#top = 0;
    this.#scroller?.scrollTo({top: 0});
  }

  /** Follows the scroll position and the size of the viewport. */
  readonly measure = (): void => {
    const scroller = this.#scroller;
    const [sample] = this.#drawn.keys();
    if (!scroller || this.#content.rows.length <= ALL_DRAWN) return;
    // Unlike a bounding box, the computed height has fractions and no transform.
    this.#rowHeight = parseFloat(getComputedStyle(sample).height) || this.#rowHeight;
    this.#viewHeight = scroller.clientHeight || this.#viewHeight;
    this.#top = scroller.scrollTop;
    this.#draw();
  };

  #draw(): void {
    const {rows} = this.#content;
    const inView = Math.min(Math.ceil(this.#viewHeight / this.#rowHeight) + 2 * OVERSCAN, ALL_DRAWN);
    const count = rows.length > ALL_DRAWN ? inView : rows.length;
    const first = Math.max(0, Math.min(Math.floor(this.#top / this.#rowHeight) - OVERSCAN, rows.length - count));
    const focused = this.element.querySelector(':focus')?.closest('tr');
    const drawn = this.#match(rows.slice(first, first + count));
    for (const element of this.#drawn.keys()) {
      if (drawn.has(element)) continue;
      if (element === focused) this.#scroller?.focus({preventScroll: true});
      element.remove();
    }
    this.#drawn = drawn;
    const tabStop = [focused, this.#tabStop, ...drawn.keys()].find((element) => element && drawn.has(element));
    let previous = this.#spacers[0];
    let index = first;
    for (const [element, row] of drawn) {
      this.#fill(element, row, index++, element === tabStop);
      // Moving the row that has the focus would take it away, so the others move around it.
      if (element !== focused && previous.nextSibling !== element) previous.after(element);
      previous = element;
    }
    [first, rows.length - first - count].forEach((hidden, side) => {
      this.#spacers[side].toggleAttribute('hidden', !hidden);
      this.#spacers[side].cells[0].style.height = `${hidden * this.#rowHeight}px`;
    });
  }

  /** An element for each row, in order: its record's own, else the one at its key, else a new one. */
  #match(rows: Row[]): Map<HTMLTableRowElement, Row> {
    const byIdentity = Map.groupBy(this.#drawn, ([, row]) => identityOf(row));
    const own = rows.map((row) => byIdentity.get(identityOf(row))?.shift()?.[0]);
    const spare = new Map([...byIdentity.values()].flat().map(([element, row]) => [row.key, element]));
    const reuse = (row: Row) => {
      const element = spare.get(row.key);
      // One that the visitor is using may show a changed record, but never another one.
      const isInUse = element?.matches(':focus-within, :active');
      const isAlike = element?.cells[0]?.textContent === this.#content.columns[0]?.text(row.record);
      const hasId = isContainer(row.record) && row.record.id != null;
      return isInUse && (hasId || !isAlike) ? undefined : element;
    };
    return new Map(rows.map((row, index) => [own[index] ?? reuse(row) ?? this.#create(), row]));
  }

  #fill(element: HTMLTableRowElement, row: Row, index: number, isTabStop: boolean): void {
    const {columns, alignments, fallbackName, rows} = this.#content;
    assign(element, 'ariaRowIndex', `${index + 2}`);
    assign(element, 'ariaBusy', this.#busy.has(identityOf(row)) ? 'true' : null);
    columns.forEach((column, position) => {
      const cell = element.cells[position];
      const text = column.text(row.record);
      const button = cell.firstElementChild as HTMLButtonElement | null;
      assign(button ?? cell, 'textContent', text);
      assign(cell, 'className', alignments[position]);
      assign(cell, 'title', rows.length > ALL_DRAWN && text.length > SURE_TO_FIT ? text : '');
      if (!button) return;
      assign(button, 'tabIndex', isTabStop ? 0 : -1);
      assign(button, 'ariaLabel', text ? null : fallbackName);
    });
  }

  #create(): HTMLTableRowElement {
    const {columns, active} = this.#content;
    const element = document.createElement('tr');
    element.part = 'table-row';
    while (element.cells.length < columns.length) element.insertCell().part = 'table-cell';
    if (active) element.cells[0].append(Object.assign(document.createElement('button'), {type: 'button'}));
    return element;
  }

  /** Arrow keys go from row to row, so that the table is one tab stop however long it is. */
  #move(event: KeyboardEvent): void {
    const {rows} = this.#content;
    const page = Math.max(1, Math.floor(this.#viewHeight / this.#rowHeight) - 2);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const from = this.rowAt(event.target as Element);
    if (!from || !(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(rows.indexOf(from) + steps[event.key], rows.length - 1));
    const target = () => [...this.#drawn].find(([, row]) => row === rows[index])?.[0];
    if (!target()) {
      this.#scroller?.scrollTo({top: index * this.#rowHeight});
      this.measure();
    }
    this.#tabStop = target();
    this.#tabStop?.querySelector('button')?.focus({preventScroll: true});
    this.#tabStop?.scrollIntoView({block: 'nearest'});
    this.#draw();
  }
}
