// The types as a user gets them: from the packed package, under strict TypeScript. In the files beside this one,
// each mistake is marked with `@ts-expect-error`, which is itself an error if the mistake compiles.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {cpSync, writeFileSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {before, test} from 'node:test';
import {defineCatalog} from '../../src/catalog.ts';
import {typesFile} from '../../src/compile/types.ts';
import {basicCatalog} from '../../src/core.ts';
import {common, fn, list, object} from '../catalog/custom/support.js';
import {installPackage} from '../support/package.js';

const {project} = installPackage(['zod', 'valibot', '@valibot/to-json-schema', 'arktype']);

const shop = {
  catalogId: 'shop',
  components: {
    Badge: object({label: common('DynamicString'), tone: {enum: ['calm', 'loud']}}, {required: ['label']}),
    Tree: object({top: {$ref: '#/$defs/Node'}, 'odd */ name': {type: 'integer', description: 'Ends a */ comment.'}}),
  },
  functions: {stock: fn({sku: common('DynamicString')})},
  $defs: {Node: object({name: {type: 'string'}, nodes: list({$ref: '#/$defs/Node'})}, {required: ['name']})},
};

before(async () => {
  cpSync('test/types', project, {recursive: true});
  writeFileSync(join(project, 'shop.mts'), typesFile(await defineCatalog({schema: shop, extends: basicCatalog})));
});

for (const file of ['messages.mts', 'libraries.mts', 'own-catalog.mts']) {
  test(`${file} compiles, but for its mistakes`, () => {
    const flags = ['--strict', '--noEmit', '--skipLibCheck', '--target', 'es2024', '--module', 'nodenext'];
    const {stdout, status} = spawnSync(resolve('node_modules/.bin/tsc'), [...flags, file], {
      cwd: project,
      encoding: 'utf8',
    });
    assert.deepEqual([stdout, status], ['', 0]);
  });
}
