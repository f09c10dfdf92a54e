import {functionsByName, type CatalogSchema} from './catalog-schema.ts';
import {clone, isObject, mapValues, member, type Json, type JsonObject} from './json.ts';
import type {Edition} from './messages.ts';
import {parsePointer} from './pointer.ts';

const STRING = {type: 'string'};
const object = (properties: JsonObject): JsonObject => ({type: 'object', properties});
const list = (items: JsonObject): JsonObject => ({type: 'array', items});

/** v0.8 has no common types to refer to, so each is written out. */
function v08Type(name: string): JsonObject {
  const literals = {
    String: {literalString: STRING},
    Number: {literalNumber: {type: 'number'}},
    Boolean: {literalBoolean: {type: 'boolean'}},
    StringList: {literalArray: list(STRING)},
  };
  if (name === 'ChildList') {
    return object({explicitList: list(STRING), template: object({componentId: STRING, dataBinding: STRING})});
  }
  if (name === 'Action') return object({name: STRING, context: list(object({key: STRING, value: v08Type('Dynamic')}))});
  if (!/^D/.test(name)) return /Child|Id/.test(name) ? STRING : {};
  return object(Object.assign({path: STRING}, ...[member(literals, name.slice(7)) ?? Object.values(literals)].flat()));
}

/** A catalog document in the form that one edition's capabilities take. `basic` is the official one of that edition. */
export function inlineCatalog(schema: CatalogSchema, edition: Edition, basic: CatalogSchema): JsonObject {
  const {catalogId, instructions} = schema;
  const old = edition === '0.8';
  // Inline catalogs have no `$defs`, so what refers to them takes them in. The compiler has refused circular ones.
  const expand = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(expand);
    if (!isObject(value)) return value;
    const {$ref, ...rest} = value;
    if (typeof $ref !== 'string') return mapValues(value, expand);
    const path = parsePointer($ref.replace(/.*#/, ''));
    const name = path.at(-1)!.replace(/^Child$/, 'ComponentId');
    // A catalog may point at the common types of another version, or carry copies of them.
    if (
      /common_types|\/(?:Dynamic(?:String|Number|Boolean|StringList|Value)|DataBinding|FunctionCall|Action|ChildList)$/.test(
        $ref,
      )
    ) {
      return {...(old ? v08Type(name) : {$ref: `common_types.json#/$defs/${name}`}), ...rest};
    }
    return expand({...(path.reduce<unknown>(member, schema) as JsonObject), ...rest});
  };
  const components = mapValues(schema.components ?? {}, (source, name) => {
    // The basic components had other property names in v0.8.
    if (old && source === basic.components![name]) {
      return {$ref: `${basic.catalogId}#/components/${name.replace('ChoicePicker', 'MultipleChoice')}`};
    }
    const component = expand(source) as JsonObject;
    // v0.8 wraps the properties in the type's name; later versions put that among them.
    return old
      ? JSON.parse(JSON.stringify(component), (key, value) =>
          key === 'component'
            ? undefined
            : key === 'required' && Array.isArray(value)
              ? value.filter((name) => !/^(?:component|id)$/.test(name))
              : value,
        )
      : {...component, properties: {component: {const: name}, ...(component.properties as JsonObject)}};
  });
  if (old) return {catalogId, components, styles: {}};

  const functions = mapValues(functionsByName(schema), (entry, name) => {
    const {properties, description, returnType, allowedCallers, requiresUserActivation} = expand(entry) as JsonObject;
    const args = member(properties, 'args') ?? {type: 'object'};
    const returns = returnType ?? member(member(properties, 'returnType'), 'const') ?? 'any';
    const common = {description, returnType: edition === '0.9' && returns === 'validationResult' ? 'boolean' : returns};
    return edition === '0.9'
      ? {name, parameters: args, ...common}
      : {
          ...object({'@call': {const: name}, args}),
          required: ['@call'],
          ...common,
          allowedCallers,
          requiresUserActivation,
        };
  });
  return clone(
    edition === '0.9'
      ? {catalogId, components, functions: Object.values(functions)}
      : {catalogId, protocolVersion: edition, instructions, components, functions},
  ) as unknown as JsonObject;
}
