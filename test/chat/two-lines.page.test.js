import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {open, serve, STRICT_CSP} from '../support/pages.js';
import {startAgent} from './agents.js';

const twoLines = readFileSync('docs/chat.md', 'utf8').split('```html\n')[1].split('```')[0];
const REPLY = 'Pick **one**:\n<a2ui>\nroot = Card(Text("A table for two"))\n</a2ui>\nEnjoy.';

/** The manual's page, with the AI SDK behind it. Only the two addresses differ. */
async function start(t, turns, missing) {
  const agent = await startAgent('ai-sdk', turns);
  t.after(agent.close);
  const html = `<!doctype html>${twoLines.replace('a2ui/', '/dist/').replace('/api/chat', agent.url)}`;
  const headers = {'content-security-policy': `${STRICT_CSP}; connect-src ${new URL(agent.url).origin}`};
  const page = await open(t, 'about:blank');
  if (missing) await page.route(missing, (route) => route.fulfill({status: 404}));
  await page.goto(await serve(t, {'/': html}, headers));
  await page.getByRole('textbox', {name: 'Message'}).fill('Hi');
  await page.keyboard.press('Enter');
  return page;
}

test("the manual's two lines are a whole assistant, Express included", async (t) => {
  const page = await start(t, [[REPLY]]);
  await page.getByRole('log').getByText('Enjoy.').waitFor();
  await page.locator('a2ui-chat').evaluate(({updateComplete}) => updateComplete);
  const entries = (await page.locator('.chat-entry').allTextContents()).map((text) => text.trim());
  assert.deepEqual([entries, page.faults], [['Hi', 'Pick one:', 'A table for two', 'Enjoy.'], []]);
});

test('a message stays in the composer if Express cannot be loaded', async (t) => {
  const page = await start(t, [[REPLY]], /express/);
  await page.getByRole('log').getByText('That could not be sent.').waitFor();
  assert.deepEqual([await page.getByRole('textbox').inputValue(), page.faults], ['Hi', []]);
});

test('a question whose form cannot be loaded is shown as missing, and a message goes on from there', async (t) => {
  const page = await start(t, [[{approve: {amount: '$40'}}], ['Not paid.']], /question-form/);
  await page.getByRole('log').getByText('This part could not be shown.').waitFor();
  await page.getByRole('textbox').fill('No');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('Not paid.').waitFor();
});
