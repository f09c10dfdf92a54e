// The demo's real-model mode, against a loopback stand-in for an OpenAI-compatible API.
import assert from 'node:assert/strict';
import {json} from 'node:stream/consumers';
import {test} from 'node:test';
import {startDemo} from '../support/demo.js';
import {open, serve} from '../support/pages.js';
import {until} from '../support/until.js';

/** Opens the chat with a model that gives these replies in turn. A number is a status to refuse with. A reply
 * with a `reason` ends with that, with none if it is `cut`, and never if it is `stall`. */
async function chatWith(t, replies) {
  const requests = [];
  const api = await serve(t, {
    async '/v1/chat/completions'(request, response) {
      const reply = replies[requests.length];
      requests.push({authorization: request.headers.authorization, ...(await json(request))});
      if (typeof reply === 'number') return response.writeHead(reply).end('Bad key: test-key');
      response.writeHead(200, {'content-type': 'text/event-stream'});
      const {text, reason} = typeof reply === 'string' ? {text: reply, reason: 'stop'} : reply;
      const send = (choice) => response.write(`data: ${JSON.stringify({choices: [choice]})}\n\n`);
      response.on('close', () => (requests.closed = true));
      for (const content of text.match(/[^]{1,4}/g) ?? ['']) send({delta: {content}});
      if (reason === 'cut') response.end();
      else if (reason !== 'stall') {
        send({delta: {}, finish_reason: reason});
        response.end('data: [DONE]\n\n');
      }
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
  const say = async (text) => {
    await page.getByRole('textbox', {name: 'Message'}).fill(text);
    await page.getByRole('button', {name: 'Send'}).click();
  };
  await say('Book a table for 4');
  return {page, say, requests, errors: () => page.evaluate(() => globalThis.errors)};
}

test('the model writes Express with a macro, repairs its mistake, and hears the action', async (t) => {
  const {page, requests, errors} = await chatWith(t, [
    'Here are the mains.\n<a2ui>\nsurface("menu")\nroot = Column([Menu("mains"), go])\ngo = Button(Text("Order"))\n</a2ui>',
    '<a2ui>\nsurface("menu", update=true)\ngo = Button(Text("Order"), _, Event("order", {table: 7}))\n</a2ui>',
    '<a2ui>\nsurface("menu")\nroot = Text("On its way")\n</a2ui>',
  ]);
  await page.getByRole('log').getByText('€24.50').waitFor();
  await page.getByRole('button', {name: 'Order'}).click();
  await page.getByRole('log').getByText('On its way').waitFor();

  const [first, repair, action] = requests;
  assert.deepEqual([first.authorization, first.model, first.stream], ['Bearer test-key', 'mock', true]);
  assert.match(first.messages[0].content, /- Menu\(course: [^]*dishes = Menu\("desserts"\)/);
  assert.equal(first.messages[1].content, 'Book a table for 4');
  assert.match(repair.messages.at(-1).content, /Button needs \\"action/);
  assert.match(action.messages.at(-1).content, /"table":7/);
  assert.match(repair.messages.at(-2).content, /Menu\("mains"\)/);
  await page.getByRole('log').getByText('Here are the mains.').waitFor();
  assert.deepEqual([(await errors()).length, page.faults], [1, []]);
});

test('there is only one repair, and the visitor is told if it fails', async (t) => {
  const bad = '<a2ui>root = Column([a, b]); a = Text("Kept"); b = Nothing()</a2ui>';
  const {page, requests} = await chatWith(t, [bad, bad, bad]);
  await page.getByRole('log').getByText('went wrong').first().waitFor();
  await page.getByRole('log').getByText('Kept').waitFor();
  assert.equal(requests.length, 2);
});

test('each way in which a model fails ends with words, keeps what was typed, and spares the next turn', async (t) => {
  const half = 'Well\n<a2ui>\nsurface("other")\nroot = Column([a';
  const failures = [
    [{text: '', reason: 'stall'}, 'No answer came'],
    [{text: half, reason: 'length'}, 'cut off'],
    [{text: 'No', reason: 'content_filter'}, 'not accepted'],
    [{text: half, reason: 'cut'}, /cut off|went wrong/],
    ['', 'No answer came'],
    [401, 'went wrong'],
  ];
  const form = '<a2ui>\nsurface("form")\nroot = TextField("Name", $/name)\n</a2ui>';
  const replies = failures.flatMap(([reply], index) => [reply, `Fine ${index}`]);
  const {page, say, requests, errors} = await chatWith(t, [form, ...replies]);
  const limit = (limits) => page.locator('a2ui-chat').evaluate((chat, limits) => void (chat.limits = limits), limits);
  await page.getByLabel('Name').fill('Ada');
  for (const [index, [reply, words]] of failures.entries()) {
    await page.getByRole('button', {name: 'Send'}).waitFor();
    const notices = await page.getByRole('log').getByText(words).count();
    await limit(reply.reason === 'stall' ? {replyTimeout: 1500} : {});
    requests.closed = false;
    await say(`Question ${index}`);
    await page.getByRole('log').getByText(words).nth(notices).waitFor();
    if (reply.reason === 'stall') await until(() => requests.closed);
    await limit({});
    await say('And now?');
    await page.getByRole('log').getByText(`Fine ${index}`).waitFor();
  }
  assert.equal(await page.getByLabel('Name').inputValue(), 'Ada');
  assert.equal(requests.length, replies.length + 1);
  // The body of the refusal, which quotes the key, stays on the server.
  assert.equal((await errors()).at(-1), 'The agent failed: The model answered 401.');
});
