// Knows the protocol's common types where a document has written them out, as v0.8 documents must.
import {commonRef, commonTypeName} from '../protocol/catalog-schema.ts';
import {isObject, member, type Json, type JsonObject} from '../protocol/json.ts';
import type {Conventions} from '../protocol/registry.ts';
import {branches, propertiesOf} from './subschemas.ts';

const LITERAL = /^literal(?:String|Number|Boolean|Array|Object)$/;
const DYNAMIC: Record<string, string> = {string: 'DynamicString', number: 'DynamicNumber', boolean: 'DynamicBoolean'};

export const isV08Form = (components: Json | undefined): boolean =>
  /"(?:literal(?:String|Number|Boolean|Array|Object)|explicitList)":\{/.test(JSON.stringify(components) ?? '');

/** Whether an object's schema has the property `needed`, and none but those and the `others`. */
function consistsOf(schema: JsonObject, needed: RegExp, others = needed): boolean {
  const names = Object.keys(propertiesOf(schema));
  return names.some((name) => needed.test(name)) && names.every((name) => needed.test(name) || others.test(name));
}

/** A schema that takes a binding wherever this one takes a literal. */
export function bindable({description, ...literal}: JsonObject): JsonObject {
  const {type, items, ...rules} = literal;
  const isStringList = type === 'array' && member(items, 'type') === 'string' && Object.keys(items!).length === 1;
  const name = isStringList ? 'DynamicStringList' : member(DYNAMIC, String(type));
  const about: JsonObject = description === undefined ? {} : {description};
  if (type === 'integer' && !literal.enum) return {...commonRef('DynamicNumber'), ...literal, ...about};
  if (typeof name === 'string' && !literal.enum) return {...commonRef(name), ...rules, ...about};
  const preset: JsonObject = literal.default === undefined ? {} : {default: literal.default};
  return {anyOf: [literal, commonRef('DataBinding'), commonRef('FunctionCall')], ...preset, ...about};
}

function fromV08(schema: JsonObject): JsonObject | undefined {
  const properties = propertiesOf(schema);
  if (consistsOf(schema, /^(?:explicitList|template)$/)) return commonRef('ChildList');
  if (consistsOf(schema, /^context$/, /^name$/) && properties.context.type === 'array') return commonRef('Action');
  if (consistsOf(schema, /^path$/)) return commonRef('DataBinding');
  if (consistsOf(schema, LITERAL, /^path$/)) {
    const literals = Object.keys(properties).flatMap((name) => (LITERAL.test(name) ? [properties[name]] : []));
    const literal = literals.length === 1 ? literals[0] : {anyOf: literals};
    return properties.path ? bindable(literal) : literal;
  }
  return undefined;
}

/** v0.8 gives a child as a plain string, and an action with no context as an object with a name. */
function namedInV08(name: string, schema: JsonObject): JsonObject | undefined {
  if (/^child$|Child$/.test(name) && member(schema, 'type') === 'string') return commonRef('ComponentId');
  return /^action$|Action$/.test(name) && consistsOf(schema, /^name$/) ? commonRef('Action') : undefined;
}

function fromLater(schema: JsonObject): JsonObject | undefined {
  // The official renderers' zod schemas name their type in a description.
  const named = /^REF:([^|]+)/.exec(String(schema.description))?.[1];
  const name = named && commonTypeName(named);
  if (name) return commonRef(name);
  const choices = branches(schema, 'anyOf', 'oneOf');
  if (choices.some((choice) => consistsOf(choice, /^componentId$/, /^path$/))) return commonRef('ChildList');
  const isEvent = (choice: JsonObject) =>
    consistsOf(choice, /^event$/) && 'name' in propertiesOf(propertiesOf(choice).event);
  if (isEvent(schema) || choices.some(isEvent)) return commonRef('Action');
  const isBinding = (choice: JsonObject) => consistsOf(choice, /^@?path$/);
  if (!choices.some(isBinding)) return undefined;
  const isCall = (choice: JsonObject) => consistsOf(choice, /^@?call$/, /^(?:args|returnType|catalogId)$/);
  const typeOf = (choice: JsonObject): JsonObject =>
    isBinding(choice) ? commonRef('DataBinding') : isCall(choice) ? commonRef('FunctionCall') : choice;
  const {anyOf: _, oneOf: __, ...rest} = schema;
  return {...rest, anyOf: choices.map(typeOf)};
}

/** The schema with a reference in place of a common type that it writes out. Undefined if it has none at its top. */
export function withCommonTypes(schema: JsonObject, isV08: boolean): JsonObject | undefined {
  const type = (isV08 && fromV08(schema)) || fromLater(schema);
  const description = String(schema.description ?? '').replace(/^REF:[^|]*\|?/, '');
  return type && {...type, ...(description && {description})};
}

/** The schema of an object, with the common types that v0.8 implies by the names of its properties. */
export function withNamedTypes(schema: JsonObject): JsonObject {
  if (!isObject(schema.properties)) return schema;
  const entries = Object.entries(propertiesOf(schema)).map(([name, property]) => {
    const type = namedInV08(name, property);
    return [name, type ? {...type, description: property.description} : property];
  });
  return {...schema, properties: Object.fromEntries(entries)};
}

/** Whether a component of a v0.8 document says nothing that the standard one of its name does not. */
export function copiesStandard(name: string, schema: JsonObject, {standard, oldSpellings}: Conventions): boolean {
  const {type = name, renamed = {}, ignored = []} = oldSpellings[name] ?? {};
  const known = propertiesOf(standard?.schema('0.8').components?.[type]);
  const plain = (value: Json): string => String(value).replace('-', '').toLowerCase();
  return Object.entries(propertiesOf(schema)).every(([old, property]) => {
    const later = member(known, (member(renamed, old) as string | undefined) ?? old);
    const [own, allowed] = [member(property, 'enum'), member(later, 'enum')];
    if (!Array.isArray(own) || !Array.isArray(allowed)) return later !== undefined || ignored.includes(old);
    return own.every((value) => allowed.map(plain).includes(plain(value)));
  });
}
