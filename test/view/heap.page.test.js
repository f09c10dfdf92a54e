import assert from 'node:assert/strict';
import {test} from 'node:test';
import {button, column, field, surface, text} from '../support/messages.js';
import {open, serve} from '../support/pages.js';

test('a thousand cycles of creating, editing and deleting a surface leave the heap flat', async (t) => {
  const page = await open(
    t,
    await serve(t, {'/': '<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface></a2ui-surface>'}),
  );
  const devtools = await page.context().newCDPSession(page);
  const components = [
    column('root', ['name', 'list', 'go']),
    field('name', 'Name', '/name'),
    column('list', {componentId: 'row', path: '/rows'}),
    text('row', {path: '.'}),
    ...button('go', 'Go'),
  ];
  const messages = JSON.stringify(surface(components, {rows: Array(40).fill('**row**')}, 'v0.9', 'ID'));

  async function heldAfter(cycles) {
    await page.evaluate(
      async ([messages, cycles]) => {
        const element = document.querySelector('a2ui-surface');
        for (let cycle = 0; cycle < cycles; cycle++) {
          const surfaceId = crypto.randomUUID();
          element.push(messages.replaceAll('ID', surfaceId));
          await element.updateComplete;
          Object.assign(element.shadowRoot.querySelector('input'), {value: 'typed'}).dispatchEvent(
            new Event('input', {bubbles: true}),
          );
          element.shadowRoot.querySelector('button').click();
          element.push({version: 'v0.9', deleteSurface: {surfaceId}});
          await element.updateComplete;
        }
        for (const wait of [requestAnimationFrame, requestAnimationFrame, setTimeout])
          await new Promise((resolve) => wait(resolve));
      },
      [messages, cycles],
    );
    for (let pass = 0; pass < 2; pass++) await devtools.send('HeapProfiler.collectGarbage');
    return {...(await devtools.send('Runtime.getHeapUsage')), ...(await devtools.send('Memory.getDOMCounters'))};
  }

  const before = await heldAfter(1000);
  const after = await heldAfter(1000);
  t.diagnostic(`heap ${before.usedSize} then ${after.usedSize} bytes; nodes ${before.nodes} then ${after.nodes}`);
  // One leaked surface is some 50 kB and 150 nodes.
  assert.ok(after.usedSize - before.usedSize < 200_000);
  assert.ok(after.nodes - before.nodes < 200);
});
