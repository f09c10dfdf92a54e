// Reading lists of records, for the elements that show them and the functions that work on them.
import {cached} from './caches.ts';

/** How many of the first records tell what fields there are. */
export const SAMPLE = 50;

export const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const own = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;

const membersOf = cached((data: object): unknown[] => Object.values(data).filter((value) => value != null));

/** The records of a list, or of a map, which is how v0.8 sends lists. Deleted items leave none. */
export const recordsOf = (data: unknown): unknown[] => (isContainer(data) ? membersOf(data) : []);

/** Reads a field: a key of the record, or else a path with slashes or dots. A plain value has the field "". */
export function fieldReader(field: string): (record: unknown) => unknown {
  const path = field.split(/[/.]/, 128).filter(Boolean);
  return (record) => own(record, field) ?? path.reduce(own, record);
}

/** The fields that the first records have, in their order. */
export const fieldsOf = (records: unknown[]): string[] => [
  ...new Set(records.slice(0, SAMPLE).flatMap((record) => (isContainer(record) ? Object.keys(record) : ['']))),
];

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
