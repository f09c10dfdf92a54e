// Capabilities hold catalogs with no `$defs`, so whatever refers to those takes them in.
import {commonRef, commonTypeName, resolveRef, type CatalogSchema} from '../catalog-schema.ts';
import {isObject, mapValues, member, type Json, type JsonObject} from '../json.ts';

/** A schema that stands on its own. `common` writes one of the protocol's common types. */
export function expand(catalog: CatalogSchema, schema: JsonObject, common = commonRef): JsonObject {
  const recursive = new Set<string>();
  const visit = (value: Json, open: string[]): Json => {
    if (Array.isArray(value)) return value.map((item) => visit(item, open));
    if (!isObject(value)) return value;
    const {$ref, 'x-traits': _, ...rest} = value;
    const own = mapValues(typeof $ref === 'object' ? value : rest, (inner) => visit(inner, open));
    if (typeof $ref !== 'string') return own;
    const name = commonTypeName($ref);
    if (name) return {...common(name === 'Child' ? 'ComponentId' : name), ...own};
    // There is nothing to point at where a schema comes back to itself, so its inner levels are left open.
    if (open.includes($ref) || (open.length && recursive.has($ref))) {
      for (const ref of open) recursive.add(ref);
      return own;
    }
    return {...(visit(resolveRef(catalog, $ref) ?? {}, [...open, $ref]) as JsonObject), ...own};
  };
  return visit(schema, []) as JsonObject;
}

/** From v0.9, the name of a component stands among its properties. */
export const inlineComponents = (catalog: CatalogSchema): JsonObject =>
  mapValues(catalog.components ?? {}, (schema, name) => {
    const component = expand(catalog, schema);
    return {...component, properties: {component: {const: name}, ...(component.properties as JsonObject)}};
  });

export function inlineFunction(catalog: CatalogSchema, schema: JsonObject): JsonObject {
  const {properties, description, returnType, allowedCallers, requiresUserActivation} = expand(catalog, schema);
  return {
    args: member(properties, 'args') ?? {type: 'object'},
    description,
    returnType: returnType ?? member(member(properties, 'returnType'), 'const') ?? 'any',
    allowedCallers,
    requiresUserActivation,
  };
}
