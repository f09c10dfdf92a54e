import {readNumber, toText} from '../../../src/protocol/coerce.ts';
import type {CatalogFunction} from '../../../src/protocol/functions.ts';
import {intl} from './intl.ts';

/** The most that every browser's `Intl` takes. */
const MAX_DECIMALS = 20;

/** What rounds to zero has no minus sign. */
function digits(decimals: number | undefined, grouping = true): Intl.NumberFormatOptions {
  const count = decimals && Math.min(Math.max(Math.trunc(decimals), 0), MAX_DECIMALS);
  return {minimumFractionDigits: count, maximumFractionDigits: count, useGrouping: grouping, signDisplay: 'negative'};
}

export const formatNumber: CatalogFunction = ({value, decimals, grouping}, context) => {
  const number = readNumber(value);
  return number === undefined ? '' : intl(Intl.NumberFormat, digits(decimals, grouping), context).format(number);
};

export const formatCurrency: CatalogFunction = ({value, currency, decimals, grouping}, context) => {
  const amount = readNumber(value);
  if (amount === undefined) return '';
  const code = toText(currency).trim();
  const formatter = (options: Intl.NumberFormatOptions) =>
    intl(Intl.NumberFormat, {...digits(decimals, grouping), style: 'currency', ...options}, context);
  if (/^[a-z]{3}$/i.test(code)) return formatter({currency: code}).format(amount);
  // What is no ISO code takes the place of one, or of a symbol: a word needs the space that a code gets.
  return formatter({currency: 'EUR', currencyDisplay: /\w$/.test(code) ? 'code' : 'narrowSymbol'})
    .format(amount)
    .replace(/EUR|€/, () => code)
    .trim();
};

export const pluralize: CatalogFunction = (forms, context) => {
  const {other = ''} = forms;
  const value = readNumber(forms.value);
  if (value === undefined) return other;
  return forms[['zero', 'one', 'two'][value]] ?? forms[intl(Intl.PluralRules, {}, context).select(value)] ?? other;
};
