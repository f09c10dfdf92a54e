import {functionsByName, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, mapValues, member, put, type Json, type JsonObject} from '../protocol/json.ts';
import type {Declaration, ObjectShape} from '../protocol/shape.ts';
import {TRAIT_NAMES, type TraitRules, type Traits} from '../protocol/traits.ts';
import {Inliner} from './references.ts';
import {argumentShape, propertyShape, within} from './shapes.ts';
import {badSchema, branches, partsOf, propertiesOf, subschemas} from './subschemas.ts';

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
const RULES = ['anyOf', 'oneOf', 'not', 'if', 'then', 'else', 'dependentRequired', 'dependentSchemas'];
const NAMES: [RegExp, string] = [/^\[(?:"[^"]*",?)*\]$/, 'a list of component names'];
const oneOf = (...values: Json[]): [RegExp, string] => [
  new RegExp(`^(?:${values.map((value) => JSON.stringify(value)).join('|')})$`),
  `one of ${values.join(', ')}`,
];
/** Keywords that JSON Schema does not check: a pattern for each one's JSON text, and that in words. */
const RULES_OF_USE = {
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

const pick = (source: JsonObject, keys: string[]): JsonObject =>
  Object.fromEntries(Object.entries(source).filter(([key]) => keys.includes(key)));

function checkKeywords(schema: JsonObject, keywords: Record<string, [RegExp, string]>, place: string): void {
  for (const [key, [pattern, expected]] of Object.entries(keywords)) {
    if (schema[key] !== undefined && !pattern.test(JSON.stringify(schema[key]))) {
      throw badSchema(`${place}/${key}`, `it must be ${expected}`);
    }
  }
}

function rulesOfUse(schema: JsonObject, place: string): JsonObject {
  const rules = Object.assign(
    {},
    ...partsOf(schema)
      .reverse()
      .map((part) => pick(part, Object.keys(RULES_OF_USE))),
  );
  checkKeywords(rules, RULES_OF_USE, place);
  if (rules.requiresUserActivation && (rules.allowedCallers ?? 'rendererOnly') !== 'rendererOnly') {
    throw badSchema(`${place}/allowedCallers`, 'it must be rendererOnly where a gesture is required');
  }
  return rules;
}

function checkUrlMarks(schema: JsonObject, place: string): void {
  checkKeywords(schema, URL_MARKS, place);
  for (const [inner, at] of subschemas(schema)) checkUrlMarks(inner, place + at);
}

const holdsAction = (schema: JsonObject): boolean => within(schema).some(({$ref}) => $ref === 'Action');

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

/** The properties of the forms that a union allows, each with the schemas that they give it. */
function alternativeProperties(parts: JsonObject[]): Map<string, JsonObject[]> {
  const forms = parts.flatMap((part) => branches(part, 'anyOf', 'oneOf')).flatMap(partsOf);
  const found = new Map<string, JsonObject[]>();
  for (const [name, property] of forms.flatMap((form) => Object.entries(propertiesOf(form)))) {
    found.set(name, [...(found.get(name) ?? []), property]);
  }
  return found;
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
  for (const [name, choices] of alternativeProperties(parts)) {
    if (Object.hasOwn(properties, name) || (isComponent && ENVELOPE.test(name))) continue;
    put(properties, name, choices.length > 1 ? {anyOf: choices} : choices[0]);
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
    ...(isComponent && (checkable || takesInput || Object.values(properties).some(holdsAction)) && {interactive: true}),
    ...rulesOfUse(schema, place),
  };
}

function functionOf(schema: JsonObject, place: string): Signature {
  const properties = Object.assign({}, ...partsOf(schema).map((part) => part.properties));
  return {
    ...signatureOf(properties.args ?? {}, `${place}/properties/args`, false),
    description: schema.description as string | undefined,
    returnType: properties.returnType?.const,
    ...rulesOfUse(schema, place),
  };
}

/** Reads one edition of a catalog document (see `schemaFor`). Throws an error that names the place of a fault. */
export function describeCatalog(catalog: CatalogSchema): CatalogDescription {
  if (typeof catalog?.catalogId !== 'string')
    throw badSchema('/catalogId', 'the document needs an id, by which agents name it');
  const inliner = new Inliner(catalog);
  const read = (section: string, entries: unknown, describe: (schema: JsonObject, place: string) => Signature) => {
    if (!isObject(entries)) throw badSchema(`/${section}`, 'it must be an object');
    return new Map(
      Object.entries(entries).map(([name, schema]) => {
        const place = `/${section}/${name}`;
        if (place === '/components/Surface') throw badSchema(place, 'the name is reserved');
        const inlined = inliner.inline(schema, place);
        checkUrlMarks(inlined, place);
        return [name, describe(inlined, place)];
      }),
    );
  };
  return {
    catalogId: catalog.catalogId,
    components: read('components', catalog.components ?? {}, (schema, place) => signatureOf(schema, place, true)),
    functions: read('functions', functionsByName(catalog), functionOf),
  };
}
