import assert from 'node:assert/strict';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {serve, STRICT_CSP} from '../support/pages.js';
import {visit} from '../transport/support.js';

async function book(page, party) {
  await page.nameField.fill('Ada');
  await page.getByRole('button', {name: 'Book table'}).click();
  await page.shows(`Ada, party of ${party}, dining room`);
}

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

  await demo('talks to a worker', '/worker/', async (page) => {
    await page.getByRole('button', {name: 'Count'}).click();
    await page.shows('There are 78,498 primes');
  });

  await demo('chats', '/chat/', async (page) => {
    await page.getByRole('button', {name: 'Send'}).click();
    await book(page, 4);
    await page.getByRole('log').getByText('All set, Ada.').waitFor();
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
