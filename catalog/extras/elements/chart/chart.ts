import type {Chart as Plot} from 'chart.js';
import {html, nothing, type PropertyDeclarations} from 'lit';
import {OnDemand, standaloneHost} from '../../../../src/index.ts';
import {recordsOf} from '../../records.ts';
import {wording} from '../../strings.ts';
import {heading, NamedElement, notice, type Content} from '../element.ts';
import type {Format} from '../formats.ts';
import {ExtrasTable, tableCost} from '../table/table.ts';
import {chooseFields, COLORS, figureOf, type ChartSpec, type Fields, type Figure, type Series} from './figure.ts';
import {drawSoon} from './frames.ts';

const plotting = new OnDemand('Chart.js', () => import('./plot.ts'));

const SERIES_COLORS = Array.from({length: COLORS}, (_, index) => `color-${index + 1}`);
/** A canvas cannot read CSS, so each of its colours is taken from an empty element with one of these classes. */
const PROBES = [...SERIES_COLORS, 'text', 'muted', 'grid', 'surface'];
/** What a canvas counts for against the `instances` limit, and each value on it. A chart is drawn in one go. */
const CANVAS_COST = 500;
const VALUE_COST = {bar: 10, line: 3, pie: 1};

export class ExtrasChart extends NamedElement {
  static override properties: PropertyDeclarations = {
    rows: {attribute: false},
    variant: {},
    title: {attribute: false},
    labelField: {attribute: 'label-field'},
    series: {attribute: false},
    stacked: {type: Boolean},
    format: {},
    currency: {},
    decimals: {type: Number},
  };

  declare rows: unknown;
  declare variant?: ChartSpec['variant'];
  declare labelField?: string;
  declare series?: Series[];
  declare stacked?: boolean;
  declare format?: Format['format'];
  declare currency?: string;
  declare decimals?: number;
  #fields: Fields = {series: []};
  #fits = true;
  #figure?: Figure;
  #plot?: Plot;
  #table?: ExtrasTable;
  #showsData = false;
  #loadFailed = false;

  get #spec(): ChartSpec {
    const {variant = 'bar', labelField, series, stacked, format = 'number', currency, decimals} = this;
    return {variant, labelField, series, stacked, format, currency, decimals};
  }

  override connectedCallback(): void {
    super.connectedCallback();
    drawSoon(this.#draw);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#erase();
  }

  protected override willUpdate(): void {
    this.setClasses('a2ui-chart', 'a2ui-block');
    const {a2ui} = this;
    const spec = this.#spec;
    const records = recordsOf(this.rows);
    this.#fields = chooseFields(records, spec, a2ui);
    const count = this.#fields.series.length;
    const valuesCost = records.length * count * VALUE_COST[spec.variant];
    this.#fits = a2ui.claim(CANVAS_COST + valuesCost + tableCost(records.length, count + 1));
    this.#figure = this.#fits ? figureOf(records, this.#fields, spec, a2ui) : undefined;
  }

  protected override render(): Content {
    return html`${heading(this.title, 'chart-title')}${this.#renderBody()}`;
  }

  #renderBody(): Content {
    const {a2ui, accessibility, title} = this;
    const figure = this.#figure;
    if (!this.#fits) return notice(a2ui);
    if (!figure) return html`<div class="extras-empty" part="chart-empty">${wording(a2ui, 'noData')}</div>`;
    if (this.#loadFailed) return html`${this.#dataTable()}`;
    const isPie = figure.variant === 'pie';
    const keys = isPie ? figure.labels : figure.series.map(({label}) => label);
    const name = accessibility?.label || `${title || wording(a2ui, 'chart')}: ${keys.join(', ')}`;
    // A probe's colour has a transition, whose end tells that the theme has changed.
    return html`
      <div class="figure ${figure.variant}">
        <div class="plot" part="chart-plot">
          <canvas role="img" aria-label=${name} aria-description=${accessibility?.description || nothing}></canvas>
        </div>
        ${isPie || keys.length > 1 || !title ? renderLegend(keys, figure) : nothing}
      </div>
      <details part="chart-data" @toggle=${this.#toggle}>
        <summary>${wording(a2ui, 'chartData')}</summary>
        ${this.#showsData ? this.#dataTable() : nothing}
      </details>
      <div class="probes" @transitionend=${() => drawSoon(this.#draw)}>
        ${PROBES.map((probe) => html`<i class=${probe}></i>`)}
      </div>`;
  }

  /** The text alternative. */
  #dataTable(): ExtrasTable {
    const {format, currency, decimals} = this.#spec;
    const {label, series} = this.#fields;
    const {locale, strings} = this.a2ui;
    this.#table ??= new ExtrasTable();
    const table = this.#table;
    // This host claims nothing: the chart has claimed the table's cost with its own.
    table.a2ui = {...standaloneHost, locale, strings};
    table.rows = this.rows;
    table.columns = series.map((one) => ({...one, format, currency, decimals}));
    if (label !== undefined) table.columns.unshift({field: label});
    table.accessibility = {label: this.title};
    table.a2uiUpdate();
    return table;
  }

  protected override updated(): void {
    if (this.#figure && !plotting.module && !this.#loadFailed) void this.#load();
    else drawSoon(this.#draw);
  }

  async #load(): Promise<void> {
    try {
      await plotting.load();
      drawSoon(this.#draw);
    } catch (error) {
      if (this.#loadFailed) return;
      this.#loadFailed = true;
      this.a2ui.report('LOAD_FAILED', (error as Error).message);
      this.a2uiUpdate();
    }
  }

  #toggle(event: ToggleEvent): void {
    this.#showsData = event.newState === 'open';
    if (this.isConnected) this.a2uiUpdate();
  }

  #erase(): void {
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  readonly #draw = (): void => {
    const canvas = this.querySelector('canvas');
    if (!canvas || !this.#figure || !this.isConnected) return this.#erase();
    const colors = [...this.querySelectorAll('.probes > i')].map((probe) => getComputedStyle(probe).color);
    const [text, muted, grid, surface] = colors.splice(COLORS);
    const {fontFamily: family, fontSize, direction} = getComputedStyle(this);
    const font = {family, size: Math.round(parseFloat(fontSize) * 0.75)};
    const look = {colors, text, muted, grid, surface, font, rtl: direction === 'rtl'};
    this.#plot = plotting.module?.plot(canvas, this.#figure, look, this.#plot);
  };
}

function renderLegend(keys: string[], {variant, series, format}: Figure): Content {
  const items = keys.map((key, index) => {
    const amount = variant === 'pie' ? html`<b>${format(series[0].values[index])}</b>` : nothing;
    return html`<li><i class=${SERIES_COLORS[index]}></i><span>${key}</span>${amount}</li>`;
  });
  return html`<ul part="chart-legend">${items}</ul>`;
}
