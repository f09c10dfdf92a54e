import {functionsByName, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, mapValues, member, put, type Json, type JsonObject} from '../protocol/json.ts';
import {parsePointer} from '../protocol/pointer.ts';
import type {Declaration, ObjectShape, Shape} from '../protocol/shape.ts';
import {TRAIT_NAMES, type TraitRules, type Traits} from '../protocol/traits.ts';
import {argumentShape, commonTypes, propertyShape} from './shapes.ts';

/** A component or a function, read out of the many ways in which a catalog may write it. */
export interface Signature extends Declaration {
  description?: string;
  /** Schemas in the catalog's order. References are inlined, but for common types: `{$ref: 'DynamicString'}`. */
  properties: Record<string, JsonObject>;
  /** Rules over several properties, such as "min or max". */
  rules: JsonObject[];
}

export interface CatalogDescription {
  catalogId: string;
  components: Map<string, Signature>;
  functions: Map<string, Signature>;
}

/** Members that the protocol gives to every component. */
const ENVELOPE = /^(?:id|component|@?(?:catalogId|accessibility|metadata))$/;
const SCHEMA_MAPS = ['properties', 'patternProperties', 'dependentSchemas'];
const SCHEMA_LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const SCHEMAS = ['items', 'additionalProperties', 'propertyNames', 'contains', 'not', 'if', 'then', 'else'];
const RULES = ['anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentRequired', 'dependentSchemas'];
const NAMES: [RegExp, string] = [/^\[(?:"[^"]*",?)*\]$/, 'a list of component names'];
const oneOf = (...values: Json[]): [RegExp, string] => [
  new RegExp(`^(?:${values.map((value) => JSON.stringify(value)).join('|')})$`),
  `one of ${values.join(', ')}`,
];
/** Keywords that JSON Schema does not check: a pattern for each one's JSON text, and that in words. */
const TRAITS = {
  allowedParents: NAMES,
  allowedChildren: NAMES,
  returnType: oneOf('string', 'number', 'boolean', 'array', 'object', 'validationResult', 'any', 'void'),
  allowedCallers: oneOf('rendererOnly', 'agentOnly', 'rendererOrAgent'),
  requiresUserActivation: oneOf(true, false),
};
const URL_MARKS = {
  'x-url': oneOf('media', 'link', false),
  'x-a2ui-url-context': oneOf('media', 'navigation', 'iframe', 'none'),
};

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

const pick = (source: JsonObject, keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(source).filter(([key]) => keys.includes(key)));

function checkKeywords(schema: JsonObject, keywords: Record<string, [RegExp, string]>, place: string): void {
  for (const [key, [pattern, expected]] of Object.entries(keywords)) {
    if (schema[key] !== undefined && !pattern.test(JSON.stringify(schema[key]))) {
      throw badSchema(`${place}/${key}`, `it must be ${expected}`);
    }
  }
}

function traitsOf(schema: JsonObject, place: string): JsonObject {
  const traits = Object.assign(
    {},
    ...partsOf(schema)
      .reverse()
      .map((part) => pick(part, Object.keys(TRAITS))),
  );
  checkKeywords(traits, TRAITS, place);
  if (traits.requiresUserActivation && (traits.allowedCallers ?? 'rendererOnly') !== 'rendererOnly') {
    throw badSchema(`${place}/allowedCallers`, 'it must be rendererOnly where a gesture is required');
  }
  return traits;
}

/** Replaces each `$ref` by its target, and by a bare name where the target is one of the protocol's common types. */
function inline(catalog: CatalogSchema, schema: Json, place: string, open: string[] = []): JsonObject {
  if (typeof schema === 'boolean') return schema ? {} : {not: {}};
  if (!isObject(schema)) throw badSchema(place, 'a schema must be an object');
  checkKeywords(schema, URL_MARKS, place);
  const {$ref, ...rest} = mapSubschemas(schema, (inner, at) => inline(catalog, inner, place + at, open));
  if ($ref === undefined) return rest;
  const [file, pointer = ''] = String($ref).split('#');
  const path = parsePointer(pointer);
  const name = path.at(-1) ?? '';
  const local = !file || /(?:^|\/)catalog\.json$/.test(file);
  const target = local ? path.reduce<unknown>(member, catalog) : undefined;
  // Self-contained catalogs carry their own copies of the common types.
  if (commonTypes.has(name) && (local || file.endsWith('common_types.json'))) return {...rest, $ref: name};
  // All that the official catalogs put here is `weight`, which every component takes.
  if (target === undefined && name === 'CatalogComponentCommon') return rest;
  if (target === undefined) throw badSchema(`${place}/$ref`, `"${$ref}" is not in this catalog or common_types.json`);
  if (open.includes(pointer)) throw badSchema(`${place}/$ref`, `"${$ref}" refers to itself`);
  return {...inline(catalog, target as Json, pointer, [...open, pointer]), ...rest};
}

/** The schema and all that it includes by `allOf`. */
const partsOf = (schema: JsonObject): JsonObject[] => [
  schema,
  ...(Array.isArray(schema.allOf) ? (schema.allOf as JsonObject[]).flatMap(partsOf) : []),
];

const holdsAction = (shape: Shape): boolean =>
  shape.kind === 'action' ||
  (shape.kind === 'list' && holdsAction(shape.item)) ||
  (shape.kind === 'object' && Object.values(shape.properties).some(holdsAction));

function traitRules(parts: JsonObject[], place: string): {traits?: TraitRules} {
  const declared = parts.map((part) => part['x-traits']).filter((rules) => rules !== undefined);
  if (!declared.length) return {};
  const traits: TraitRules = Object.assign({}, ...declared.reverse());
  for (const [name, rule] of Object.entries(traits)) {
    if (
      !TRAIT_NAMES.includes(name as keyof Traits) ||
      !(name === 'dialog' ? typeof rule === 'string' : typeof rule === 'boolean' || isObject(rule))
    ) {
      const problem = `a trait is one of ${TRAIT_NAMES.join(', ')}; "dialog" takes a name, and the others a boolean or a condition`;
      throw badSchema(`${place}/x-traits/${name}`, problem);
    }
  }
  return {traits};
}

function signatureOf(schema: JsonObject, place: string, isComponent: boolean): Signature {
  // Own properties stand beside the `component` constant, and come before shared ones.
  const isOwn = (part: JsonObject): number => Number(member(part.properties, 'component') !== undefined);
  const parts = partsOf(schema).sort((a, b) => isOwn(b) - isOwn(a));
  const properties: Record<string, JsonObject> = {};
  let checkable = parts.some((part) => part.$ref === 'Checkable');
  for (const part of parts) {
    if (part.type !== undefined && part.type !== 'object') throw badSchema(`${place}/type`, 'it must be "object"');
    if (part.properties !== undefined && !isObject(part.properties)) {
      throw badSchema(`${place}/properties`, 'it must be an object');
    }
    if (part.required !== undefined && !Array.isArray(part.required)) {
      throw badSchema(`${place}/required`, 'it must be a list of names');
    }
    for (const [name, property] of Object.entries((part.properties ?? {}) as Record<string, JsonObject>)) {
      if (isComponent && /^@?checks$/.test(name)) checkable = true;
      else if (!isComponent || !ENVELOPE.test(name)) {
        put(properties, name, Object.hasOwn(properties, name) ? {allOf: [properties[name], property]} : property);
      }
    }
  }
  const shape: ObjectShape = {
    kind: 'object',
    properties: mapValues(properties, (property, name) =>
      (isComponent ? propertyShape : argumentShape)(property, name),
    ),
  };
  // A function that lists no arguments takes any.
  if (!isComponent && !parts.some((part) => part.properties)) shape.rest = {kind: 'dynamic', type: 'any'};
  const defaults = Object.entries(properties).flatMap(([name, p]) => ('default' in p ? [[name, p.default]] : []));
  const takesInput = shape.properties.value?.kind === 'dynamic' && !properties.value.readOnly;
  return {
    description: parts.find((part) => part.description)?.description as string | undefined,
    properties,
    required: [...new Set(parts.flatMap((part) => (part.required ?? []) as string[]))].filter((name) =>
      Object.hasOwn(properties, name),
    ),
    rules: parts.map((part) => pick(part, RULES)).filter((rule) => Object.keys(rule).length),
    shape,
    ...(defaults.length && {defaults: Object.fromEntries(defaults)}),
    ...(checkable && {checkable}),
    ...traitRules(parts, place),
    ...(isComponent && (checkable || takesInput || holdsAction(shape)) && {interactive: true}),
    ...traitsOf(schema, place),
  };
}

function functionOf(schema: JsonObject, place: string): Signature {
  const properties = Object.assign({}, ...partsOf(schema).map((part) => part.properties));
  return {
    ...signatureOf(properties.args ?? {}, `${place}/properties/args`, false),
    description: schema.description as string | undefined,
    returnType: properties.returnType?.const,
    ...traitsOf(schema, place),
  };
}

/** Reads one edition of a catalog document (see `schemaFor`). Throws an error that names the place of a fault. */
export function describeCatalog(catalog: CatalogSchema): CatalogDescription {
  if (typeof catalog?.catalogId !== 'string') throw badSchema('/catalogId', 'it must be a string');
  const read = (section: string, entries: unknown, describe: (schema: JsonObject, place: string) => Signature) => {
    if (!isObject(entries)) throw badSchema(`/${section}`, 'it must be an object');
    return new Map(
      Object.entries(entries).map(([name, schema]) => {
        const place = `/${section}/${name}`;
        if (place === '/components/Surface') throw badSchema(place, 'the name is reserved');
        return [name, describe(inline(catalog, schema, place), place)];
      }),
    );
  };
  return {
    catalogId: catalog.catalogId,
    components: read('components', catalog.components ?? {}, (schema, place) => signatureOf(schema, place, true)),
    functions: read('functions', functionsByName(catalog), functionOf),
  };
}
