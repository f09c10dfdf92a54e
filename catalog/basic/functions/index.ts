import {toBoolean, toText} from '../../../src/protocol/coerce.ts';
import type {CatalogFunction} from '../../../src/protocol/functions.ts';
import {isObject} from '../../../src/protocol/json.ts';
import {formatDate} from './date.ts';
import {formatCurrency, formatNumber, pluralize} from './number.ts';
import {matcher} from './regex/index.ts';

const within = (value: number, min = -Infinity, max = Infinity) => value >= min && value <= max;

/** The bodies of the basic catalog's functions, and of the minimal catalog's `capitalize`. */
export const functions: Record<string, CatalogFunction> = {
  required: ({value}) => (Array.isArray(value) ? value.length > 0 : value !== false && (value ?? '') !== ''),
  regex: ({value, pattern}, context) =>
    context.use(matcher)?.matches(pattern, toText(value), (steps) => context.spend(steps)),
  length: ({value, min, max}) =>
    within((Array.isArray(value) ? value : isObject(value) ? '' : toText(value)).length, min, max),
  numeric: ({value, min, max}) => typeof value === 'number' && within(value, min, max),
  email({value}, context) {
    const text = toText(value);
    context.spend(text.length);
    return /^[\w.%+-]+@[a-z\d.-]+\.[a-z]{2,}$/i.test(text);
  },
  and: ({values = []}) => values.length > 0 && values.every(toBoolean),
  or: ({values = []}) => values.some(toBoolean),
  not: ({value}) => !toBoolean(value),
  formatString: ({value}, context) => context.interpolate(toText(value)),
  formatNumber,
  formatCurrency,
  formatDate,
  pluralize,
  capitalize: ({value}) => toText(value).replace(/^./u, (first) => first.toUpperCase()),
  openUrl: ({url}, context) => context.openUrl(toText(url)),
};
