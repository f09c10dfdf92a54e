import {isObject, type Json, type JsonObject} from '../protocol/json.ts';
import {mapSubschemas} from './subschemas.ts';

const COMPUTED = /^(?:DataBinding|FunctionCall)$/;
const RESOLVED_TYPES: Record<string, string> = {
  DynamicString: 'string',
  DynamicNumber: 'number',
  DynamicBoolean: 'boolean',
  DynamicStringList: 'array',
};

/**
 * What a schema asks of the result of a binding or a call: all that it asks of a literal. The type of a
 * `DynamicString` and its like is left out where the result is `coerced` to it.
 */
export function resultSchema(schema: Json, coerced = true): JsonObject {
  const {$ref, ...rest} = schema as JsonObject;
  for (const key of ['anyOf', 'oneOf']) {
    const branches = rest[key];
    if (!Array.isArray(branches)) continue;
    rest[key] = branches.filter((branch) => !COMPUTED.test(`${(branch as JsonObject).$ref}`));
    if (!rest[key].length) delete rest[key];
  }
  const result = mapSubschemas(rest, (inner, place) => resultSchema(inner, coerced && place.startsWith('/allOf')));
  if (!$ref || coerced || COMPUTED.test(`${$ref}`)) return result;
  const type = RESOLVED_TYPES[$ref as string];
  return {$ref, ...(type && {type}), ...result};
}

/** The schema of a list's items or of an object's member, if it is the same in every case. */
export function innerSchema(schema: Json | undefined, key?: string): JsonObject | undefined {
  if (!isObject(schema) || schema['x-check-data'] === false) return undefined;
  const own = key === undefined ? schema.items : (schema.properties as JsonObject | undefined)?.[key];
  const parts = Array.isArray(schema.allOf) ? schema.allOf : [];
  return isObject(own) ? own : parts.map((part) => innerSchema(part, key)).find(Boolean);
}
