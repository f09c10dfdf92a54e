// Walking JSON Schema.
import {isObject, mapValues, type Json, type JsonObject} from '../protocol/json.ts';

const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas'];
const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const SCHEMAS = ['items', 'additionalProperties', 'propertyNames', 'contains', 'not', 'if', 'then', 'else'];

export const badSchema = (place: string, problem: string): Error =>
  new Error(`Bad catalog schema at ${place}: ${problem}.`);

/** A copy of the schema with `change` applied to each schema directly inside it. */
export function mapSubschemas(schema: JsonObject, change: (schema: Json, place: string) => Json): JsonObject {
  return mapValues(schema, (value, key) => {
    if (SCHEMA_MAPS.includes(key) && isObject(value)) return mapValues(value, (v, k) => change(v, `/${key}/${k}`));
    if (SCHEMA_LISTS.includes(key) && Array.isArray(value)) return value.map((v, i) => change(v, `/${key}/${i}`));
    return SCHEMAS.includes(key) && typeof value !== 'boolean' ? change(value, `/${key}`) : value;
  });
}

/** The schemas directly inside this one, each with its place. */
export function subschemas(schema: JsonObject): [schema: JsonObject, place: string][] {
  const found: [JsonObject, string][] = [];
  mapSubschemas(schema, (inner, place) => {
    if (isObject(inner)) found.push([inner, place]);
    return inner;
  });
  return found;
}

/** Whether the schema at such a place describes something inside the value, and not the value itself. */
export const descends = (place: string): boolean => !/^\/(?:allOf|anyOf|oneOf|not|if|then|else|dependent)/.test(place);

/** The schemas listed under these keywords. */
export const branches = (schema: JsonObject, ...keys: string[]): JsonObject[] =>
  keys.flatMap((key) => (Array.isArray(schema[key]) ? schema[key].filter(isObject) : []));

/** The schema and all that it includes by `allOf`. */
export const partsOf = (schema: JsonObject): JsonObject[] => [schema, ...branches(schema, 'allOf').flatMap(partsOf)];

export const propertiesOf = (schema: Json | undefined): Record<string, JsonObject> =>
  isObject(schema) && isObject(schema.properties) ? (schema.properties as Record<string, JsonObject>) : {};

/** What a `$ref` points at, with the keywords that stood beside it. */
export function withSiblings(target: JsonObject, siblings: JsonObject): JsonObject {
  const clashes = ['properties', 'required', 'allOf'].some((key) => key in target && key in siblings);
  return clashes ? {...siblings, allOf: [target, ...branches(siblings, 'allOf')]} : {...target, ...siblings};
}
