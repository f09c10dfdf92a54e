// From a chart's rows to the labels and numbers that are drawn.
import {readNumber, type ComponentHost} from '../../../../src/index.ts';
import {fieldReader, fieldsOf, headingOf, SAMPLE} from '../../records.ts';
import {wording} from '../../strings.ts';
import {amountOf, formatter, numberOptions, textOf, type Format, type Formatter} from '../formats.ts';

/** As many series or slices as can be told apart by colour. */
export const COLORS = 8;
const MAX_FIELDS = 100;

export interface Series {
  field: string;
  label?: string;
}

/** What the agent has asked for. */
export interface ChartSpec extends Format {
  variant: 'bar' | 'line' | 'pie';
  labelField?: string;
  series?: Series[];
  stacked?: boolean;
}

/** The fields that are drawn. Without one for the labels, the rows are numbered. */
export interface Fields {
  label?: string;
  series: Series[];
}

export interface Figure {
  variant: ChartSpec['variant'];
  labels: string[];
  series: {label: string; values: (number | null)[]}[];
  stacked: boolean;
  locale: string;
  format: Formatter;
  /** A shorter format, for the axis. */
  tick: Intl.NumberFormatOptions;
}

export function chooseFields(records: unknown[], spec: ChartSpec, host: ComponentHost): Fields {
  const {series = [], labelField, variant} = spec;
  const sample = records.slice(0, SAMPLE);
  const fields = fieldsOf(sample).slice(0, MAX_FIELDS);
  const numeric = fields.filter((field) => sample.map(fieldReader(field)).some((v) => readNumber(v) !== undefined));
  const free = fields.filter((field) => !series.some((other) => other.field === field));
  // With no text among the fields, the first is taken for a year or the like.
  const first = series.length || free.length > 1 ? free[0] : undefined;
  const label = labelField ?? free.find((field) => !numeric.includes(field)) ?? first;
  const chosen = series.length ? series : numeric.filter((field) => field !== label).map((field) => ({field}));
  if (chosen.length > COLORS && variant !== 'pie') {
    host.report('LIMIT_EXCEEDED', `Only the first ${COLORS} numeric fields are drawn: list the "series" to show.`);
  }
  return {label, series: chosen.slice(0, variant === 'pie' ? 1 : COLORS)};
}

/** A word such as "n/a" is a gap. An amount that cannot be read is a mistake, since the chart would mislead. */
function valuesOf(records: unknown[], field: string, spec: ChartSpec, host: ComponentHost): (number | null)[] {
  const values = records.map(fieldReader(field));
  const amounts = values.map((value) => amountOf(value, spec) ?? null);
  const unread = values.findIndex(
    (value, row) => amounts[row] === null && typeof value === 'string' && /\d/.test(value),
  );
  if (unread >= 0) host.report('DATA_ERROR', `"${field}" of row ${unread} is not a number, so it is not drawn.`);
  return amounts;
}

/** A pie has no place for what is not positive, and its smallest slices are joined into one. */
function toSlices(figure: Figure, other: string): Figure {
  const [{label, values}] = figure.series;
  const slices = values
    .map((value, index) => ({name: figure.labels[index], value: value ?? 0}))
    .filter(({value}) => value > 0);
  if (slices.length > COLORS) {
    const rest = slices.sort((a, b) => b.value - a.value).splice(COLORS - 1);
    slices.push({name: other, value: rest.reduce((sum, {value}) => sum + value, 0)});
  }
  return {...figure, labels: slices.map(({name}) => name), series: [{label, values: slices.map(({value}) => value)}]};
}

/** Undefined if there is no number to draw. */
export function figureOf(records: unknown[], fields: Fields, spec: ChartSpec, host: ComponentHost): Figure | undefined {
  if (!fields.series.length) return undefined;
  const readLabel = fields.label === undefined ? undefined : fieldReader(fields.label);
  const whole: Figure = {
    variant: spec.variant,
    stacked: spec.stacked ?? false,
    locale: host.locale,
    labels: records.map((record, index) => textOf(readLabel?.(record) ?? index + 1, host)),
    series: fields.series.map(({field, label}) => ({
      label: label || headingOf(field) || wording(host, 'slider'),
      values: valuesOf(records, field, spec, host),
    })),
    format: formatter(spec, host),
    tick: {...numberOptions(spec), notation: 'compact', maximumSignificantDigits: 6},
  };
  const figure = spec.variant === 'pie' ? toSlices(whole, wording(host, 'other')) : whole;
  return figure.series.some(({values}) => values.some((value) => value !== null)) ? figure : undefined;
}
