import {functionsByName, type CatalogSchema} from './catalog-schema.js';
import {clone, isObject, mapValues, member, type Json, type JsonObject} from './json.js';
import type {Edition} from './messages.js';
import {parsePointer} from './pointer.js';

/** A catalog document in the form that one edition's capabilities take. */
export function inlineCatalog(schema: CatalogSchema, edition: Edition): JsonObject {
  const {catalogId} = schema;
  // Inline catalogs have no `$defs`, so what refers to them takes them in. The compiler has refused circular ones.
  const expand = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(expand);
    if (!isObject(value)) return value;
    const {$ref, ...rest} = value;
    const isLocal = typeof $ref === 'string' && $ref[0] === '#' && !/\/(?:Dynamic\w+|FunctionCall)$/.test($ref);
    return isLocal
      ? expand({...(parsePointer($ref.slice(1)).reduce<unknown>(member, schema) as JsonObject), ...rest})
      : mapValues(value, expand);
  };
  const components = mapValues(schema.components ?? {}, expand);
  if (edition === '0.8') return {catalogId, components, styles: {}};

  const functions = Object.entries(functionsByName(schema)).map(([name, entry]) => {
    const {properties, description, returnType, allowedCallers, requiresUserActivation} = expand(entry) as JsonObject;
    const args = member(properties, 'args') ?? {type: 'object'};
    const returns = returnType ?? member(member(properties, 'returnType'), 'const') ?? 'any';
    const common = {description, returnType: edition === '0.9' && returns === 'validationResult' ? 'boolean' : returns};
    if (edition === '0.9') return {name, parameters: args, ...common};
    const shape = {type: 'object', properties: {'@call': {const: name}, args}, required: ['@call']};
    return [name, {...shape, ...common, allowedCallers, requiresUserActivation}];
  });
  return clone(
    edition === '0.9'
      ? {catalogId, components, functions}
      : {
          catalogId,
          protocolVersion: edition,
          instructions: schema.instructions,
          components,
          functions: Object.fromEntries(functions as [string, Json][]),
        },
  ) as JsonObject;
}
