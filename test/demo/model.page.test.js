// The demo's real-model mode, against a loopback stand-in for an OpenAI-compatible API.
import assert from 'node:assert/strict';
import {json} from 'node:stream/consumers';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {open, serve} from '../support/pages.js';

/** Opens the chat with a model that gives these replies in turn. A number is a status to refuse with. */
async function chatWith(t, replies) {
  const requests = [];
  const api = await serve(t, {
    async '/v1/chat/completions'(request, response) {
      const reply = replies[requests.length];
      requests.push({authorization: request.headers.authorization, ...(await json(request))});
      if (typeof reply === 'number') return response.writeHead(reply).end('Bad key: test-key');
      response.writeHead(200, {'content-type': 'text/event-stream'});
      for (const content of reply.match(/[^]{1,4}/g))
        response.write(`data: ${JSON.stringify({choices: [{delta: {content}}]})}\n\n`);
      response.end('data: [DONE]\n\n');
    },
  });
  const origin = await startDemo(t, {
    A2UI_MODEL_URL: `${api}/v1/`,
    A2UI_MODEL_KEY: 'test-key',
    A2UI_MODEL_NAME: 'mock',
  });
  const page = await open(t, `${origin}/chat/`);
  await page.evaluate(() => {
    globalThis.errors = [];
    globalThis.addEventListener('a2ui-error', ({detail}) => globalThis.errors.push(detail.message));
  });
  await page.getByRole('button', {name: 'Send'}).click();
  return {page, requests, errors: () => page.evaluate(() => globalThis.errors)};
}

test('the model writes Express with a macro, repairs its mistake, and hears the action', async (t) => {
  const {page, requests, errors} = await chatWith(t, [
    'Here are the mains.\n<a2ui>\nsurface("menu")\nroot = Column([Menu("mains"), go])\ngo = Button(Text("Order"))\n</a2ui>',
    'Sorry.<a2ui>\nsurface("menu", update=true)\ngo = Button(Text("Order"), _, Event("order", {table: 7}))\n</a2ui>',
    '<a2ui>\nsurface("menu")\nroot = Text("On its way")\n</a2ui>',
  ]);
  await page.getByText('€24.50').waitFor();
  await page.getByRole('button', {name: 'Order'}).click();
  await page.getByText('On its way').waitFor();

  const [first, repair, action] = requests;
  assert.deepEqual([first.authorization, first.model, first.stream], ['Bearer test-key', 'mock', true]);
  assert.match(first.messages[0].content, /- Menu\(course: [^]*dishes = Menu\("desserts"\)/);
  assert.equal(first.messages[1].content, 'Book a table for 4');
  assert.match(repair.messages.at(-1).content, /Button needs "action" \(line 5, column 6\)/);
  assert.match(action.messages.at(-1).content, /"table":7/);
  assert.equal(await page.locator('.agent').last().textContent(), 'Here are the mains.');
  assert.deepEqual([await errors(), page.faults], [[], []]);
});

test('there is only one repair', async (t) => {
  const bad = '<a2ui>root = Column([a, b]); a = Text("Kept"); b = Nothing()</a2ui>';
  const {page, requests} = await chatWith(t, [bad, bad, bad]);
  await page.getByText('could not be shown').waitFor();
  await page.getByText('Kept').waitFor();
  assert.equal(requests.length, 2);
});

test('a refusal by the API reaches the page without its body', async (t) => {
  const {page, errors} = await chatWith(t, [401]);
  await page.waitForFunction(() => globalThis.errors.length);
  for (const message of await errors()) assert.equal(message, 'The agent failed: The model answered 401.');
});
