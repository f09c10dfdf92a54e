import type {Signature} from '../../compile/describe.ts';
import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {isObject, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Section} from '../format.ts';
import {described} from './vocabulary.ts';

const COMMON: Record<string, string> = {
  DynamicString: 'string$',
  DynamicNumber: 'number$',
  DynamicBoolean: 'boolean$',
  DynamicStringList: '[string]$',
  DynamicValue: 'any$',
  DataBinding: 'path',
  FunctionCall: 'call',
  ComponentId: 'child',
  Child: 'child',
  ChildList: 'children',
  Action: 'action',
};

/** Explains the notation of `listCatalog`. */
export const LEGEND =
  'In signatures, "?" marks what is optional, and "$" after a type means that a path or a function call may stand in place of the literal. Without "$", only a literal may.';

const branchesOf = (schema: JsonObject): JsonObject[] => (schema.anyOf ?? schema.oneOf ?? []) as JsonObject[];

function choicesOf(schema: JsonObject): Json[] | undefined {
  const choices = 'const' in schema ? [schema.const] : schema.enum;
  return Array.isArray(choices) ? choices : undefined;
}

function fieldsOf(properties: Record<string, JsonObject>, required: string[]): string {
  return Object.entries(properties)
    .map(([name, schema]) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(schema)}`)
    .join(', ');
}

function unionOf(branches: JsonObject[]): string {
  const types = [...new Set(branches.map(typeOf))];
  const literals = types.filter((type) => type !== 'path' && type !== 'call');
  if (!literals.length || types.length - literals.length < 2) return types.join('|');
  return /^(?:\w+|\[.*\])$/.test(literals.join('|')) ? `${literals[0]}$` : `(${literals.join('|')})$`;
}

function typeOf(schema: JsonObject): string {
  if (schema.$ref) return COMMON[schema.$ref as string] ?? 'any';
  const choices = choicesOf(schema);
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join('|');
  if (isObject(schema.items)) return `[${typeOf(schema.items)}]`;
  if (isObject(schema.properties)) {
    return `{${fieldsOf(schema.properties as Record<string, JsonObject>, (schema.required ?? []) as string[])}}`;
  }
  if (schema.type) return [schema.type].flat().join('|');
  const parts = ((schema.allOf ?? []) as JsonObject[]).map(typeOf);
  return unionOf(branchesOf(schema)) || (parts.find((part) => part !== 'any') ?? 'any');
}

function headOf(name: string, {properties, required, returnType}: Signature): string {
  return `${name}(${fieldsOf(properties, required)})${returnType ? ` -> ${returnType}` : ''}`;
}

function lineOf(name: string, signature: Signature, explained: Set<string>): string {
  const {properties, description, checkable, allowedParents, allowedChildren} = signature;
  // A property that many components share is explained once.
  const notes = Object.entries(properties)
    .flatMap(([key, schema]) => (schema.description ? [`${key}: ${schema.description}`] : []))
    .filter((note) => !explained.has(note) && explained.add(note));
  const remarks = [
    description,
    ...notes,
    checkable && 'Takes checks.',
    allowedParents && `Only inside ${allowedParents.join(', ')}.`,
    allowedChildren && `Holds only ${allowedChildren.join(', ')}.`,
    signature.allowedCallers === 'agentOnly' && 'Only for the agent to call.',
    signature.allowedCallers === 'rendererOrAgent' && 'The agent may call it too.',
  ].filter(Boolean);
  return `- ${headOf(name, signature)} ${remarks.join(' ').replace(/\s+/g, ' ')}`.trimEnd();
}

/** A catalog as Markdown, a line for each component and function, less those that `base` has already taught. */
export function listCatalog(schema: CatalogSchema, base?: CatalogSchema): string {
  const explained = new Set<string>();
  const inherited: string[] = [];
  const section = (title: string, key: Section): string => {
    const lines = [...described(schema)[key]].flatMap(([name, signature]) => {
      if (!base || !sameJson(described(base)[key].get(name), signature)) return lineOf(name, signature, explained);
      inherited.push(name);
      return [];
    });
    return lines.length ? `${title}:\n${lines.join('\n')}` : '';
  };
  return [
    `## Catalog ${JSON.stringify(schema.catalogId)}`,
    schema.description,
    section('Components', 'components'),
    section('Functions', 'functions'),
    inherited.length && `Also, as above: ${inherited.join(', ')}.`,
    schema.instructions,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export const listCatalogs = (catalogs: CatalogSchema[]): string =>
  catalogs.map((catalog, index) => listCatalog(catalog, index ? catalogs[0] : undefined)).join('\n\n');

/** A component or a function, as an editor or a reference shows it. */
export interface SignatureInfo {
  kind: 'component' | 'function';
  name: string;
  description?: string;
  /** Such as `Card(child: child, weight?: number)`. */
  signature: string;
  /** In the order of their positions. `values` are the choices of an enum. */
  parameters: {name: string; type: string; required: boolean; description?: string; values?: Json[]}[];
}

/** The components and then the functions of one edition of a catalog document. */
export function signatures(schema: CatalogSchema): SignatureInfo[] {
  const list = (kind: SignatureInfo['kind']): SignatureInfo[] =>
    [...described(schema)[`${kind}s`]].map(([name, signature]) => ({
      kind,
      name,
      description: signature.description,
      signature: headOf(name, signature),
      parameters: Object.entries(signature.properties).map(([key, property]) => ({
        name: key,
        type: typeOf(property),
        required: signature.required.includes(key),
        description: property.description as string | undefined,
        values: [property, ...branchesOf(property)].map(choicesOf).find(Boolean),
      })),
    }));
  return [...list('component'), ...list('function')];
}
