import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {open} from '../support/pages.js';

test('the chat demo books a table by keyboard at 320 px, with no script of its own', async (t) => {
  const page = await open(t, `${await startDemo(t)}/chat/`, {viewport: {width: 320, height: 640}});
  const log = page.getByRole('log');
  assert.deepEqual(await page.evaluate(() => [...document.scripts].map(({src}) => new URL(src).pathname)), [
    '/dist/browser/chat.js',
  ]);
  await page.getByRole('textbox', {name: 'Message'}).fill('Book a table for 4');
  await page.keyboard.press('Enter');
  await log.getByRole('button', {name: 'Book'}).waitFor();
  await page.getByRole('button', {name: 'Send'}).waitFor();
  await log.getByLabel('Name').fill('Ada');
  await page.keyboard.press('Enter');
  await log.getByText('All set, Ada.').waitFor();
  assert.equal(await page.locator('a2ui-chat').evaluate((chat) => chat.matches(':focus-within')), true);
  assert.deepEqual([await page.evaluate(() => document.documentElement.scrollWidth), page.faults], [320, []]);
});
