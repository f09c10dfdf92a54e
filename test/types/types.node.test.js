// The types as a user gets them: from the packed package, under strict TypeScript. In the files beside this one,
// each mistake is marked with `@ts-expect-error`, which is itself an error if the mistake compiles.
import assert from 'node:assert/strict';
import {execFileSync, spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {after, before, test} from 'node:test';
import {defineCatalog} from '../../src/catalog.ts';
import {typesFile} from '../../src/compile/types.ts';
import {basicCatalog} from '../../src/core.ts';
import {common, fn, list, object} from '../catalog/custom/support.js';

const project = mkdtempSync(join(tmpdir(), 'a2ui-types-'));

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
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', project];
  const tarball = execFileSync('npm', pack, {encoding: 'utf8'}).trim().split('\n').at(-1);
  const installed = join(project, 'node_modules/a2ui-surface');
  mkdirSync(installed, {recursive: true});
  execFileSync('tar', ['-xzf', join(project, tarball), '--strip-components=1'], {cwd: installed});
  for (const name of ['lit', 'zod', 'valibot', '@valibot', 'arktype']) {
    symlinkSync(realpathSync(join('node_modules', name)), join(project, 'node_modules', name));
  }
  cpSync('test/types', project, {recursive: true});
  writeFileSync(join(project, 'shop.mts'), typesFile(await defineCatalog({schema: shop, extends: basicCatalog})));
});
after(() => rmSync(project, {recursive: true}));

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
