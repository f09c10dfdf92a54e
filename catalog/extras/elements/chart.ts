import type {Chart as Plot} from 'chart.js';
import {html, nothing, render} from 'lit/html.js';
import type {ColumnSpec} from './columns.ts';
import {Extra} from './extra.ts';
import {formatter, numberOptions, type Format} from './formats.ts';
import {plot, type Figure} from './plot.ts';
import {fieldsOf, headingOf, numberOf, reader, rowsOf, type Row} from './rows.ts';
import {stringsOf} from './strings.ts';
import {tableCost, type Table} from './table.ts';

/** As many series or slices as can be told apart by colour. */
const COLORS = 8;
const PROBES = [
  ...Array.from({length: COLORS}, (_, index) => `color-${index + 1}`),
  'text',
  'muted',
  'grid',
  'surface',
];
/** What a canvas counts for against the `instances` limit, and each value on it. A chart is drawn in one go. */
const CANVAS_COST = 500;
const VALUE_COST = {bar: 10, line: 3, pie: 1};
/** Milliseconds of each frame that go to drawing charts. */
const BUDGET = 8;

const waiting = new Set<() => void>();

function drawWaiting(): void {
  const end = performance.now() + BUDGET;
  try {
    for (const draw of waiting) {
      waiting.delete(draw);
      draw();
      if (performance.now() > end) break;
    }
  } finally {
    if (waiting.size) requestAnimationFrame(drawWaiting);
  }
}

/** A pie has no place for what is not positive, and its smallest slices are joined into one. */
function toSlices(figure: Figure, other: string): Figure {
  const [{label, values}] = figure.series;
  let slices = values
    .map((value, index) => ({name: figure.labels[index], value: value!}))
    .filter(({value}) => value > 0);
  if (slices.length > COLORS) {
    const rest = slices.sort((a, b) => b.value - a.value).splice(COLORS - 1);
    slices = [...slices, {name: other, value: rest.reduce((sum, {value}) => sum + value, 0)}];
  }
  return {...figure, labels: slices.map(({name}) => name), series: [{label, values: slices.map(({value}) => value)}]};
}

export class Chart extends Extra {
  rows: unknown;
  variant: Figure['variant'] = 'bar';
  labelField?: string;
  series?: {field: string; label?: string}[];
  stacked?: boolean;
  format?: Format['format'];
  currency?: string;
  decimals?: number;
  #figure?: Figure;
  #plot?: Plot;
  #showsData = false;
  #table?: Table;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#redraw();
  }

  disconnectedCallback(): void {
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  a2uiUpdate(): void {
    const {a2ui, title, accessibility, variant} = this;
    const strings = stringsOf(a2ui);
    const rows = rowsOf(this.rows);
    const columns = this.#columns(rows);
    const count = columns.length - 1;
    const fits = a2ui.claim(
      CANVAS_COST + rows.length * count * VALUE_COST[variant] + tableCost(rows.length, count + 1),
    );
    const figure = (this.#figure = fits && count && rows.length ? this.#figureOf(rows, columns) : undefined);
    const heading = title ? html`<div class="extra-title" part="chart-title">${title}</div>` : nothing;
    this.#redraw();
    if (!figure) {
      const [part, text] = fits ? ['chart-empty', strings.noData] : ['notice', strings.unavailable];
      return void render(
        html`${heading}<div class=${fits ? 'extra-empty' : 'a2ui-notice'} part=${part}>${text}</div>`,
        this,
      );
    }

    const {labels, series, format} = figure;
    const isPie = variant === 'pie';
    const keys = isPie ? labels : series.map(({label}) => label);
    const key = (label: string, index: number) =>
      html`<li><i class=${PROBES[index]}></i><span>${label}</span>${isPie ? html`<b>${format(series[0].values[index])}</b>` : nothing}</li>`;
    const name = accessibility?.label || `${title || strings.chart}: ${keys.join(', ')}`;
    const table = this.#showsData ? this.#dataTable(columns) : nothing;
    // A probe's colour has a transition, whose end tells that the theme has changed.
    render(
      html`${heading}<div class="figure ${variant}"><div class="plot" part="chart-plot"><canvas role="img" aria-label=${name} aria-description=${accessibility?.description || nothing}></canvas></div>${isPie || keys.length > 1 || !title ? html`<ul part="chart-legend">${keys.map(key)}</ul>` : nothing}</div><details part="chart-data" @toggle=${this.#toggle}><summary>${strings.chartData}</summary>${table}</details><div class="probes" @transitionend=${this.#redraw}>${PROBES.map((probe) => html`<i class=${probe}></i>`)}</div>`,
      this,
      {host: this},
    );
  }

  /** The field of the labels, then each series. */
  #columns(rows: Row[]): ColumnSpec[] {
    const {format = 'number', currency, decimals, series, labelField} = this;
    const sample = rows.slice(0, 50);
    const fields = fieldsOf(rows).slice(0, 100);
    const numeric = fields.filter((field) => sample.map(reader(field)).some((value) => numberOf(value) !== undefined));
    const free = fields.filter((field) => !series?.some((other) => other.field === field));
    // With no text among the fields, the first is taken for a year or the like.
    const label =
      labelField ?? free.find((field) => !numeric.includes(field)) ?? (series?.length || free[1] ? free[0] : undefined);
    const chosen = series?.length ? series : numeric.filter((field) => field !== label).map((field) => ({field}));
    if (chosen.length > COLORS && this.variant !== 'pie') {
      this.a2ui.report(
        'LIMIT_EXCEEDED',
        `Only the first ${COLORS} numeric fields are drawn: list the "series" to show.`,
      );
    }
    const shown = chosen.slice(0, this.variant === 'pie' ? 1 : COLORS);
    return [{field: label ?? '#'}, ...shown.map((one) => ({...one, format, currency, decimals}))];
  }

  #figureOf(rows: Row[], [names, ...columns]: ColumnSpec[]): Figure | undefined {
    const {a2ui, variant, stacked = false} = this;
    const [read, write] = [reader(names.field), formatter({}, a2ui)];
    let figure: Figure = {
      variant,
      stacked,
      locale: a2ui.locale,
      labels: rows.map((row, index) => write(read(row) ?? index + 1)),
      series: columns.map(({field, label}) => ({
        label: label || headingOf(field) || a2ui.strings.slider,
        values: rows.map(reader(field)).map((value) => numberOf(value) ?? null),
      })),
      format: formatter(columns[0], a2ui),
      tick: {...numberOptions(columns[0]), notation: 'compact', maximumSignificantDigits: 6},
    };
    if (variant === 'pie') figure = toSlices(figure, stringsOf(a2ui).other);
    return figure.series.some(({values}) => values.some((value) => value !== null)) ? figure : undefined;
  }

  /** The text alternative. The chart has claimed its cost already. */
  #dataTable(columns: ColumnSpec[]): Table {
    const {a2ui, rows, title} = this;
    const table = (this.#table ??= document.createElement('a2ui-extras-table') as Table);
    const {locale, strings} = a2ui;
    const host = {locale, strings, claim: () => true};
    const named = columns.filter(({field}, index) => index || field !== '#');
    Object.assign(table, {a2ui: host, rows, columns: named, accessibility: {label: title}}).a2uiUpdate();
    return table;
  }

  #toggle({target}: Event): void {
    this.#showsData = (target as HTMLDetailsElement).open;
    if (this.isConnected) this.a2uiUpdate();
  }

  #redraw(): void {
    if (!waiting.size) requestAnimationFrame(drawWaiting);
    waiting.add(this.#draw);
  }

  readonly #draw = (): void => {
    const canvas = this.querySelector('canvas');
    if (!canvas || !this.isConnected) return this.disconnectedCallback();
    const colors = [...this.querySelector('.probes')!.children].map((probe) => getComputedStyle(probe).color);
    const [text, muted, grid, surface] = colors.splice(COLORS);
    const {fontFamily: family, fontSize, direction} = getComputedStyle(this);
    const font = {family, size: Math.round(parseFloat(fontSize) * 0.75)};
    const look = {colors, text, muted, grid, surface, font, rtl: direction === 'rtl'};
    this.#plot = plot(canvas, this.#figure!, look, this.#plot);
  };
}
