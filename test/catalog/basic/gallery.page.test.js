import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../../support/demo.js';
import {open} from '../../support/pages.js';

const styleOf = (locator, property, pseudo) =>
  locator.first().evaluate((element, [name, part]) => getComputedStyle(element, part)[name], [property, pseudo]);

test('the gallery switches version, theme and width under a strict CSP', async (t) => {
  const page = await open(t, `${await startDemo(t)}/gallery/`);
  const card = page.locator('#login-form [part=card]');
  const light = await styleOf(card, 'backgroundColor');
  assert.equal(await page.locator('a2ui-surface').count(), 43);
  await page.getByLabel('Theme').selectOption('dark');
  assert.notEqual(await styleOf(card, 'backgroundColor'), light);
  await page.getByLabel('Width').selectOption('320');
  assert.equal((await card.boundingBox()).width, 320);
  assert.equal(await page.locator('#account-balance h1').count(), 1);
  await page.getByLabel('Version').selectOption('1.0');
  assert.equal(await page.locator('#account-balance h1').count(), 0);
  await page.locator('#account-balance button').first().click();
  assert.match(await page.locator('#account-balance output').textContent(), /^Action /);
  assert.deepEqual(page.faults, []);
});

test('choices show in forced colours, and nothing spins under reduced motion', async (t) => {
  const page = await open(t, `${await startDemo(t)}/gallery/`, {forcedColors: 'active'});
  assert.notEqual(
    await styleOf(page.locator('[part="chip selected"]'), 'backgroundColor'),
    await styleOf(page.locator('[part="chip"]'), 'backgroundColor'),
  );
  const button = page.locator('#account-balance button').first();
  await button.evaluate((element) => element.setAttribute('aria-busy', 'true'));
  assert.equal(await styleOf(button, 'animationName', '::after'), 'spin');
  await page.emulateMedia({reducedMotion: 'reduce'});
  assert.equal(await styleOf(button, 'animationName', '::after'), 'none');
});
