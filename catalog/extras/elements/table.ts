import {html, nothing, render} from 'lit/html.js';
import type {ActionHandle} from '../../../src/index.ts';
import {Column, type ColumnSpec} from './columns.ts';
import {Extra} from './extra.ts';
import {fieldsOf, rowsOf, type Row} from './rows.ts';
import {stringsOf} from './strings.ts';
import {ALL_DRAWN, TableBody} from './table-body.ts';

type SortOrder = 'ascending' | 'descending';

const MAX_COLUMNS = 100;

/**
 * What a table counts for against the `instances` limit. Rows that are not drawn count too, since they are read and
 * sorted: at least half each, which also keeps the scroll height within what browsers allow.
 */
export const tableCost = (rows: number, columns: number): number =>
  Math.ceil((Math.min(rows, ALL_DRAWN) + 8) * columns + (rows * Math.max(columns, 16)) / 32);

export class Table extends Extra {
  rows: unknown;
  columns?: ColumnSpec[];
  rowAction?: ActionHandle;
  sortBy?: string;
  sortOrder?: SortOrder;
  emptyText?: string;
  readonly #body = new TableBody();
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(this.#body.measure));
  #columns: Column[] = [];
  /** What the columns were made from. Formatters are dear, so they last until that changes. */
  #source = '';
  /** The visitor's choice, which holds until the agent asks for another order. Null: the order of the data. */
  #chosen?: {field: string; order: SortOrder} | null;
  #asked = '';
  /** Indexes of the rows as last sorted. Sorting from there is nearly linear when little has changed. */
  #order: number[] = [];
  #failed = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#watch();
  }

  disconnectedCallback(): void {
    this.#observer.disconnect();
  }

  a2uiUpdate(): void {
    const {a2ui, title, accessibility} = this;
    const strings = stringsOf(a2ui);
    const rows = rowsOf(this.rows);
    const specs = this.columns?.length
      ? this.columns
      : fieldsOf(rows)
          .slice(0, MAX_COLUMNS + 1)
          .map((field) => ({field}));
    const tooWide = specs.length > MAX_COLUMNS;
    if (tooWide) a2ui.report('LIMIT_EXCEEDED', `The rows have over ${MAX_COLUMNS} fields: list the "columns" to show.`);
    const cost = tableCost(rows.length, specs.length);
    if (tooWide || !a2ui.claim(cost)) return this.#refuse();
    const source = JSON.stringify([specs, a2ui.locale, strings]);
    if (source !== this.#source) this.#columns = specs.map((spec) => new Column(spec, a2ui));
    this.#source = source;
    const columns = this.#columns;
    const sort = this.#sort();
    const sorted = columns.find(({spec}) => spec.field === sort?.field);
    const arranged = sorted ? this.#arrange(rows, sorted, sort!.order) : rows;
    // Columns may show the same text many times over, which the limit on text does not see.
    let characters = 0;
    for (const row of arranged.slice(0, ALL_DRAWN)) for (const column of columns) characters += column.text(row).length;
    if (!a2ui.claim(cost + Math.floor(characters / 100))) return this.#refuse();
    const aligns = columns.map((column) => column.align(rows));
    const windowed = rows.length > ALL_DRAWN;
    const name = accessibility?.label || title || strings.table;

    const heading = (column: Column, index: number) =>
      html`<th part="table-header" scope="col" class=${aligns[index]} aria-sort=${column === sorted ? sort!.order : nothing}>${
        column.spec.sortable === false
          ? column.label
          : html`<button type="button" @click=${() => this.#choose(column.spec.field)}>${column.label}</button>`
      }</th>`;
    // Drawn rows come and go, so an unseen one with the widest texts holds the columns still.
    const sizer = () =>
      html`<tfoot aria-hidden="true"><tr>${columns.map((column) => html`<td>${column.widest(rows).map((text) => html`<div>${text}</div>`)}</td>`)}</tr></tfoot>`;
    render(
      html`${title ? html`<div class="extra-title" part="table-title">${title}</div>` : nothing}<div class="scroller" part="table-frame" role="group" tabindex="0" aria-label=${name} @scroll=${this.#body.measure}><table class=${windowed ? 'windowed' : nothing} ?hidden=${!columns.length} ?data-active=${!!this.rowAction} aria-label=${name} aria-description=${accessibility?.description || nothing} aria-rowcount=${rows.length + 1} @click=${this.#press}><thead><tr aria-rowindex="1">${columns.map(heading)}</tr></thead>${this.#body.element}${windowed ? sizer() : nothing}</table>${rows.length ? nothing : html`<div class="extra-empty" part="table-empty">${this.emptyText || strings.noData}</div>`}</div>${this.#failed ? html`<div class="failure" part="message" role="alert">${strings.actionFailed}</div>` : nothing}`,
      this,
      {host: this},
    );
    this.#body.show({
      rows: arranged,
      columns,
      aligns,
      active: !!this.rowAction && columns.length > 0,
      fallback: strings.open,
    });
    this.#watch();
  }

  #refuse(): void {
    render(html`<div class="a2ui-notice" part="notice">${this.a2ui.strings.unavailable}</div>`, this);
    this.#watch();
  }

  #watch(): void {
    const scroller = this.isConnected && this.querySelector('.windowed')?.parentElement;
    if (scroller) this.#observer.observe(scroller);
    else this.#observer.disconnect();
  }

  #sort(): {field: string; order: SortOrder} | null {
    const {sortBy: field, sortOrder: order = 'ascending'} = this;
    const asked = `${order} ${field}`;
    if (asked !== this.#asked) this.#chosen = undefined;
    this.#asked = asked;
    return this.#chosen === undefined && field !== undefined ? {field, order} : (this.#chosen ?? null);
  }

  #arrange(rows: Row[], column: Column, order: SortOrder): Row[] {
    this.#order = this.#order.filter((index) => index < rows.length);
    while (this.#order.length < rows.length) this.#order.push(this.#order.length);
    column.sort(this.#order, rows, order === 'descending');
    return this.#order.map((index) => rows[index]);
  }

  /** Each press goes on: ascending, descending, and back to the order of the data. */
  #choose(field: string): void {
    const now = this.#sort();
    const again = now?.field === field;
    const ends = again && now.order === 'descending';
    this.#chosen = ends && this.#chosen ? null : {field, order: again && !ends ? 'descending' : 'ascending'};
    this.a2uiUpdate();
  }

  async #press({target}: MouseEvent): Promise<void> {
    const key = this.#body.keyAt(target);
    const onButton = (target as Element).closest('button');
    // Selecting a cell's text ends in a click too.
    if (key === undefined || !this.rowAction || (!onButton && String(getSelection()))) return;
    const row = (target as Element).closest('tr')!;
    if (row.ariaBusy) return;
    let outcome = this.rowAction({item: ['rows', key]});
    if (typeof outcome === 'object') {
      row.ariaBusy = 'true';
      outcome = await outcome;
      row.ariaBusy = null;
    }
    if (this.#failed === (outcome === 'failed')) return;
    this.#failed = !this.#failed;
    if (this.isConnected) this.a2uiUpdate();
  }
}
