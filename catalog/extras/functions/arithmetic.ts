import type {CatalogFunction, FunctionContext} from '../../../src/index.ts';
import {fieldReader} from '../records.ts';
import {fromDecimal, minus, ONE, over, plus, times, toDecimal, ZERO, type Decimal} from './decimal.ts';
import {isEmpty, listOf, numberOf} from './values.ts';

/** The most fields that `sum` multiplies, since each lengthens the exact product. */
const MAX_FIELDS = 8;

function operand(value: unknown, context: FunctionContext, name: () => string): Decimal {
  const decimal = toDecimal(numberOf(value, context, name));
  // Lining up two numbers takes a digit for each power of ten between them.
  context.spend(Math.abs(decimal.exponent));
  return decimal;
}

function operation(name: string, compute: (a: Decimal, b: Decimal) => Decimal | null): CatalogFunction {
  return (args, context) => {
    const [a, b] = ['a', 'b'].map((key) => operand(args[key], context, () => `"${key}" of ${name}`));
    const result = compute(a, b);
    return result && fromDecimal(result);
  };
}

export const add = operation('add', plus);
export const subtract = operation('subtract', minus);
export const multiply = operation('multiply', times);

const quotient = operation('divide', (a, b) => {
  if (b.digits) return over(a, b);
  if (a.digits) throw new Error('divide cannot divide by zero.');
  // The average of a list that is empty, or is still to come.
  return null;
});

/** A divisor that is still to be filled in is no mistake, and gives no result. */
export const divide: CatalogFunction = (args, context) => (isEmpty(args.b) ? null : quotient(args, context));

export const sum: CatalogFunction = ({list, fields}, context) => {
  const names: string[] = isEmpty(fields) ? [''] : [fields].flat().map(String);
  if (names.length > MAX_FIELDS) throw new Error(`sum multiplies at most ${MAX_FIELDS} fields.`);
  const factors = names.map((name) => ({name, read: fieldReader(name)}));
  let total = ZERO;
  listOf(list, context, 'sum').forEach((record, index) => {
    let product = ONE;
    for (const {name, read} of factors) {
      const place = () => (name ? `In sum, "${name}" of item ${index}` : `In sum, item ${index}`);
      product = times(product, operand(read(record), context, place));
    }
    context.spend(-total.exponent);
    total = plus(total, product);
  });
  return fromDecimal(total);
};
