import {readNumber, type CatalogFunction, type FunctionContext, type Json} from '../../../src/index.ts';
import {fieldReader, isContainer} from '../records.ts';
import {isEmpty, listOf, scalarOf} from './values.ts';

const DATE = /^\d{4}-\d\d-\d\d$/;
const DATE_AND_TIME = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const TIME = /^\d\d:\d\d(?::\d\d(?:\.\d+)?)?$/;
/** Longer runs of digits are identifiers, which a number could not tell apart. */
const PLAIN_NUMBER = /^\s*[+-]?\d{0,15}(?:\.\d{1,15})?\s*$/;

/** Milliseconds for an ISO 8601 date, time or both, which is local unless it has an offset. Otherwise NaN. */
function momentOf(value: unknown): number {
  if (typeof value !== 'string') return NaN;
  if (DATE.test(value)) return Date.parse(`${value}T00:00`);
  if (TIME.test(value)) return Date.parse(`1970-01-01T${value}`);
  return DATE_AND_TIME.test(value) ? Date.parse(value.replace(' ', 'T')) : NaN;
}

const isPlainNumber = (value: unknown): boolean => typeof value === 'string' && PLAIN_NUMBER.test(value);

function areEqual(first: unknown, second: unknown, context: FunctionContext): boolean {
  const a = scalarOf(first, context);
  const b = scalarOf(second, context);
  if (a === b) return true;
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) && isEmpty(b);
  if (isContainer(a) || isContainer(b)) return isContainer(a) && isContainer(b) && haveEqualMembers(a, b, context);
  // "$5" equals 5, but not "€5".
  if (typeof a === 'number' || typeof b === 'number' || (isPlainNumber(a) && isPlainNumber(b))) {
    return readNumber(a) === readNumber(b);
  }
  return String(a) === String(b) || momentOf(a) === momentOf(b);
}

function haveEqualMembers(a: Record<string, unknown>, b: Record<string, unknown>, context: FunctionContext): boolean {
  const keys = Object.keys(a);
  const count = Object.keys(b).length;
  context.spend(keys.length + count);
  return keys.length === count && keys.every((key) => Object.hasOwn(b, key) && areEqual(a[key], b[key], context));
}

/** Below zero if `first` comes before `second`. An empty field comes neither before nor after anything. */
function order(first: unknown, second: unknown, context: FunctionContext): number {
  const a = scalarOf(first, context);
  const b = scalarOf(second, context);
  if (isEmpty(a) || isEmpty(b)) return 0;
  const interval = momentOf(a) - momentOf(b);
  if (!Number.isNaN(interval)) return interval;
  const x = readNumber(a);
  const y = readNumber(b);
  if (x !== undefined && y !== undefined) return x - y;
  if (x === undefined && y === undefined && typeof a === 'string' && typeof b === 'string') {
    return a.localeCompare(b, context.locale);
  }
  throw new Error(`"${x === undefined ? 'a' : 'b'}" is not a number, so it cannot be compared.`);
}

function holds(list: unknown[], item: unknown, context: FunctionContext): boolean {
  return list.some((member) => areEqual(member, item, context));
}

export const equals: CatalogFunction = ({a, b}, context) => areEqual(a, b, context);
export const lessThan: CatalogFunction = ({a, b}, context) => order(a, b, context) < 0;
export const greaterThan: CatalogFunction = ({a, b}, context) => order(a, b, context) > 0;

export const contains: CatalogFunction = ({value, item}, context) => {
  if (isContainer(value)) return holds(listOf(value, context, 'contains'), item, context);
  const [text, part] = [value, item].map((each) => String(scalarOf(each, context) ?? ''));
  // At worst, a long part is compared at each place in the text.
  context.spend((text.length * part.length) / 256);
  return text.includes(part);
};

/** Where the field or the value is a list, such as tags or several choices, one match is enough. */
export const filter: CatalogFunction = ({list, field = '', value}, context) => {
  const records = listOf(list, context, 'filter') as Json[];
  if (isEmpty(value)) return records;
  const read = fieldReader(field);
  const wanted: unknown[] = Array.isArray(value) ? value : [value];
  return records.filter((record) => {
    const found = [read(record)].flat();
    context.spend(wanted.length);
    return wanted.some((item) => holds(found, item, context));
  });
};
