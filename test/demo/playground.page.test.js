import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {jsonl, surface, text} from '../support/messages.js';
import {open} from '../support/pages.js';

test('the playground', async (t) => {
  const origin = await startDemo(t);
  const page = await open(t, origin, {permissions: ['clipboard-read', 'clipboard-write']});
  await page.getByRole('link', {name: 'Playground'}).click();
  page.setDefaultTimeout(15_000);
  const result = page.getByRole('region', {name: 'Result'});
  const editor = page.getByLabel('What the agent writes');
  const count = (view) => page.locator(`[value=${view}] + b`);
  async function paste(words) {
    await page.evaluate((words) => navigator.clipboard.writeText(words), words);
    await editor.press('ControlOrMeta+a');
    await editor.press('ControlOrMeta+v');
  }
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

  await t.test('marks each error in the text, and jumps to it', async () => {
    const marked = await page.locator('.cm-lintRange-error').allTextContents();
    assert.deepEqual(marked, ['"missing"', '"Carousel"', '"obscured"', '"loop"']);
    await page.getByRole('button', {name: 'Line 5:'}).click();
    await page.keyboard.press('Delete');
    await editor.getByText('"component": Carousel').waitFor();
    assert.equal(await page.locator('.cm-lineNumbers .cm-activeLineGutter').textContent(), '5');
  });

  await t.test('keeps a draft when the tab is closed, and undoes a reset', async () => {
    await paste(jsonl(surface([text('root', 'Edited')])));
    await result.getByText('Edited').waitFor();
    const other = await page.context().newPage();
    await other.goto(`${origin}/playground/`);
    await other.getByRole('region', {name: 'Result'}).getByText('Edited').waitFor();
    await other.close();
    await page.getByRole('button', {name: 'Reset'}).click();
    await result.getByText('Each mistake costs').waitFor();
    await page.getByRole('button', {name: 'Undo reset'}).click();
    await result.getByText('Edited').waitFor();
  });

  await t.test("carries the work in its address, and leaves the reader's own draft alone", async (t) => {
    const reader = await open(t, `${origin}/playground/`);
    const shown = reader.getByRole('region', {name: 'Result'});
    await reader.getByLabel('Example').selectOption("A model's mistakes");
    await shown.getByText('Each mistake costs').waitFor();
    await reader.goto(page.url());
    await shown.getByText('Edited').waitFor();
    await reader.getByLabel('Example').selectOption("A model's mistakes");
    await shown.getByText('Each mistake costs').waitFor();
    await reader.goto(page.url().slice(0, -20));
    await reader.getByText('damaged or cut short').waitFor();
  });

  await t.test('detects the format of what is pasted', async () => {
    await paste('<a2ui>\nroot = Text("In Express")\n</a2ui>');
    await result.getByText('In Express', {exact: true}).waitFor();
    assert.equal(await page.getByRole('combobox', {name: 'Format'}).inputValue(), 'express');
    await paste(jsonl(surface([text('root', 'In JSON')])));
    await result.getByText('In JSON', {exact: true}).waitFor();
    assert.equal(await page.getByRole('combobox', {name: 'Format'}).inputValue(), 'json');
  });

  await t.test('completes components and their properties', async () => {
    async function offers(typed, option) {
      await editor.press('ControlOrMeta+a');
      await editor.press('Backspace');
      await page.keyboard.insertText(typed.slice(0, -1));
      await page.keyboard.type(typed.at(-1));
      await page.getByRole('listbox').getByRole('option', {name: option}).first().waitFor();
    }
    await offers('{"id": "a", "component": "Sli', 'Slider');
    await offers('{"id": "a", "component": "Slider", "ma', 'max');
    await offers('{"component": "Button", "variant": "pr', 'primary');
    await page.getByRole('combobox', {name: 'Format'}).selectOption('express');
    await offers('root = Tab', /Table\(/);
    await offers('root = TextField("Name", pla', 'placeholder');
  });

  await t.test('draws the extras, and links to the reference', async () => {
    await page.getByLabel('Example').selectOption('Invoice, with the extras');
    await result.getByText('€379.90').waitFor();
    await inspect('Errors', 'No errors.');
    const [reference] = await Promise.all([
      page.waitForEvent('popup'),
      page.getByRole('link', {name: 'Reference'}).click(),
    ]);
    await reference.getByText('FileUpload').first().waitFor();
    await reference.close();
  });

  await t.test('replays at the chosen speed, and stops where it is', async () => {
    await page.getByRole('combobox', {name: 'Format'}).selectOption('express');
    await paste(`<a2ui>\nroot = Text("First ${'word '.repeat(600)}last")\n</a2ui>`);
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
