// `node .config/reference.ts` writes docs/reference.md from the basic and the extras catalog.
import {readFileSync, writeFileSync} from 'node:fs';
import {describeCatalog, type Signature} from '../src/compile/describe.ts';
import {signatures, type SignatureInfo} from '../src/format/express/signatures.ts';
import {schemaFor, type CatalogSchema} from '../src/protocol/catalog-schema.ts';

const INTRODUCTION = [
  '# Reference',
  'Every component and function of the two catalogs that come with the library. This page is generated from their ' +
    'schemas by `node .config/reference.ts`.',
  'Signatures give the order of arguments in [Express](formats.md); in JSON each is a property. `?` marks what is ' +
    'optional. `$` after a type means that a path or a call may stand in place of the literal. Every component also ' +
    'takes `weight`, its share of the space in a Row or Column, and `accessibility`.',
];

/** Code in a cell of a table. */
const code = (text: string): string => `\`${text.replaceAll('|', ' \\| ')}\``;

const ownParameters = (info?: SignatureInfo): SignatureInfo['parameters'] =>
  info?.parameters.filter(({name}) => name !== 'weight') ?? [];

/** How a component differs in v0.9, where it does. */
function olderForm(info: SignatureInfo, olderInfo: SignatureInfo | undefined): string {
  const [newer, older] = [info, olderInfo].map(ownParameters);
  const has = older.filter(({name, values}) => {
    const same = newer.find((other) => other.name === name);
    return !same || String(same.values) !== String(values);
  });
  const lacks = newer.filter(({name}) => !older.some((other) => other.name === name));
  const differences = [
    ...has.map(({name, type}) => `\`${name}: ${type}\``),
    ...lacks.map(({name}) => `no \`${name}\``),
  ];
  return differences.length ? `v0.9 has ${differences.join(', and ')}.` : '';
}

function componentSection(
  info: SignatureInfo,
  traits: Signature | undefined,
  older: SignatureInfo | undefined,
): string {
  const parameters = ownParameters(info);
  const rows = parameters.map(({name, type, description}) => {
    const initial = traits?.defaults?.[name];
    const notes = [description, initial !== undefined && `Default: ${JSON.stringify(initial)}.`];
    return `| \`${name}\` | ${code(type)} | ${notes.filter(Boolean).join(' ')} |`;
  });
  return [
    `### ${info.name}`,
    `\`${info.name}(${parameters.map(({name, required}) => (required ? name : `${name}?`)).join(', ')})\``,
    [info.description, traits?.checkable && 'Takes checks.'].filter(Boolean).join(' '),
    ['| Property | Type | Notes |', '|---|---|---|', ...rows].join('\n'),
    olderForm(info, older),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function catalogSections(title: string, folder: string, remark: string): string[] {
  const document: CatalogSchema = JSON.parse(
    readFileSync(new URL(`../catalog/${folder}/catalog.json`, import.meta.url), 'utf8'),
  );
  const schema = schemaFor(document, '1.0');
  const {component: components = [], function: functions = []} = Object.groupBy(signatures(schema), ({kind}) => kind);
  const traits = describeCatalog(schema).components;
  const older = new Map(signatures(schemaFor(document, '0.9')).map((info) => [info.name, info]));
  const functionRows = functions.map(({signature, description}) => `| ${code(signature)} | ${description} |`);
  return [
    `## ${title} components`,
    `Catalog id: \`${schema.catalogId}\`. ${remark}`,
    ...components.map((info) => componentSection(info, traits.get(info.name), older.get(info.name))),
    `## ${title} functions`,
    ['| Function | Meaning |', '|---|---|', ...functionRows].join('\n'),
  ];
}

export function reference(): string {
  const sections = [
    ...INTRODUCTION,
    ...catalogSections('Basic', 'basic', 'It is built in, also under the ids that earlier versions gave it.'),
    ...catalogSections('Extras', 'extras', 'It has all of the basic catalog too. See [extras.md](extras.md).'),
  ];
  return `${sections.join('\n\n')}\n`;
}

if (import.meta.main) writeFileSync(new URL('../docs/reference.md', import.meta.url), reference());
