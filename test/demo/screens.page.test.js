import assert from 'node:assert/strict';
import {it} from 'node:test';
import {startDemo} from '../support/demo.js';
import {open} from '../support/pages.js';

it('the controlled generation demo draws each kind of screen and its timeline', async (t) => {
  const page = await open(t, `${await startDemo(t)}/screens/`);
  await page.evaluate(() => addEventListener('a2ui-error', ({detail}) => reportError(new Error(detail.message))));
  const status = page.locator('section > [role=status]');
  await page.getByRole('button', {name: 'Save'}).waitFor();
  assert.equal(await page.getByText('##').count(), 0);
  await page.getByRole('checkbox', {name: 'Send a weekly summary'}).check();
  assert.equal(await page.getByRole('slider', {name: 'Alert volume'}).inputValue(), '60');
  assert.equal(await page.locator('.timeline li').count(), 3);
  await page.getByRole('button', {name: 'Save'}).click();
  assert.match(await status.textContent(), /"label":"Send a weekly summary","on":true/);

  for (const [request, button] of [
    ['Pay for my order and deliver it', 'Pay €32.40'],
    ['Cancel my plan', 'Cancel the plan'],
    ['Show my podcasts', 'Play'],
  ]) {
    await page.getByRole('button', {name: request}).click();
    await page.getByRole('button', {name: button}).first().waitFor();
  }
  await page.getByRole('button', {name: 'Pay for my order and deliver it'}).click();
  await page.getByRole('button', {name: 'Pay €32.40'}).click();
  await page.getByText('Enter an address').first().waitFor();
  assert.doesNotMatch(await status.textContent(), /"address"|coupon/);
  await page.getByRole('button', {name: 'Draw a sales chart'}).click();
  await status.getByText('fall back to Express').waitFor();
  assert.deepEqual(page.faults, []);
});
