import assert from 'node:assert/strict';
import {test} from 'node:test';
import {defineCatalog} from '../../../src/catalog.ts';
import {basicCatalog} from '../../../src/core.ts';
import {object} from './support.js';

const extend = (catalogId) =>
  defineCatalog({schema: {catalogId, components: {Button: object({}), Chip: object({})}}, extends: basicCatalog});
const replaceBasic = (more) => defineCatalog({schema: {catalogId: basicCatalog.id}, extends: basicCatalog, ...more});
const tagIn = (catalog, name) => catalog.components('1.0').get(name)?.tag;

test("a page's replacements hold in catalogs built on the basic one, whichever is defined first", async () => {
  const before = await extend('before');
  assert.equal(tagIn(before, 'Button'), 'a2ui-basic-button');
  await replaceBasic({elements: {Button: 'ds-button', Text: {tag: 'ds-text'}}, omit: ['Video', 'openUrl']});
  for (const catalog of [before, await extend('after')]) {
    assert.deepEqual(
      ['Button', 'Text', 'Video', 'Row'].map((name) => tagIn(catalog, name)),
      ['ds-button', 'ds-text', undefined, 'a2ui-basic-row'],
    );
    assert.ok(!catalog.functions('0.9').has('openUrl') && !catalog.schema('0.9').components.Video);
  }
});

test('the replacement may itself be built on such a catalog', async () => {
  const richer = await extend('richer');
  const replacement = await replaceBasic({extends: richer, elements: {Chip: 'ds-chip'}});
  assert.deepEqual([tagIn(replacement, 'Chip'), tagIn(replacement, 'Text')], ['ds-chip', 'a2ui-basic-text']);
});
