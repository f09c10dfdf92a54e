import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {jsonl, surface, text} from '../support/messages.js';
import {open} from '../support/pages.js';

test('the playground', async (t) => {
  const page = await open(t, await startDemo(t));
  await page.getByRole('link', {name: 'Playground'}).click();
  const result = page.getByRole('region', {name: 'Result'});
  const editor = page.getByLabel('What the agent writes');
  const count = (view) => page.locator(`[value=${view}] + b`);
  async function inspect(view, expected) {
    await page.getByRole('radio', {name: view}).check();
    await page.getByRole('list', {name: 'Entries'}).getByText(expected).first().waitFor();
  }

  await t.test('opens on an example, and shows its messages, data and actions', async () => {
    await result.getByText('Here is your usual order.').waitFor();
    await inspect('Messages', 'createSurface');
    await result.getByLabel('Name on the cup').fill('Table 4');
    await inspect('Data', '"name": "Table 4"');
    await result.getByRole('button', {name: 'Order'}).click();
    await inspect('Actions', '"sourceComponentId": "send"');
    await inspect('Errors', 'No errors.');
  });

  await t.test('has an example without errors, and one with an error for each mistake', async () => {
    await page.getByLabel('Example').selectOption('Flight card');
    await result.getByText('Boarding at gate 12').waitFor();
    await inspect('Errors', 'No errors.');
    await page.getByLabel('Example').selectOption("A model's mistakes");
    for (const name of ['Carousel', 'varient', 'loop', 'missing']) await inspect('Errors', name);
    assert.equal(await count('errors').textContent(), '4');
  });

  await t.test('draws an edit, and keeps it over a reload until it is reset', async () => {
    await editor.fill(jsonl(surface([text('root', 'Edited')])));
    await result.getByText('Edited').waitFor();
    await page.reload();
    await result.getByText('Edited').waitFor();
    await page.getByRole('button', {name: 'Reset'}).click();
    await result.getByText('Each mistake costs').waitFor();
  });

  await t.test('replays at the chosen speed, and stops where it is', async () => {
    await page.getByLabel('Format').selectOption('express');
    await editor.fill(`<a2ui>\nroot = Text("First ${'word '.repeat(600)}last")\n</a2ui>`);
    await result.getByText('last').waitFor();
    await page.getByLabel('Speed').selectOption('60');
    await page.getByRole('button', {name: 'Replay'}).click();
    await result.getByText('First').waitFor();
    await page.getByRole('button', {name: 'Stop'}).click();
    assert.equal(await result.getByText('last').count(), 0);
    await page.getByLabel('Speed').selectOption('3000');
    await page.getByRole('button', {name: 'Replay'}).click();
    await result.getByText('last').waitFor();
    await inspect('Errors', 'No errors.');
  });

  assert.deepEqual(page.faults, []);
});
