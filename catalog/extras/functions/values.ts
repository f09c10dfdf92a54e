// How the functions read their arguments. An error never quotes a value: it may be what the visitor has not sent.
import {readNumber, type FunctionContext} from '../../../src/index.ts';
import {perLocale} from '../caches.ts';
import {isContainer, recordsOf} from '../records.ts';

/** What reading one value costs, beside its length, against the `steps` limit. */
const STEPS_TO_READ = 8;

export const isEmpty = (value: unknown): boolean =>
  value == null || (typeof value === 'string' && !value.trim()) || (Array.isArray(value) && !value.length);

/** A ChoicePicker writes its one choice as a list, which stands for that choice. */
export function scalarOf(value: unknown, context: FunctionContext): unknown {
  const scalar = Array.isArray(value) && value.length === 1 ? value[0] : value;
  context.spend(STEPS_TO_READ + (typeof scalar === 'string' ? scalar.length : 0));
  return scalar;
}

const decimalMarkOf = perLocale((locale) => ((0.5).toLocaleString(locale).includes(',') ? ',' : '.'));

/** Whether bare digits with a comma are another number in the page's language: "1,5" in English, "1,200" in German. */
function isAmbiguous(text: string, number: number, locale: string): boolean {
  if (!text.includes(',') || !/^[\d\s.,+-]+$/.test(text)) return false;
  const parts = text.split(decimalMarkOf(locale)).map((part) => part.replace(/\D/g, ''));
  return Number(parts.join('.')) !== Math.abs(number);
}

/** An empty field counts as 0, as does the sign or point that a number begins with. `name` is for the error. */
export function numberOf(value: unknown, context: FunctionContext, name: () => string): number {
  const scalar = scalarOf(value, context);
  const isBegun = typeof scalar === 'string' && /^[+-]?[.,]?$/.test(scalar);
  if (isEmpty(scalar) || isBegun) return 0;
  const number = readNumber(scalar);
  if (number === undefined) throw new Error(`${name()} is not a number.`);
  if (typeof scalar === 'string' && isAmbiguous(scalar, number, context.locale)) {
    throw new Error(`${name()} is not a number in the page's language. In data, write it as 1234.5.`);
  }
  return number;
}

/** Data that has not come is an empty list. */
export function listOf(value: unknown, context: FunctionContext, name: string): unknown[] {
  if (!isContainer(value) && !isEmpty(value)) throw new Error(`"list" of ${name} is not a list.`);
  const records = recordsOf(value);
  context.spend(records.length);
  return records;
}
