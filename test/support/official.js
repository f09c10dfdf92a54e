// The official schemas and examples, from the `@a2ui/web_core` dev dependency.
import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {Ajv2020} from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const FOLDERS = {0.8: 'v0_8', 0.9: 'v0_9', '1.0': 'v1_0'};
const folderOf = (edition) => `node_modules/@a2ui/web_core/src/${FOLDERS[edition]}/schemas`;
const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

export const officialSchema = (edition, name) => readJson(`${folderOf(edition)}/${name}.json`);

/** A validator for one of an edition's schema files, with the basic catalog as its catalog. */
export function officialValidator(edition, name) {
  const ajv = addFormats(new Ajv2020({strict: false}));
  if (edition !== '0.8') {
    const $id = `https://a2ui.org/specification/${FOLDERS[edition]}/catalog.json`;
    ajv.addSchema([
      officialSchema(edition, 'common_types'),
      {...officialSchema(edition, 'catalogs/basic/catalog'), $id},
    ]);
  }
  return ajv.compile(officialSchema(edition, name));
}

/** The basic examples. Those of v0.8 are in no package: name their folder in `A2UI_V08_EXAMPLES` to include them. */
export function officialExamples(edition) {
  const folder = edition === '0.8' ? process.env.A2UI_V08_EXAMPLES : `${folderOf(edition)}/catalogs/basic/examples`;
  return (folder ? readdirSync(folder) : [])
    .map((name) => ({name: `${edition} ${name}`, file: readJson(join(folder, name))}))
    .filter(({file}) => !file.customComponents)
    .map(({name, file}) => ({name, messages: file.messages ?? file}));
}
