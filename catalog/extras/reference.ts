// `node catalog/extras/reference.ts` writes docs/reference.md from the basic and the extras catalog.
import {readFileSync, writeFileSync} from 'node:fs';
import {describeCatalog, type Signature} from '../../src/compile/describe.ts';
import {schemaFor, type CatalogSchema} from '../../src/protocol/catalog-schema.ts';
import {isObject, sameJson, type JsonObject} from '../../src/protocol/json.ts';

const COMMON_TYPES: Record<string, string> = {
  DynamicString: 'string$',
  DynamicNumber: 'number$',
  DynamicBoolean: 'boolean$',
  DynamicStringList: '[string]$',
  DynamicValue: 'any$',
  DataBinding: 'binding',
  FunctionCall: 'call',
  Child: 'child',
  ChildList: 'children',
  Action: 'action',
};

const INTRODUCTION = `# Reference

Every component and function of the two catalogs that come with the library. This page is generated from their schemas by \`node catalog/extras/reference.ts\`.

Signatures give the order of arguments in [Express](formats.md); in JSON each is a property. \`?\` marks what is optional. \`$\` after a type means that a binding or a call may stand in place of the literal. Every component also takes \`weight\`, its share of the space in a Row or Column, and \`accessibility\`.`;

function typeOf(schema: JsonObject): string {
  if (typeof schema.$ref === 'string') return COMMON_TYPES[schema.$ref];
  if (Array.isArray(schema.enum)) return schema.enum.map((choice) => JSON.stringify(choice)).join(' | ');
  if (isObject(schema.items)) return `[${typeOf(schema.items)}]`;
  if (isObject(schema.properties)) {
    const required = (schema.required ?? []) as string[];
    const members = Object.entries(schema.properties as Record<string, JsonObject>);
    return `{${members.map(([name, inner]) => `${marked(name, required)}: ${typeOf(inner)}`).join(', ')}}`;
  }
  if (!Array.isArray(schema.anyOf)) return String(schema.type);
  const choices = (schema.anyOf as JsonObject[]).map(typeOf);
  const literals = choices.filter((choice) => choice !== 'binding' && choice !== 'call').join(' | ');
  if (!choices.includes('call')) return choices.join(' | ');
  return /^\w+$|^\[.*\]$/.test(literals) ? `${literals}$` : `(${literals})$`;
}

const marked = (name: string, required: string[]): string => (required.includes(name) ? name : `${name}?`);

const code = (text: string): string => `\`${text.replaceAll('|', '\\|')}\``;

const ownProperties = ({properties}: Signature): [string, JsonObject][] =>
  Object.entries(properties).filter(([name]) => name !== 'weight');

/** How a component differs in v0.9, where it does. */
function olderForm(signature: Signature, older: Signature | undefined): string {
  if (!older) return '';
  const lacks = Object.keys(signature.properties).filter((name) => !older.properties[name]);
  const has = ownProperties(older).filter(([name, schema]) => {
    const newer = signature.properties[name];
    return !newer || (schema.enum && !sameJson(schema.enum, newer.enum));
  });
  const differences = [
    ...has.map(([name, schema]) => `\`${name}: ${typeOf(schema)}\``),
    ...lacks.map((name) => `no \`${name}\``),
  ];
  return differences.length ? `v0.9 has ${differences.join(', and ')}.` : '';
}

function componentSection(name: string, signature: Signature, older: Signature | undefined): string {
  const properties = ownProperties(signature);
  const rows = properties.map(([key, schema]) => {
    const notes = [schema.description, 'default' in schema && `Default: ${JSON.stringify(schema.default)}.`];
    return `| \`${key}\` | ${code(typeOf(schema))} | ${notes.filter(Boolean).join(' ')} |`;
  });
  return [
    `### ${name}`,
    `\`${name}(${properties.map(([key]) => marked(key, signature.required)).join(', ')})\``,
    [signature.description, signature.checkable && 'Takes checks.'].filter(Boolean).join(' '),
    ['| Property | Type | Notes |', '|---|---|---|', ...rows].join('\n'),
    olderForm(signature, older),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function functionRow(name: string, {properties, required, returnType, description}: Signature): string {
  const args = Object.entries(properties).map(([key, schema]) => `${marked(key, required)}: ${typeOf(schema)}`);
  return `| ${code(`${name}(${args.join(', ')})`)} | ${returnType} | ${description} |`;
}

function catalogSections(title: string, folder: string, remark: string): string[] {
  const schema: CatalogSchema = JSON.parse(readFileSync(new URL(`../${folder}/catalog.json`, import.meta.url), 'utf8'));
  const {components, functions} = describeCatalog(schemaFor(schema, '1.0'));
  const older = describeCatalog(schemaFor(schema, '0.9')).components;
  const functionRows = [...functions].map(([name, signature]) => functionRow(name, signature));
  return [
    `## ${title} components`,
    `Catalog id: \`${schema.catalogId}\`. ${remark}`,
    ...[...components].map(([name, signature]) => componentSection(name, signature, older.get(name))),
    `## ${title} functions`,
    ['| Function | Result | Meaning |', '|---|---|---|', ...functionRows].join('\n'),
  ];
}

export function reference(): string {
  const sections = [
    INTRODUCTION,
    ...catalogSections('Basic', 'basic', 'It is built in, also under the ids that earlier versions gave it.'),
    ...catalogSections('Extras', 'extras', 'It has all of the basic catalog too. See [extras.md](extras.md).'),
  ];
  return `${sections.join('\n\n')}\n`;
}

if (import.meta.main) writeFileSync(new URL('../../docs/reference.md', import.meta.url), reference());
