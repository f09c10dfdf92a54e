// Reading the data that tables and charts show.

/** A row and its key in the bound list. */
export type Row = [key: string | number, value: unknown];

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const own = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/** Values from the surface never change in place, so what is worked out from one holds wherever it is bound. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key)!;
}

const entriesOf = cached((data: object): Row[] =>
  (Array.isArray(data) ? data.map((value, index): Row => [index, value]) : Object.entries(data)).filter(
    ([, value]) => value != null,
  ),
);

/** The rows of a list, or of a map, which is how v0.8 sends lists. Deleted items leave no row. */
export const rowsOf = (data: unknown): Row[] => (isContainer(data) ? entriesOf(data) : []);

/** Reads a field: a key of the row, or else a path with slashes or dots. A row that is a plain value has the field "". */
export function reader(field: string): (row: Row) => unknown {
  const path = field.split(/[/.]/, 128).filter(Boolean);
  return ([, value]) => own(value, field) ?? path.reduce(own, value);
}

/** The fields that the first rows have, in their order. */
export const fieldsOf = cached((rows: Row[]): string[] => [
  ...new Set(rows.slice(0, 50).flatMap(([, value]) => (isContainer(value) ? Object.keys(value) : ['']))),
]);

/** A heading for a field that has no label: `unitPrice` and `unit_price` give "Unit price". */
export const headingOf = (field: string): string =>
  field
    .slice(0, 200)
    .replace(
      /(\p{Ll})(\p{Lu})(?=\p{Ll})/gu,
      (_, before: string, capital: string) => `${before} ${capital.toLowerCase()}`,
    )
    .replace(/[_/.]/g, ' ')
    .trim()
    .replace(/^./, (first) => first.toUpperCase());

/** Undefined for whatever is not a number or a number in a string. */
export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.length < 64 && value.trim() ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}
