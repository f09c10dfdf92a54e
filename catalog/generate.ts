// The build's first step: compiles our own schemas with the code that compiles a user's.
import {readFileSync, writeFileSync} from 'node:fs';
import {catalogFile, specsSource} from '../src/compile/source.ts';
import type {CatalogSchema} from '../src/protocol/catalog-schema.ts';

function generate(name: string, toCode: (schema: CatalogSchema) => string): void {
  writeFileSync(`${name}.generated.js`, toCode(JSON.parse(readFileSync(`${name}.json`, 'utf8'))));
}

generate('src/protocol/wire', (schema) => `export default ${specsSource(schema)};\n`);
for (const name of ['basic/catalog', 'basic/minimal', 'extras/catalog']) {
  generate(`catalog/${name}`, (schema) => catalogFile(schema, 'module'));
}
