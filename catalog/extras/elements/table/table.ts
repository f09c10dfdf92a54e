import {html, nothing, type PropertyDeclarations} from 'lit';
import type {ActionHandle} from '../../../../src/index.ts';
import {fieldsOf, recordsOf} from '../../records.ts';
import {wording} from '../../strings.ts';
import {heading, NamedElement, notice, type Content} from '../element.ts';
import {ALL_DRAWN, TableBody} from './body.ts';
import {Column, type Alignment, type ColumnSpec} from './column.ts';
import {Rows} from './rows.ts';

type SortOrder = 'ascending' | 'descending';

interface Sort {
  field: string;
  order: SortOrder;
}

const MAX_COLUMNS = 100;

/**
 * What a table counts for against the `instances` limit. Rows that are not drawn count too, since they are read and
 * sorted: at least half each, which also keeps the scroll height within what browsers allow.
 */
export const tableCost = (rows: number, columns: number): number =>
  Math.ceil((Math.min(rows, ALL_DRAWN) + 8) * columns + (rows * Math.max(columns, 16)) / 32);

export class ExtrasTable extends NamedElement {
  static override properties: PropertyDeclarations = {
    rows: {attribute: false},
    columns: {attribute: false},
    title: {attribute: false},
    rowAction: {attribute: false},
    sortBy: {attribute: 'sort-by'},
    sortOrder: {attribute: 'sort-order'},
    emptyText: {attribute: 'empty-text'},
  };

  declare rows: unknown;
  declare columns?: ColumnSpec[];
  declare rowAction?: ActionHandle;
  declare sortBy?: string;
  declare sortOrder?: SortOrder;
  declare emptyText?: string;
  readonly #rows = new Rows();
  readonly #body = new TableBody();
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(this.#body.measure));
  #columns: Column[] = [];
  #alignments: Alignment[] = [];
  /** What the columns were made from. Formatters are dear, so they last until that changes. */
  #columnsSource = '';
  /** The visitor's choice, which holds until the agent asks for another order. Null: the order of the data. */
  #chosen?: Sort | null;
  #fits = true;

  get #sort(): Sort | null {
    if (this.#chosen !== undefined) return this.#chosen;
    return this.sortBy === undefined ? null : {field: this.sortBy, order: this.sortOrder ?? 'ascending'};
  }

  get #sortedColumn(): Column | undefined {
    const field = this.#sort?.field;
    return this.#columns.find(({spec}) => spec.field === field);
  }

  get #isWindowed(): boolean {
    return this.#fits && this.#rows.count > ALL_DRAWN;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#watchViewport();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    this.setClasses('a2ui-table', 'a2ui-block');
    if (changed.has('sortBy') || changed.has('sortOrder')) this.#chosen = undefined;
    this.#fits = this.#arrange();
  }

  /** Reads and sorts the rows. False if they are over a limit. */
  #arrange(): boolean {
    const {a2ui} = this;
    const rows = this.#rows;
    // Before the rows are read, or a thousand copies of a long table would each be read only to be refused.
    if (!a2ui.claim(tableCost((Array.isArray(this.rows) ? this.rows : recordsOf(this.rows)).length, 1))) return false;
    const added = rows.read(this.rows);
    const {sample} = rows;
    const specs = this.columns?.length ? this.columns : fieldsOf(sample).map((field) => ({field}));
    if (specs.length > MAX_COLUMNS) {
      a2ui.report('LIMIT_EXCEEDED', `The rows have over ${MAX_COLUMNS} fields: list the "columns" to show.`);
      return false;
    }
    const cost = tableCost(rows.count, specs.length);
    if (!a2ui.claim(cost)) return false;

    const source = JSON.stringify([specs, a2ui.locale, wording(a2ui, 'slider')]);
    const isAfresh = source !== this.#columnsSource || !this.#fits;
    if (isAfresh) this.#columns = specs.map((spec) => new Column(spec, a2ui));
    this.#columnsSource = source;
    const column = this.#sortedColumn;
    rows.sort(column && {column, descending: this.#sort?.order === 'descending', locale: a2ui.locale});
    const unmeasured = isAfresh ? rows.shown.map(({record}) => record) : added;
    for (const each of this.#columns) each.measure(unmeasured, unmeasured.length === rows.count);
    this.#alignments = this.#columns.map((each) => each.alignment(sample));
    // Columns may show the same text many times over, which the limit on text does not see.
    return a2ui.claim(cost + Math.floor(this.#drawnCharacters() / 100));
  }

  #drawnCharacters(): number {
    let characters = 0;
    for (const {record} of this.#rows.shown.slice(0, ALL_DRAWN)) {
      for (const column of this.#columns) characters += column.text(record).length;
    }
    return characters;
  }

  protected override render(): Content {
    const {a2ui, accessibility, title} = this;
    if (!this.#fits) return notice(a2ui);
    const {count} = this.#rows;
    const name = accessibility?.label || title || wording(a2ui, 'table');
    const empty = html`<div class="extras-empty" part="table-empty">${this.emptyText || wording(a2ui, 'noData')}</div>`;
    return html`
      ${heading(title, 'table-title')}
      <div class="scroller" part="table-frame" role="group" tabindex="0" aria-label=${name}
        @scroll=${this.#body.measure}>
        <table class=${this.#isWindowed ? 'windowed' : nothing} ?hidden=${!this.#columns.length}
          ?data-active=${this.#isActive} aria-label=${name} aria-description=${accessibility?.description || nothing}
          aria-rowcount=${count + 1} @click=${this.#press}>
          <thead>
            <tr aria-rowindex="1">${this.#columns.map((column, index) => this.#renderHeader(column, index))}</tr>
          </thead>
          ${this.#body.element}
          ${this.#isWindowed ? this.#renderWidest() : nothing}
        </table>
        ${count ? nothing : empty}
      </div>
      ${a2ui.failure ? html`<div class="failure" part="message" role="alert">${a2ui.failure}</div>` : nothing}`;
  }

  get #isActive(): boolean {
    return Boolean(this.rowAction) && this.#columns.length > 0 && !this.a2ui.readonly;
  }

  #renderHeader(column: Column, index: number): Content {
    const order = column === this.#sortedColumn ? this.#sort?.order : nothing;
    const button = html`<button type="button" @click=${() => this.#sortBy(column.spec.field)}>${column.label}</button>`;
    const label = column.spec.sortable === false ? column.label : button;
    return html`<th part="table-header" scope="col" class=${this.#alignments[index]} aria-sort=${order}>${label}</th>`;
  }

  /** Drawn rows come and go, so an unseen one with the widest texts holds the columns still. */
  #renderWidest(): Content {
    const cells = this.#columns.map(({widest}) => html`<td>${widest.map((text) => html`<div>${text}</div>`)}</td>`);
    return html`<tfoot aria-hidden="true"><tr>${cells}</tr></tfoot>`;
  }

  protected override updated(): void {
    this.#body.show({
      rows: this.#fits ? this.#rows.shown : [],
      columns: this.#columns,
      alignments: this.#alignments,
      active: this.#isActive,
      fallbackName: this.string('open'),
    });
    this.#watchViewport();
  }

  #watchViewport(): void {
    const scroller = this.isConnected && this.#isWindowed && this.querySelector('.scroller');
    if (scroller) this.#observer.observe(scroller);
    else this.#observer.disconnect();
  }

  /** Each press goes on: ascending, descending, and back to the order of the data. */
  #sortBy(field: string): void {
    const order = this.#sort?.field === field ? this.#sort.order : undefined;
    if (order === 'descending' && this.#chosen) this.#chosen = null;
    else this.#chosen = {field, order: order === 'ascending' ? 'descending' : 'ascending'};
    this.#body.scrollToTop();
    this.a2uiUpdate();
  }

  #press(event: MouseEvent): void {
    const target = event.target as Element;
    const row = this.#body.rowAt(target);
    // Selecting a cell's text ends in a click too.
    const isSelecting = !target.closest('button') && String(getSelection());
    if (!row || !this.#isActive || isSelecting || target.closest('tr')?.ariaBusy) return;
    const outcome = this.rowAction?.({item: ['rows', row.key]});
    if (outcome instanceof Promise) void this.#body.showBusy(row, outcome);
  }
}
