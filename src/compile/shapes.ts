import {isObject, mapValues, type JsonObject} from '../protocol/json.js';
import type {Shape, UrlUse, ValueType} from '../protocol/shape.js';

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

const branches = (schema: JsonObject, ...keys: string[]): JsonObject[] =>
  keys.flatMap((key) => (Array.isArray(schema[key]) ? (schema[key] as JsonObject[]) : []));

const hasUriFormat = (schema: JsonObject): boolean =>
  /^(?:uri|iri|url)(?:-reference)?$/.test(String(schema.format)) ||
  branches(schema, 'allOf', 'anyOf', 'oneOf').some(hasUriFormat);

/** Whether a property holds a URL, and for what: `x-url` decides, else its `format` or the last word of its name. */
export function urlUse(name: string, schema: JsonObject = {}): UrlUse | undefined {
  if ('x-url' in schema) return (schema['x-url'] as UrlUse | false) || undefined;
  const words = name.replace(/[a-z](?=[A-Z])/g, '$&_').toLowerCase();
  if (/(?:^|[_-])(?:href|link(?:_ur[il])?)s?$/.test(words)) return 'link';
  return /(?:^|[_-])(?:src|ur[il]|poster)s?$/.test(words) || hasUriFormat(schema) ? 'media' : undefined;
}

function structureOf(schema: JsonObject, name: string): Shape {
  const common = commonTypes.get(schema.$ref as string);
  if (common) return common[0];
  const parts = branches(schema, 'allOf').map((part) => structureOf(part, name));
  if (isObject(schema.items)) {
    const item = shapeOf(schema.items, name);
    return item === STATIC ? STATIC : {kind: 'list', item};
  }
  const other = schema.additionalProperties ?? schema.unevaluatedProperties;
  if (isObject(schema.properties) || isObject(other)) {
    const properties = mapValues((schema.properties ?? {}) as Record<string, JsonObject>, shapeOf);
    const rest = isObject(other) ? shapeOf(other, '') : other === false ? undefined : STATIC;
    parts.unshift({kind: 'object', properties, ...(rest && {rest})});
  }
  const choices = branches(schema, 'anyOf', 'oneOf').map((choice) => structureOf(choice, name));
  // Which branch of a union applies is not known beforehand, so bindings may stand anywhere in its value.
  if (choices.some((choice) => choice.kind === 'dynamic')) return dynamic('any');
  const shapes = [...parts, ...choices];
  const objects = shapes.filter((shape) => shape.kind === 'object');
  if (objects.length) return {...objects[0], properties: Object.assign({}, ...objects.map((o) => o.properties))};
  return shapes.find((shape) => shape !== STATIC) ?? STATIC;
}

/** The shape of a property whose references are inlined. */
export function shapeOf(schema: JsonObject, name: string): Shape {
  const shape = structureOf(schema, name);
  const use = urlUse(name, schema);
  if (!use || schema.enum) return shape;
  if (shape.kind === 'static')
    return /^(?:number|integer|boolean)$/.test(String(schema.type)) ? shape : {kind: 'url', use};
  return shape.kind === 'dynamic' && shape.type !== 'number' && shape.type !== 'boolean' ? {kind: 'url', use} : shape;
}
