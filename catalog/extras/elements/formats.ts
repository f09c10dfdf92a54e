import {readNumber, type ComponentHost} from '../../../src/index.ts';
import {cached, perLocale} from '../caches.ts';
import {wording} from '../strings.ts';

export interface Format {
  format?: 'text' | 'number' | 'currency' | 'percent' | 'date' | 'dateTime';
  currency?: string;
  decimals?: number;
}

export type Formatter = (value: unknown) => string;

/** The most characters that one value shows. */
const LONGEST = 5000;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)|$)/;
/** A currency or a percent sign, which a column's format must not replace by another. */
const UNIT = /[\p{Sc}%]|[A-Z]{3}/u;

export const isNumeric = ({format}: Format): boolean =>
  format === 'number' || format === 'currency' || format === 'percent';

export const isDate = ({format}: Format): boolean => format === 'date' || format === 'dateTime';

export function numberOptions({format, currency = 'USD', decimals}: Format): Intl.NumberFormatOptions {
  return {
    ...(format === 'currency' && {style: format, currency}),
    ...(format === 'percent' && {style: format, maximumFractionDigits: 1}),
    ...(decimals !== undefined && {minimumFractionDigits: decimals, maximumFractionDigits: decimals}),
  };
}

/** The number in a value. Among percentages, "25%" is 0.25. */
export function amountOf(value: unknown, {format}: Format): number | undefined {
  const number = readNumber(value);
  return number && format === 'percent' && String(value).includes('%') ? number / 100 : number;
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

const spell = cached((value: object): string =>
  Array.isArray(value) && value.every((item) => typeof item !== 'object') ? value.join(', ') : JSON.stringify(value),
);

/** Any value as text, with no format. */
export function textOf(value: unknown, host: ComponentHost): string {
  if (typeof value === 'boolean') return wording(host, value ? 'yes' : 'no');
  // Fifteen digits hide the error of binary fractions, as in 0.1 + 0.2.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  return shorten(typeof value === 'object' && value ? spell(value) : String(value ?? ''), LONGEST);
}

/** As in `formatDate`, the clock time is the one written, not the visitor's. */
const dateFormats = perLocale((locale) => ({
  day: new Intl.DateTimeFormat(locale, {dateStyle: 'medium', timeZone: 'UTC'}),
  moment: new Intl.DateTimeFormat(locale, {dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC'}),
}));

function dateFormatter({format}: Format, host: ComponentHost): Formatter {
  const {day, moment} = dateFormats(host.locale);
  return (value) => {
    const [, date, time] = (typeof value === 'string' && ISO_DATE.exec(value)) || [];
    const parsed = new Date(`${date}T${time ?? '00:00'}Z`);
    if (!date || !parsed.toJSON()?.startsWith(date)) return textOf(value, host);
    return (time && format === 'dateTime' ? moment : day).format(parsed);
  };
}

/** Writes values in the surface's language. One that does not fit the format shows as it is. */
export function formatter(format: Format, host: ComponentHost): Formatter {
  if (isDate(format)) return dateFormatter(format, host);
  if (!isNumeric(format) && format.decimals === undefined) return (value) => textOf(value, host);
  const numbers = new Intl.NumberFormat(host.locale, numberOptions(format));
  return (value) => {
    const number = readNumber(value);
    return number === undefined || UNIT.test(String(value)) ? textOf(value, host) : numbers.format(number);
  };
}
