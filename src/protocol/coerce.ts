import {isObject} from './json.ts';
import {unicodePattern} from './unicode-pattern.ts';

/** The protocol's rules for reading a value as another type. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function toBoolean(value: unknown): boolean {
  if (typeof value === 'string') return value.length === 4 && value.toLowerCase() === 'true';
  if (typeof value === 'number') return value !== 0;
  return (isObject(value) ? value.valid : value) === true;
}

/** Undefined for whatever is not a number or a decimal string. */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === 'string' && /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value.trim())) value = +value;
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

/** No number as people write it is longer. */
const LONGEST_NUMBER = 64;
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|[A-Z]{3}`;
const AMOUNT = unicodePattern(
  String.raw`^([+-]?) ?(?:${CURRENCY})? ?([+-]?)([\d.,](?:[\d.,' ]*\d)?) ?(?:%|(${CURRENCY}))?$`,
);

let currencies: Set<string> | undefined;

function isCurrency(code: string): boolean {
  currencies ??= new Set(Intl.supportedValuesOf('currency'));
  return currencies.has(code);
}

/**
 * The plain decimal string for digits that have this decimal mark. Undefined unless any other separator stands where
 * one of thousands, or of lakhs, does.
 */
export function toPlainDigits(digits: string, decimalMark: string): string | undefined {
  const [whole, fraction = '', ...more] = digits.split(decimalMark);
  const isGrouped = /^[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}$/.test(whole);
  if (more.length || /\D/.test(fraction) || (/\D/.test(whole) && !isGrouped) || !(whole || fraction)) return undefined;
  const integer = whole.replace(/\D/g, '') || '0';
  return fraction ? `${integer}.${fraction}` : integer;
}

/** Text with one spelling for each of the spaces, minus signs, apostrophes and widths that numbers are written with. */
export const plainSigns = (text: string): string =>
  text
    .replace(/[\s\uff01-\uffe6]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/g, '-')
    .replaceAll('’', "'")
    .trim();

/**
 * A number in data, as people write it: "1,200.50", "$900", "1.200,50 €", "45%", or "(12)" for a loss. Where either
 * mark could be the decimal one, as in "1,200", it is the point. Undefined for anything else.
 */
export function readNumber(value: unknown): number | undefined {
  const plain = toNumber(value);
  if (plain !== undefined || typeof value !== 'string' || value.length > LONGEST_NUMBER) return plain;
  const text = plainSigns(value).replace(/^\((.*)\)$/, '-$1');
  const [, signBefore, signAfter, digits, currencyAfter] = AMOUNT().exec(text) ?? [];
  if (!digits || (signBefore && signAfter)) return undefined;
  // "INV-1042" and "JAN 2026" are no amounts.
  if (text.match(/[A-Z]{3}/g)?.some((code) => !isCurrency(code))) return undefined;
  // Those who put the currency last mostly group by points, so "1.200 €" may be either.
  if (currencyAfter && /^[1-9]\d{0,2}\.\d{3}$/.test(digits)) return undefined;
  const read = toPlainDigits(digits, '.') ?? toPlainDigits(digits, ',');
  return read === undefined ? undefined : Number(signBefore + signAfter + read);
}
