import type {ComponentHost} from '../../../src/index.ts';
import {cached, numberOf} from './rows.ts';
import {stringsOf} from './strings.ts';

export interface Format {
  format?: 'text' | 'number' | 'currency' | 'percent' | 'date' | 'dateTime';
  currency?: string;
  decimals?: number;
}

export type Formatter = (value: unknown) => string;

/** The most characters that one value shows. */
const LONGEST = 5000;
const ISO_DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)|$)/;

export const isNumeric = ({format}: Format): boolean => /number|currency|percent/.test(format ?? '');

export function numberOptions({format, currency = 'USD', decimals}: Format): Intl.NumberFormatOptions {
  return {
    ...(format === 'currency' && {style: format, currency}),
    ...(format === 'percent' && {style: format, maximumFractionDigits: 1}),
    ...(decimals !== undefined && {minimumFractionDigits: decimals, maximumFractionDigits: decimals}),
  };
}

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

const spell = cached((value: object): string =>
  Array.isArray(value) && value.every((item) => typeof item !== 'object') ? value.join(', ') : JSON.stringify(value),
);

function textOf(value: unknown, strings: {yes: string; no: string}): string {
  if (typeof value === 'boolean') return value ? strings.yes : strings.no;
  // Fifteen digits hide the error of binary fractions, as in 0.1 + 0.2.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : +value.toPrecision(15));
  return shorten(typeof value === 'object' && value ? spell(value) : String(value ?? ''), LONGEST);
}

/** Writes values in the surface's language. One that does not fit the format shows as it is. */
export function formatter(format: Format, host: ComponentHost): Formatter {
  const {locale} = host;
  const strings = stringsOf(host);
  if (format.format?.startsWith('date')) {
    // As in `formatDate`, the clock time is the one written, not the visitor's.
    const day = new Intl.DateTimeFormat(locale, {dateStyle: 'medium', timeZone: 'UTC'});
    const moment = new Intl.DateTimeFormat(locale, {dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC'});
    return (value) => {
      const [, date, time] = (typeof value === 'string' && ISO_DATE.exec(value)) || [];
      const parsed = new Date(`${date}T${time ?? '00:00'}Z`);
      if (!date || !parsed.toJSON()?.startsWith(date)) return textOf(value, strings);
      return (time && format.format === 'dateTime' ? moment : day).format(parsed);
    };
  }
  if (!isNumeric(format) && format.decimals === undefined) return (value) => textOf(value, strings);
  const numbers = new Intl.NumberFormat(locale, numberOptions(format));
  return (value) => {
    const number = numberOf(value);
    return number === undefined ? textOf(value, strings) : numbers.format(number);
  };
}
