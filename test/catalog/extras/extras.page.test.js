import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../../support/demo.js';
import {open} from '../../support/pages.js';

test('importing the extras in Node defines their catalog', async () => {
  const {extrasCatalog} = await import('../../../dist/esm/extras.js');
  const {Session} = await import('../../../dist/esm/core.js');
  const {id} = await extrasCatalog;
  const [inline] = new Session().capabilities().a2uiClientCapabilities['v0.9'].inlineCatalogs;
  assert.deepEqual([inline.catalogId, ...Object.keys(inline.components).slice(-3)], [id, 'Table', 'Chart', 'Progress']);
});

test("the demo shows the extras and the page's own element under the strict CSP", async (t) => {
  const page = await open(t, `${await startDemo(t)}/catalog/`);
  await page.getByRole('button', {name: 'Date'}).click();
  await page.getByRole('button', {name: /^#/}).first().click();
  await page.getByText(/The agent heard: open order #199\d\d/).waitFor();
  await page.getByRole('button', {name: '4 of 5'}).click();
  await page.getByText('The agent heard: 4 of 5.').waitFor();
  await page.getByRole('img', {name: /^Revenue by month/}).hover();
  assert.equal(await page.locator('canvas[width]').count(), 2);
  assert.deepEqual(page.faults, []);
});
