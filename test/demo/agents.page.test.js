import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {serve, STRICT_CSP} from '../support/pages.js';
import {until} from '../support/until.js';
import {visit} from '../transport/support.js';

async function book(page, party) {
  await page.nameField.fill('Ada');
  await page.getByRole('button', {name: 'Book table'}).click();
  await page.shows(`Ada, party of ${party}, dining room`);
}

const onScreen = (locator) =>
  until(() =>
    locator.evaluate((element) => {
      const {top, bottom} = element.getBoundingClientRect();
      return top >= -1 && bottom <= innerHeight + 1;
    }),
  );

test('the demo', async (t) => {
  const origin = await startDemo(t);
  const demo = (name, path, use) =>
    t.test(name, async (t) => {
      const page = await visit(t, origin + path);
      await use(page);
      assert.deepEqual([await page.errors(), page.faults], [[], []]);
    });

  await demo('books a table on its first page, shows progress and lets the booking be changed', '/', async (page) => {
    await page.shows('Waiting for your details');
    await book(page, 2);
    await page.shows('Confirmed');
    await page.getByRole('button', {name: 'Change booking'}).click();
    assert.equal(await page.nameField.inputValue(), 'Ada');
  });

  await demo('books a table on the plain page', '/booking/', (page) => book(page, 2));

  await t.test('books a table from dist/browser, under the strict policy', async (t) => {
    const page = await visit(t, `${origin}/booking/modules.html`);
    await book(page, 2);
    assert.deepEqual([await page.errors(), page.faults], [[], []]);
  });

  await demo('books once for a double click, and shows the year', '/', async (page) => {
    const posts = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request));
    await page.nameField.fill('*Ada*');
    await page.getByLabel('Date and time').fill('2099-12-24T20:15');
    await page.getByRole('button', {name: 'Book table'}).dblclick();
    await page.shows('*Ada*, party of 2');
    await page.shows('December 24, 2099');
    assert.equal(posts.length, 1);
  });

  await demo("shows a name of spaces and the server's refusal of a past date at their fields", '/', async (page) => {
    await page.setViewportSize({width: 320, height: 640});
    const when = page.getByLabel('Date and time');
    const invalid = (field) => field.and(page.locator('[aria-invalid=true]')).waitFor();
    await page.getByRole('button', {name: 'Book table'}).waitFor();
    await when.fill('2020-01-01T19:30');
    await page.nameField.fill('   ');
    await page.nameField.press('Enter');
    await invalid(page.nameField);
    await page.nameField.fill('Ada');
    await page.getByRole('button', {name: 'Book table'}).press('Enter');
    await invalid(when);
    await onScreen(page.getByText('That time has passed').first());
    await when.fill('2099-01-01T19:30');
    await book(page, 2);
    await onScreen(page.getByText('Your table is booked').first());
  });

  await demo('talks to a worker', '/worker/', async (page) => {
    await page.getByRole('button', {name: 'Count'}).click();
    await page.shows('There are 78,498 primes');
  });

  await demo('chats, and books the party that was last asked for', '/chat/', async (page) => {
    const log = page.getByRole('log');
    async function say(words, answer) {
      await page.getByRole('textbox', {name: 'Message'}).fill(words);
      await page.getByRole('button', {name: 'Send'}).click();
      await log.getByText(answer).waitFor();
    }
    await say('A table for 12', 'cannot book one for 12');
    await say('A table for two', 'A table for 2, gladly');
    await page.nameField.fill('Ada');
    await page.getByRole('slider', {name: 'Guests'}).fill('6');
    await say('A table for 4 after all', 'A table for 4, gladly');
    await page.getByRole('button', {name: 'Send'}).waitFor();
    await page.getByRole('button', {name: 'Book table'}).click();
    await log.getByText('Ada, party of 4, dining room').waitFor();
    await log.getByText('All set, Ada.').waitFor();
  });

  await t.test('serves every page that it links, under a strict policy', async () => {
    const index = await fetch(origin);
    assert.equal(index.headers.get('content-security-policy'), STRICT_CSP);
    const links = [...(await index.text()).matchAll(/href="(\/[^"]*)"/g)].map(([, path]) => path);
    assert.ok(links.includes('/chat/'));
    for (const path of links) assert.equal((await fetch(origin + path)).status, 200, path);
  });

  await t.test('refuses what is not a demo file or a message', async () => {
    for (const path of ['/server.ts', '/package.json', '/dist/..%2Fpackage.json'])
      assert.equal((await fetch(origin + path)).status, 404, path);
    assert.equal((await fetch(`${origin}/a2ui/action`, {method: 'POST', body: '{'})).status, 400);
  });
});

test('the demo takes a free port when its own is in use', async (t) => {
  const taken = await serve(t, {});
  const origin = await startDemo(t, {PORT: new URL(taken).port});
  assert.notEqual(origin, taken);
  assert.equal((await fetch(origin)).status, 200);
});
