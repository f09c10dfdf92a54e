// Makes each reference inside a catalog document lead to what its author meant.
import {commonTypeName, resolveRef, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, mapValues, member, type Json, type JsonObject} from '../protocol/json.ts';
import {parsePointer, toPointer} from '../protocol/pointer.ts';
import {propertiesOf} from './subschemas.ts';

/** Whether a definition has the name of a common type only by chance: `Action` and `Child` are everyday words. */
function isNamesake(name: string | undefined, definition: Json | undefined): boolean {
  if (name !== 'Action' && name !== 'Child') return false;
  const names = Object.keys(propertiesOf(definition));
  const isAction = name === 'Action' && names.some((key) => /^(?:event|functionCall|context)$/.test(key));
  return member(definition, 'enum') !== undefined || (names.length > 0 && !isAction);
}

/** `entry` is the place of the component or function in which the reference stands. */
function exactReference(document: CatalogSchema, written: string, entry: string[]): string {
  const path = parsePointer(written.slice(1).replace(/(?:%[\da-f]{2})+/gi, decodeURIComponent));
  const name = path.at(-1);
  // Generators write each component as a schema of its own, with references that start from there.
  const places = path.length ? [path, [...entry, ...path]] : [entry];
  // Some documents refer to their components as if those were definitions.
  if (path.length === 2) places.push(['components', path[1]]);
  const found = places.map((place) => `#${toPointer(place)}`).find((ref) => resolveRef(document, ref) !== undefined);
  if (!found || !commonTypeName(written)) return found ?? written;
  // With a final slash it leads to the same place, but no longer ends in a common type's name.
  return isNamesake(name, resolveRef(document, found)) ? `${found}/` : written;
}

export function withExactReferences(document: CatalogSchema): CatalogSchema {
  const visit = (value: Json, entry: string[]): Json => {
    if (Array.isArray(value)) return value.map((item) => visit(item, entry));
    if (!isObject(value)) return value;
    return mapValues(value, (inner, key) => {
      const isLocal = key === '$ref' && typeof inner === 'string' && /^#(?:\/|$)/.test(inner);
      return isLocal
        ? exactReference(document, inner, entry)
        : visit(inner, entry.length < 2 ? [...entry, key] : entry);
    });
  };
  return visit(document as unknown as JsonObject, []) as unknown as CatalogSchema;
}
