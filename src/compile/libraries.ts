// Writes the schemas of zod, Valibot and ArkType in a catalog as JSON Schema.
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, mapValues, type Json, type JsonObject} from '../protocol/json.ts';
import {isPlainObject, isStandard, toJsonSchema} from '../protocol/standard-schema.ts';
import {bindable, withCommonTypes} from './copied-types.ts';
import {badSchema, propertiesOf} from './subschemas.ts';

/** These libraries describe values, so each property takes a binding too. Choices and children stay literal. */
function withBindings(schema: JsonObject): JsonObject {
  const properties = mapValues(propertiesOf(schema), (property, name) => {
    const isFixed = /^(?:id|component|weight|child|children)$/.test(name) || property.enum || 'const' in property;
    const hasOwnMeaning =
      /"\$ref":|"REF:|"x-write":/.test(JSON.stringify(property)) || withCommonTypes(property, false);
    return isFixed || hasOwnMeaning ? property : bindable(property);
  });
  return schema.properties ? {...schema, properties} : schema;
}

/** The document as plain JSON. Throws for a value that is neither that nor a Standard JSON Schema. */
export function fromLibraries(document: JsonObject): CatalogSchema {
  const hoisted: JsonObject = {};

  /** A library's references are relative to its own schema, which therefore gets a place among the `$defs`. */
  function convert(schema: unknown, place: string): JsonObject {
    const name = `schema${Object.keys(hoisted).length}`;
    const text = JSON.stringify(toJsonSchema(schema, `Bad catalog schema at ${place}: it`));
    const whole = JSON.parse(text.replaceAll('"$ref":"#', () => `"$ref":"#/$defs/${name}`));
    if (text.includes('"$ref":"#')) hoisted[name] = whole;
    const {$defs: _, ...converted} = whole;
    return converted;
  }

  function visit(value: unknown, path: string[]): Json {
    const place = `/${path.join('/')}`;
    const [section, , member] = path;
    if (isStandard(value)) {
      const schema = convert(value, place);
      const isEntry = path.length === 2;
      if (path.length === 3 && section === 'components')
        throw badSchema(place, 'put the properties in one object schema');
      if (isEntry && section === 'functions') return asFunction(schema, place);
      const holdsValues = isEntry ? section === 'components' : /^(?:args|parameters)$/.test(path.at(-1)!) && member;
      return holdsValues ? withBindings(schema) : schema;
    }
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, String(index)]));
    if (isPlainObject(value)) return mapValues(value, (inner, key) => visit(inner, [...path, key]));
    if (isObject(value) || typeof value === 'function') {
      throw badSchema(place, 'it is neither JSON Schema nor a Standard JSON Schema');
    }
    return value as Json;
  }

  const result = visit(document, []) as JsonObject;
  if (isObject(result.functions)) result.functions = mapValues(result.functions, withArguments);
  if (Object.keys(hoisted).length) result.$defs = {...(result.$defs as JsonObject), ...hoisted};
  return result as unknown as CatalogSchema;
}

/** A library's schema for a function is that of its arguments. Its description is the function's. */
function asFunction({description, returnType, ...parameters}: JsonObject, place: string): JsonObject {
  const names = Object.keys(propertiesOf(parameters));
  if (names.includes('args') && names.every((name) => /^(?:args|@?call|returnType)$/.test(name))) {
    throw badSchema(place, 'give the schema of the arguments, with no "args" around it');
  }
  return {description, returnType, parameters: withBindings(parameters)};
}

/** A function may give its `parameters` as v0.9's inline catalogs do. */
function withArguments(entry: Json): Json {
  if (!isObject(entry) || !isObject(entry.parameters)) return entry;
  const {parameters, ...rest} = entry;
  return {type: 'object', ...rest, properties: {args: parameters}};
}
