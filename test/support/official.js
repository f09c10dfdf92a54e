// The official schemas, from the `@a2ui/web_core` dev dependency.
import {readFileSync} from 'node:fs';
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
