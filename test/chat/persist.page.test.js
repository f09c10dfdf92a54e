import assert from 'node:assert/strict';
import {test} from 'node:test';
import {button, column, field, surface, text as label} from '../support/messages.js';
import {open, serve, STRICT_CSP} from '../support/pages.js';
import {until} from '../support/until.js';
import {begin, event, script} from '../transport/support.js';

const login = surface([
  column('root', ['name', 'pin', 'go']),
  field('name', 'Name', '/name'),
  field('pin', 'PIN', '/pin', {variant: 'obscured'}),
  ...button('go', 'Go', {name: {path: '/name'}, pin: {path: '/pin'}}),
]);

/** An AG-UI agent that repeats the last message. It shows a form for "login", and never ends its reply to "slow". */
function echo(request, response, {messages}) {
  const said = messages.findLast(({role}) => role === 'user').content;
  const messageId = crypto.randomUUID();
  begin(response).write(event({type: 'TEXT_MESSAGE_CHUNK', messageId, delta: `Re ${said.slice(0, 5)}`}));
  if (said === 'login') {
    const content = {a2ui_operations: login};
    response.write(event({type: 'ACTIVITY_SNAPSHOT', messageId: 'form', activityType: 'a2ui-surface', content}));
  }
  if (said !== 'slow') response.end(event({type: 'RUN_FINISHED'}));
}

/** A page with the two lines, from the browser modules under the strict CSP. */
async function start(t, attributes) {
  const agent = script(echo);
  const routes = {
    '/': `<!doctype html><script src="/errors.js"></script><script type="module" src="/dist/browser/chat.js"></script>
      <a2ui-chat src="/agent" protocol="ag-ui" ${attributes}></a2ui-chat>`,
    '/errors.js': `errors = []; addEventListener('a2ui-error', ({detail}) => errors.push(detail))`,
    '/agent': agent,
  };
  const url = await serve(t, routes, {'content-security-policy': STRICT_CSP});
  const page = await open(t, url);
  async function secondTab() {
    const tab = await page.context().newPage();
    await tab.goto(url);
    return tab;
  }
  return {page, agent, secondTab};
}

const lines = (page) =>
  page.locator('a2ui-chat').evaluate(async (chat) => {
    await chat.updateComplete;
    return [...chat.shadowRoot.querySelectorAll('[part~=message]')].map(({textContent}) => textContent);
  });
const stored = (page) => page.evaluate(() => JSON.stringify([{...localStorage}, {...sessionStorage}]));
const codes = (page) => page.evaluate(() => errors.map(({code}) => code));

async function say(page, words) {
  await page.getByRole('textbox', {name: 'Message'}).fill(words);
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText(`Re ${words}`).waitFor();
  if (words !== 'slow') await page.getByRole('button', {name: 'Send'}).waitFor();
}

test('nothing is stored by default', async (t) => {
  const {page} = await start(t, '');
  await say(page, 'one');
  await page.reload();
  assert.deepEqual([await lines(page), await stored(page), page.faults], [[], '[{},{}]', []]);
});

test('a reload keeps the thread and the edits but no obscured value, and clear() deletes all', async (t) => {
  const {page, agent} = await start(t, 'persist="local"');
  await say(page, 'login');
  await page.getByLabel('PIN').fill('zq-secret');
  await page.getByLabel('Name').fill('Ada');
  await page.getByRole('button', {name: 'Go', exact: true}).click();
  await until(async () => (await lines(page)).length === 3);
  assert.match(JSON.stringify(agent.calls[1].body), /zq-secret/);
  await page.reload();
  assert.doesNotMatch(await stored(page), /zq-secret/);
  assert.deepEqual(
    [await page.getByLabel('Name').inputValue(), await page.getByLabel('PIN').inputValue()],
    ['Ada', ''],
  );
  await say(page, 'two');
  assert.deepEqual([agent.calls.length, agent.calls[2].body.threadId], [3, agent.calls[0].body.threadId]);
  await page.locator('a2ui-chat').evaluate((chat) => chat.clear());
  await page.reload();
  assert.deepEqual([await lines(page), await stored(page), await codes(page)], [[], '[{},{}]', []]);
});

test('a reload in the middle of a turn keeps what came, and says that it is not whole', async (t) => {
  const {page} = await start(t, 'persist="session"');
  await say(page, 'slow');
  await page.reload();
  // Some browsers end the request before they tell the page that it is going.
  await page
    .getByRole('log')
    .getByText(/^(Stopped|The answer was cut off)/)
    .waitFor();
  assert.deepEqual(await lines(page), ['slow', 'Re slow']);
});

test('each id has a conversation of its own', async (t) => {
  const {page} = await start(t, 'persist="local" id="a"');
  const switchTo = (id) => page.locator('a2ui-chat').evaluate((chat, id) => void (chat.id = id), id);
  await say(page, 'one');
  await switchTo('b');
  assert.deepEqual(await lines(page), []);
  await say(page, 'two');
  await switchTo('a');
  assert.deepEqual(await lines(page), ['one', 'Re one']);
});

test("two tabs keep each other's turns, also those that run at the same time", async (t) => {
  const {page, agent, secondTab} = await start(t, 'persist="local"');
  const other = await secondTab();
  await say(page, 'one');
  await until(async () => (await lines(other)).length === 2);
  await say(page, 'slow');
  await say(other, 'two');
  await until(async () => (await stored(page)).includes('Re two'));
  agent.calls[1].response.end(event({type: 'RUN_FINISHED'}));
  const all = ['one', 'Re one', 'two', 'Re two', 'slow', 'Re slow'];
  await until(async () => (await lines(other)).length === all.length);
  await page.reload();
  assert.deepEqual([await lines(page), await lines(other)], [all, all]);
  await say(other, 'three');
  assert.deepEqual(
    agent.calls[3].body.messages.map(({content}) => content),
    [...all, 'three'],
  );
});

test('what another tab stores leaves a password, the focus and the nodes as they are', async (t) => {
  const {page, secondTab} = await start(t, 'persist="local"');
  await say(page, 'login');
  await page.getByLabel('Name').fill('Ada');
  await page.getByLabel('PIN').fill('zq');
  const pin = await page.getByLabel('PIN').elementHandle();
  const state = () => pin.evaluate((input) => [input.value, input.getRootNode().activeElement === input]);
  await until(async () => (await stored(page)).includes('Ada'));
  const other = await secondTab();
  await say(other, 'two');
  await until(async () => (await lines(page)).length === 4);
  assert.deepEqual(await state(), ['zq', true]);
  await other.getByLabel('Name').fill('Bob');
  await until(async () => (await page.getByLabel('Name').inputValue()) === 'Bob');
  assert.deepEqual([await state(), await other.getByLabel('PIN').inputValue()], [['zq', true], '']);
  assert.deepEqual([await codes(page), await codes(other), page.faults], [[], [], []]);
});

test('a plain stream that starts over at each load says nothing twice', async (t) => {
  const card = `<a2ui-json>${JSON.stringify(surface([label('root', 'Card')]))}</a2ui-json>`;
  let body = `Welcome **back**.\n${card}\nAsk away.\n`;
  const url = await serve(t, {
    '/': `<!doctype html><script type="module" src="/dist/browser/chat.js"></script>
      <a2ui-chat src="/stream" format="json" persist="local"></a2ui-chat>`,
    '/stream': (request, response) => response.writeHead(200, {'content-type': 'text/plain'}).end(body),
  });
  const page = await open(t, url);
  async function linesAtEnd() {
    await until(() => page.locator('a2ui-chat').evaluate(({status}) => status === 'closed'));
    return (await lines(page)).map((line) => line.trim());
  }
  assert.deepEqual(await linesAtEnd(), ['Welcome back.', 'Ask away.']);
  await page.reload();
  assert.deepEqual(await linesAtEnd(), ['Welcome back.', 'Ask away.']);
  body += 'Ask about the news.\n';
  await page.reload();
  assert.deepEqual(await linesAtEnd(), ['Welcome back.', 'Ask away.', 'Ask about the news.']);
  assert.equal(await page.getByRole('log').getByText('Card').count(), 1);
});

test('a write that did not see ours loses nothing', async (t) => {
  const {page, secondTab} = await start(t, 'persist="local"');
  await say(page, 'one');
  await until(async () => (await stored(page)).includes('Re one'));
  const [[key, before]] = await page.evaluate(() => Object.entries(localStorage));
  await say(page, 'two');
  await until(async () => (await stored(page)).includes('Re two'));
  const theirs = JSON.parse(before);
  theirs.transcript.push({id: 'x', kind: 'message', text: 'theirs'});
  theirs.writes.push('x');
  await (await secondTab()).evaluate(([key, text]) => localStorage.setItem(key, text), [key, JSON.stringify(theirs)]);
  await until(async () => (await lines(page)).includes('theirs'));
  assert.deepEqual(await lines(page), ['one', 'Re one', 'theirs', 'two', 'Re two']);
});

for (const [name, damage] of [
  ['cut short', (text) => text.slice(0, 80)],
  ['of a later version', (text) => text.replace('"version":1', '"version":2')],
  ['with a bad entry', (text) => text.replace('"kind":"prose"', '"kind":7')],
  ['with a bad card', (text) => text.replace('"TextField"', '"Nothing"')],
]) {
  test(`stored data ${name} is reported and left as it is`, async (t) => {
    const {page} = await start(t, 'persist="local"');
    await say(page, 'login');
    await page.reload();
    const [[key, text]] = await page.evaluate(() => Object.entries(localStorage));
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, damage(text)]);
    await page.reload();
    await page.getByText('This conversation is not being saved.').waitFor();
    await say(page, 'two');
    assert.deepEqual([await lines(page), await codes(page)], [['two', 'Re two'], ['STORAGE_FAILED']]);
    await page.reload();
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), damage(text));
  });
}

const fillStore = (page) =>
  page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, 'x'.repeat(size));
      } catch {
        // The next one is smaller.
      }
    }
  });

test('what was stored before the store was full outlasts a change of src', async (t) => {
  const {page} = await start(t, 'persist="local"');
  await say(page, 'one');
  await until(async () => (await stored(page)).includes('Re one'));
  await fillStore(page);
  await say(page, 'two');
  await page.getByText('This conversation is not being saved.').waitFor();
  await page.locator('a2ui-chat').evaluate((chat) => void (chat.src = '/other'));
  await page.reload();
  assert.deepEqual(await lines(page), ['one', 'Re one']);
});

test('a full store is reported, and the conversation goes on', async (t) => {
  const {page} = await start(t, 'persist="local"');
  await fillStore(page);
  await say(page, 'one');
  await page.getByText('This conversation is not being saved.').waitFor();
  await page.evaluate(() => localStorage.clear());
  await say(page, 'two');
  await until(async () => (await stored(page)).includes('Re one'));
  assert.deepEqual(await codes(page), ['STORAGE_FAILED']);
});
