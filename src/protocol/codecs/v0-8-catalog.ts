import type {CatalogSchema} from '../catalog-schema.ts';
import type {OldSpellings} from '../codec.ts';
import {mapValues, member, type JsonObject} from '../json.ts';
import {expand} from './inline-catalog.ts';

const STRING = {type: 'string'};
const object = (properties: JsonObject): JsonObject => ({type: 'object', properties});
const list = (items: JsonObject): JsonObject => ({type: 'array', items});

/** v0.8 has no common types to refer to, so each is written out. */
function commonType(name: string): JsonObject {
  const literals = {
    DynamicString: {literalString: STRING},
    DynamicNumber: {literalNumber: {type: 'number'}},
    DynamicBoolean: {literalBoolean: {type: 'boolean'}},
    DynamicStringList: {literalArray: list(STRING)},
  };
  switch (name) {
    case 'ChildList':
      return object({explicitList: list(STRING), template: object({componentId: STRING, dataBinding: STRING})});
    case 'Action':
      return object({name: STRING, context: list(object({key: STRING, value: commonType('DynamicValue')}))});
    case 'ComponentId':
    case 'CallId':
      return STRING;
    case 'DataBinding':
    case 'DynamicValue':
      return object(Object.assign({path: STRING}, ...Object.values(literals)));
  }
  const literal = member(literals, name) as JsonObject | undefined;
  return literal ? object({path: STRING, ...literal}) : {};
}

/** v0.8 wraps the properties in the type's name, where later versions put that among them. */
function withoutName(key: string, value: unknown): unknown {
  if (key === 'component') return undefined;
  const isRequired = key === 'required' && Array.isArray(value);
  return isRequired ? value.filter((name) => name !== 'component' && name !== 'id') : value;
}

export function inlineV08Catalog(
  schema: CatalogSchema,
  standard: CatalogSchema | undefined,
  spellings: OldSpellings,
): JsonObject {
  const components = mapValues(schema.components ?? {}, (source, name) => {
    if (!standard || source !== standard.components?.[name]) {
      return JSON.parse(JSON.stringify(expand(schema, source, commonType), withoutName));
    }
    // The standard components had other property names in v0.8.
    const oldName = Object.keys(spellings).find((old) => spellings[old].type === name) ?? name;
    return {$ref: `${standard.catalogId}#/components/${oldName}`};
  });
  return {catalogId: schema.catalogId, components, styles: {}};
}
