// Writes the TypeScript types of a catalog's components and calls.
import type {Catalog} from '../protocol/catalog.ts';
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, type Json, type JsonObject} from '../protocol/json.ts';
import type {Edition} from '../protocol/messages.ts';
import type {TypedVersion} from '../protocol/wire-types.ts';
import {describeCatalog, type Signature} from './describe.ts';
import {recursionOf, type Recursion} from './references.ts';
import {branches, propertiesOf} from './subschemas.ts';

const VERSIONS: [TypedVersion, Edition][] = [
  ['v0.9', '0.9'],
  ['1.0', '1.0'],
];

const SCALARS = new Map<Json, string>([
  ['string', 'string'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
  ['null', 'null'],
]);

const quoted = (value: Json): string => JSON.stringify(value);
const union = (types: string[]): string => [...new Set(types)].join(' | ') || 'never';
const comment = (text: Json | undefined, indent: string): string =>
  typeof text === 'string' ? `${indent}/** ${text.replace(/\s+/g, ' ').replaceAll('*/', '*\\/')} */\n` : '';

/** Writes the types of one version. */
class TypeWriter {
  readonly aliases: string[] = [];
  readonly #version: string;
  readonly #suffix: string;
  readonly #recursions = new Map<Recursion, string>();

  constructor(version: TypedVersion) {
    this.#version = quoted(version);
    this.#suffix = version.replace(/\D/g, '');
  }

  component(name: string, signature: Signature): string {
    const {weight: _, ...properties} = signature.properties;
    const checks = signature.checkable ? ` & Wire.Checkable<${this.#version}, Call<${this.#version}>>` : '';
    const own = this.#object({component: {const: name}, ...properties}, ['component', ...signature.required], '    ');
    return `Wire.Common<${this.#version}, Call<${this.#version}>>${checks} & ${own}`;
  }

  call(name: string, {properties, required, shape}: Signature): string {
    const args = shape.rest ? 'Record<string, unknown>' : this.#object(properties, required, '    ');
    return `Wire.CallOf<${this.#version}, ${quoted(name)}> & {args${required.length ? '' : '?'}: ${args}}`;
  }

  #object(properties: Record<string, JsonObject>, required: Json[], indent: string): string {
    const inner = `${indent}  `;
    const members = Object.entries(properties).map(([name, schema]) => {
      const key = `${/^[a-z]\w*$/i.test(name) ? name : quoted(name)}${required.includes(name) ? '' : '?'}`;
      return `${comment(schema.description, inner)}${inner}${key}: ${this.#type(schema, inner)};\n`;
    });
    return members.length ? `{\n${members.join('')}${indent}}` : 'Record<string, never>';
  }

  #type(schema: Json | undefined, indent: string): string {
    if (!isObject(schema)) return 'unknown';
    const recursion = recursionOf(schema);
    if (recursion) return this.#alias(recursion);
    if (typeof schema.$ref === 'string') return this.#common(schema.$ref);
    if ('const' in schema) return quoted(schema.const);
    if (Array.isArray(schema.enum)) return union(schema.enum.map(quoted));
    const choices = branches(schema, 'anyOf', 'oneOf').map((choice) => this.#type(choice, indent));
    const kinds = [schema.type ?? (schema.properties ? 'object' : schema.items ? 'array' : [])].flat();
    const parts = [
      ...(kinds.length ? [union(kinds.map((kind) => this.#ofKind(kind, schema, indent)))] : []),
      ...(choices.length ? [union(choices)] : []),
      ...branches(schema, 'allOf').map((part) => this.#type(part, indent)),
    ].filter((part) => part !== 'unknown');
    return parts.length > 1 ? parts.map((part) => `(${part})`).join(' & ') : (parts[0] ?? 'unknown');
  }

  #ofKind(kind: Json, schema: JsonObject, indent: string): string {
    if (kind === 'array') return `ReadonlyArray<${schema.prefixItems ? 'unknown' : this.#type(schema.items, indent)}>`;
    if (kind !== 'object') return SCALARS.get(kind) ?? 'unknown';
    const properties = propertiesOf(schema);
    if (Object.keys(properties).length) return this.#object(properties, [schema.required ?? []].flat(), indent);
    const values = this.#type(schema.additionalProperties, indent);
    // An interface has no index signature, so a record would refuse it.
    return values === 'unknown' ? 'object' : `{[key: string]: ${values}}`;
  }

  #common(name: string): string {
    const version = this.#version;
    const computed = `Wire.Binding<${version}> | Call<${version}>`;
    const types: Record<string, string> = {
      DynamicString: `string | ${computed}`,
      DynamicNumber: `number | ${computed}`,
      DynamicBoolean: `boolean | ${computed}`,
      DynamicStringList: `ReadonlyArray<string> | ${computed}`,
      DataBinding: `Wire.Binding<${version}>`,
      FunctionCall: `Call<${version}>`,
      ComponentId: 'string',
      Child: 'string',
      CallId: 'string',
      ChildList: 'Wire.ChildList',
      Action: `Wire.Action<${version}, Call<${version}>>`,
    };
    return types[name] ?? 'unknown';
  }

  #alias(recursion: Recursion): string {
    let name = this.#recursions.get(recursion);
    if (!name) {
      name = `Recursive${this.#suffix}_${this.#recursions.size}`;
      this.#recursions.set(recursion, name);
      this.aliases.push(`type ${name} = ${this.#type(recursion.schema, '')};\n\n`);
    }
    return name;
  }
}

/** The text of a TypeScript module. `imports` brings in the protocol's own types as `Wire`. */
export function typesSource(schemaOf: (edition: Edition) => CatalogSchema, imports: string): string {
  const versions = VERSIONS.map(([version, edition]) => {
    const writer = new TypeWriter(version);
    const {components, functions} = describeCatalog(schemaOf(edition));
    const table = (entries: Map<string, Signature>, write: (name: string, signature: Signature) => string): string => {
      const lines = [...entries].map(
        ([name, signature]) =>
          `${comment(signature.description, '    ')}    ${quoted(name)}: ${write(name, signature)};\n`,
      );
      return `  ${quoted(version)}: {\n${lines.join('')}  };\n`;
    };
    return {
      components: table(components, (name, signature) => writer.component(name, signature)),
      calls: table(functions, (name, signature) => writer.call(name, signature)),
      aliases: writer.aliases.join(''),
    };
  });
  const joined = (key: 'components' | 'calls' | 'aliases'): string => versions.map((version) => version[key]).join('');
  return `// Generated by a2ui-surface from the catalog ${quoted(schemaOf('1.0').catalogId)}.
${imports}

${joined('aliases')}/** Each component by name, in each version. */
export interface Components {
${joined('components')}}

/** A call of each function by name, in each version. */
export interface Calls {
${joined('calls')}}

export type Component<V extends Wire.TypedVersion = Wire.TypedVersion> = Wire.Entry<Components, V>;

export type Call<V extends Wire.TypedVersion = Wire.TypedVersion> = Wire.Entry<Calls, V> | Wire.OtherCall<V>;

/** A message from an agent that uses this catalog. */
export type AgentMessage<V extends Wire.MessageVersion = Wire.MessageVersion> = Wire.Message<V, Components>;
`;
}

/** A TypeScript file with the types of a user's catalog, and of all that it inherits. */
export const typesFile = (catalog: Catalog): string =>
  typesSource((edition) => catalog.schema(edition), "import type {Wire} from 'a2ui-surface/core';");
