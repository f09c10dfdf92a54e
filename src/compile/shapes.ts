import {isObject, mapValues, member, type JsonObject} from '../protocol/json.ts';
import type {Shape, UrlKeys, UrlUse, ValueType} from '../protocol/shape.ts';
import {urlUseOf} from '../protocol/url-policy.ts';
import {recursionOf, type Recursion} from './references.ts';
import {branches, subschemas} from './subschemas.ts';

const STATIC: Shape = {kind: 'static'};
const dynamic = (type: ValueType): Shape => ({kind: 'dynamic', type});

/**
 * The protocol's `common_types.json`: each type's shape, and a flat schema for it. Bindings, calls, templates and
 * actions pass as plain objects here; the reader checks each by name, which keeps errors exact and cost linear.
 */
export const commonTypes = new Map<string, [Shape, JsonObject]>([
  ['DynamicString', [dynamic('string'), {type: ['string', 'object']}]],
  ['DynamicNumber', [dynamic('number'), {type: ['number', 'object']}]],
  ['DynamicBoolean', [dynamic('boolean'), {type: ['boolean', 'object']}]],
  ['DynamicStringList', [dynamic('stringList'), {type: ['array', 'object'], items: {type: 'string'}}]],
  ['DynamicValue', [dynamic('any'), {}]],
  ['DataBinding', [dynamic('any'), {type: 'object', anyOf: [{required: ['path']}, {required: ['@path']}]}]],
  ['FunctionCall', [dynamic('any'), {type: 'object', anyOf: [{required: ['call']}, {required: ['@call']}]}]],
  ['ComponentId', [{kind: 'child'}, {type: 'string'}]],
  ['Child', [{kind: 'child'}, {type: 'string'}]],
  ['ChildList', [{kind: 'children'}, {type: ['array', 'object'], items: {type: 'string'}}]],
  ['Action', [{kind: 'action'}, {type: 'object'}]],
  ['CallId', [STATIC, {type: 'string'}]],
  ...['ComponentCommon', 'Checkable', 'CheckRule', 'AccessibilityAttributes', 'Extensions'].map(
    (name): [string, [Shape, JsonObject]] => [name, [STATIC, {type: 'object'}]],
  ),
]);

const hasUriFormat = (schema: JsonObject): boolean =>
  /^(?:uri|iri|url)(?:-reference)?$/.test(String(schema.format)) ||
  [...branches(schema, 'allOf', 'anyOf', 'oneOf'), schema.items].filter(isObject).some(hasUriFormat);

const URL_CONTEXTS: Record<string, UrlUse | false> = {media: 'media', iframe: 'media', navigation: 'link', none: false};

/** What a schema says outright of URLs: our own keyword, or that of the protocol's draft URL policy. */
const declaredUse = (schema: JsonObject): UrlUse | false | undefined =>
  (schema['x-url'] as UrlUse | false | undefined) ?? URL_CONTEXTS[schema['x-a2ui-url-context'] as string];

function urlUse(name: string, schema: JsonObject): UrlUse | false {
  if (schema.enum || /^(?:number|integer|boolean|DynamicNumber|DynamicBoolean)$/.test(`${schema.$ref ?? schema.type}`))
    return false;
  return declaredUse(schema) ?? urlUseOf(name) ?? (hasUriFormat(schema) && 'media');
}

/** The schema and every one inside it. */
export function within(schema: JsonObject): JsonObject[] {
  const all = new Set([schema]);
  for (const outer of all) {
    const recursion = recursionOf(outer);
    if (recursion) all.add(recursion.schema);
    for (const [inner, place] of subschemas(outer)) if (!/^\/(?:not|if|propertyNames)/.test(place)) all.add(inner);
  }
  return [...all];
}

/** The shape of what a recursion leads to. */
export const recursiveShape = ({schema}: Recursion): Shape => shapeOf(schema, '', true);

/** Whether a schema allows lists or objects without saying what they hold. */
function isOpen(schema: JsonObject): boolean {
  if (schema.$ref) return schema.$ref === 'DynamicValue';
  const described = ['properties', 'items', 'enum', 'const', 'allOf', 'anyOf', 'oneOf'].some((key) => key in schema);
  return !described && /undefined|object|array/.test(String(schema.type));
}

/** The keys under which a value that reaches an element as plain data holds URLs, if it can hold any. */
function urlKeys(schema: JsonObject): UrlKeys | undefined {
  const all = within(schema);
  const named = all
    .flatMap(({properties}) => Object.entries(properties ?? {}) as [string, JsonObject][])
    .map(([key, inner]) => [key, urlUse(key, inner)] as const);
  const alwaysBound = all.every(
    ({$ref, allOf, anyOf, oneOf}) => allOf ?? anyOf ?? oneOf ?? /^(?:DataBinding|FunctionCall)$/.test(`${$ref}`),
  );
  if (!alwaysBound && !all.some(isOpen) && !named.some(([, use]) => use)) return undefined;
  // Of two properties with one name, the one that is a URL counts.
  return Object.fromEntries([
    ...named.filter(([key, use]) => !use && urlUseOf(key)),
    ...named.filter(([, use]) => use),
  ]);
}

function structureOf(schema: JsonObject, name: string, guarded: boolean): Shape {
  const common = commonTypes.get(schema.$ref as string);
  if (common) return common[0];
  const recursion = recursionOf(schema);
  // Plain data needs no reading, however deep it goes.
  if (recursion)
    return within(schema).some(({$ref}) => $ref) ? {kind: 'recursive', pointer: recursion.pointer} : STATIC;
  const parts = branches(schema, 'allOf').map((part) => structureOf(part, name, guarded));
  if (isObject(schema.items)) {
    const item = shapeOf(schema.items, name, guarded);
    return item === STATIC ? STATIC : {kind: 'list', item};
  }
  const other = schema.additionalProperties ?? schema.unevaluatedProperties;
  if (isObject(schema.properties) || isObject(other)) {
    const properties = mapValues((schema.properties ?? {}) as Record<string, JsonObject>, (inner, key) =>
      shapeOf(inner, key, guarded),
    );
    const rest = isObject(other)
      ? shapeOf(other, '', guarded)
      : other === false && !schema.patternProperties
        ? undefined
        : STATIC;
    parts.unshift({kind: 'object', properties, ...(rest && {rest})});
  }
  const choices = branches(schema, 'anyOf', 'oneOf').map((choice) => structureOf(choice, name, guarded));
  // Which branch of a union applies is not known beforehand, so bindings may stand anywhere in its value.
  if (choices.some((choice) => choice.kind === 'dynamic')) return {kind: 'dynamic', type: 'any', union: true};
  const shapes = [...parts, ...choices];
  const objects = shapes.filter((shape) => shape.kind === 'object');
  if (objects.length) return {...objects[0], properties: Object.assign({}, ...objects.map((o) => o.properties))};
  return shapes.find((shape) => shape !== STATIC) ?? STATIC;
}

/** The shape of a value whose references are inlined. If `guarded`, URLs are looked for inside plain data too. */
export function shapeOf(schema: JsonObject, name: string, guarded = false): Shape {
  if (declaredUse(schema) === false) return structureOf(schema, '', false);
  const shape = structureOf(schema, name, guarded);
  const isData = shape.kind === 'static' || (shape.kind === 'dynamic' && shape.type === 'any');
  const isText = shape.kind === 'dynamic' && shape.type.startsWith('string');
  const use = (isData || isText) && urlUse(name, schema);
  const urls = guarded && isData && urlKeys(schema);
  return urls ? {...(use ? {kind: 'url', use} : shape), urls} : use ? {kind: 'url', use} : shape;
}

/** The shape of a component's property. Catalogs often give `child` and `children` as plain strings. */
export function propertyShape(schema: JsonObject, name: string): Shape {
  const shape = shapeOf(schema, name, true);
  const holdsIds = member(schema.items, 'type') === 'string' || (shape.kind === 'list' && shape.item.kind === 'child');
  if (name === 'children' && holdsIds) return {kind: 'children'};
  if (name === 'child' && schema.type === 'string') return {kind: 'child'};
  return schema['x-text'] === false ? {...shape, text: false} : shape;
}

/** The shape of a function's argument. One with no constraint, as the official `required` has, takes bindings too. */
export function argumentShape(schema: JsonObject, name: string): Shape {
  if (schema['x-write'] === true) return {...dynamic('any'), target: true};
  const isFree = Object.keys(schema).every((key) => /^(?:description|x-lazy)$/.test(key)) && !urlUse(name, schema);
  const shape = isFree || schema['x-coerce'] === false ? dynamic('any') : shapeOf(schema, name);
  return schema['x-lazy'] === true ? {...shape, lazy: true} : shape;
}
