// The build's first step: compiles our own schemas with the code that compiles a user's.
import {readFileSync, writeFileSync} from 'node:fs';
import {catalogSource, specsSource} from '../src/compile/source.ts';
import {typesSource} from '../src/compile/types.ts';
import {schemaFor, type CatalogSchema} from '../src/protocol/catalog-schema.ts';

const read = (name: string): CatalogSchema => JSON.parse(readFileSync(`${name}.json`, 'utf8'));

writeFileSync('src/protocol/wire.generated.js', `export default ${specsSource(read('src/protocol/wire'))};\n`);

for (const name of ['catalog/basic/catalog', 'catalog/basic/minimal', 'catalog/extras/catalog']) {
  writeFileSync(`${name}.generated.js`, `export default ${catalogSource({schema: read(name), borrowed: []})};\n`);
}

const basic = read('catalog/basic/catalog');
const imports = "import type * as Wire from '../../src/protocol/wire-types.ts';";
writeFileSync(
  'catalog/basic/types.generated.ts',
  typesSource((edition) => schemaFor(basic, edition), imports),
);
