import {readdirSync, readFileSync} from 'node:fs';
import {createCatalog} from '../../../src/catalogs.ts';
import {compileCatalog} from '../../../src/compile/source.ts';
import {express09Format, expressFormat} from '../../../src/format/express/index.ts';
import {schemaFor} from '../../../src/protocol/catalog-schema.ts';
import {defaultLimits} from '../../../src/protocol/limits.ts';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const document = readJson('catalog/basic/catalog.json');

export const basic = {'1.0': schemaFor(document, '1.0'), 0.9: schemaFor(document, '0.9')};
export const formats = {'1.0': expressFormat, 0.9: express09Format};
export const cases = readJson('test/cases/express.json');

export const cut = (text, size) =>
  Array.from({length: Math.ceil(text.length / size)}, (_, i) => text.slice(i * size, (i + 1) * size));

const compiledCatalogs = new Map();

/** The validators that a renderer with these catalogs would have. */
export const compiledIn = (catalogs) => (catalogId, edition, section, name) => {
  const schema = catalogs.find((catalog) => catalog.catalogId === catalogId);
  const catalog = compiledCatalogs.getOrInsertComputed(schema, () => createCatalog({schema}, compileCatalog));
  return catalog[section](edition).get(name);
};

/** Runs the compiler alone, with no renderer behind it. `input` is text or a list of chunks. */
export function compile(input, {edition = '1.0', catalogs = [basic[edition]], limits} = {}) {
  const result = {messages: [], errors: [], prose: ''};
  const reader = formats[edition].read(
    {limits: {...defaultLimits, ...limits}, catalogs: () => catalogs, compiled: compiledIn(catalogs)},
    {
      message: (message) => result.messages.push(message),
      error: (error) => result.errors.push(error),
      prose: (text) => (result.prose += text),
    },
  );
  for (const chunk of [input].flat()) reader.push(chunk);
  reader.end();
  const sent = result.messages.flatMap((m) => (m.createSurface ?? m.updateComponents)?.components ?? []);
  return {...result, components: Object.fromEntries(sent.map(({id, ...rest}) => [id, rest]))};
}

const ref = (name) => ({$ref: `common_types.json#/$defs/${name}`});
const [string, number] = [ref('DynamicString'), ref('DynamicNumber')];

/** The components that one official example expects of its page. */
export const customComponents = {
  CustomGrid: {properties: {title: string, description: string, children: ref('ChildList')}},
  CustomSlider: {properties: {label: string, value: number, min: number, max: number}},
};

/** The official examples of v0.9 and 1.0. */
export const examples = [
  ['0.9', 'v0_9', 'basic'],
  ['0.9', 'v0_9', 'minimal'],
  ['1.0', 'v1_0', 'basic'],
].flatMap(([edition, version, catalog]) => {
  const folder = `node_modules/@a2ui/web_core/src/${version}/schemas/catalogs/${catalog}`;
  const own = catalog === 'minimal' ? [readJson(`${folder}/catalog.json`)] : [];
  return readdirSync(`${folder}/examples`).map((file) => {
    const {messages, customComponents: custom} = readJson(`${folder}/examples/${file}`);
    const name = `${version}/${catalog}/${file}`;
    if (!custom) return {name, edition, catalogs: [basic[edition], ...own], messages};
    const extended = {
      ...basic[edition],
      catalogId: 'custom',
      components: {...basic[edition].components, ...customComponents},
    };
    messages[0].createSurface.catalogId = 'custom';
    return {name, edition, catalogs: [basic[edition], extended], messages};
  });
});
