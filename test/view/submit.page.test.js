// Presses against a real server.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {test} from 'node:test';
import {WebSocketServer} from 'ws';
import {button, column, field, jsonl, surface, text, update, write} from '../support/messages.js';
import {open, serve, STRICT_CSP} from '../support/pages.js';
import {until} from '../support/until.js';

const book = button('book', 'Book', {name: {path: '/name'}}, {variant: 'primary'});
const form = [column('root', ['name', 'book']), field('name', 'Name', '/name'), ...book];
const JSONL = {'content-type': 'application/jsonl'};

async function setUp(t, answer, components = form, data = {name: ''}) {
  const requests = [];
  const html = `<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface id="element" action="/act"></a2ui-surface>`;
  const act = async (request, response) => {
    await once(request.resume(), 'end');
    requests.push(response);
    answer(response);
  };
  const page = await open(t, await serve(t, {'/': html, '/act': act}), {viewport: {width: 320, height: 640}});
  await page.evaluate((messages) => element.push(messages), surface(components, data));
  return {page, requests, button: page.getByRole('button', {name: 'Book'})};
}

const idle = (page) => page.locator('button[aria-busy=true]').waitFor({state: 'detached'});

const focused = (page) =>
  page.evaluate(() => {
    const node = element.shadowRoot.activeElement;
    const {top, bottom} = node.getBoundingClientRect();
    return {words: node.labels?.[0].textContent ?? node.textContent, onScreen: top >= 0 && bottom <= innerHeight};
  });

test('a double click sends once, though the first was answered at once', async (t) => {
  const {page, requests, button} = await setUp(t, (response) => response.writeHead(204).end());
  await button.click();
  await idle(page);
  await page.mouse.down();
  await page.mouse.up();
  await idle(page);
  assert.equal(requests.length, 1);
});

for (const [what, connect] of Object.entries({
  'a port': async (t, page, heard) => {
    await page.exposeFunction('hear', (message) => heard.push(message));
    await page.evaluate(() => {
      const {port1, port2} = new MessageChannel();
      port2.onmessage = ({data}) => window.hear(data);
      element.source = port1;
    });
  },
  'a socket': async (t, page, heard) => {
    const server = new WebSocketServer({host: '127.0.0.1', port: 0});
    t.after(() => server.close());
    server.on('connection', (socket) => socket.on('message', (data) => heard.push(JSON.parse(data))));
    await once(server, 'listening');
    await page.evaluate(
      (port) => void (element.source = new WebSocket(`ws://127.0.0.1:${port}`)),
      server.address().port,
    );
  },
})) {
  test(`a double click or a double Enter sends once over ${what}`, async (t) => {
    const heard = [];
    const html = `<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface id="element"></a2ui-surface>`;
    const page = await open(t, await serve(t, {'/': html}));
    await connect(t, page, heard);
    const components = [column('root', ['name', 'book', 'end']), ...form.slice(1), ...button('end', 'End')];
    await page.evaluate((messages) => element.push(messages), surface(components, {name: 'Ada'}));
    await page.getByRole('button', {name: 'Book'}).dblclick();
    await idle(page);
    await page.getByLabel('Name').fill('Bo');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await page.getByRole('button', {name: 'End'}).click();
    await until(() => heard.at(-1)?.action.name === 'end');
    assert.deepEqual(
      heard.map(({action}) => action.context.name),
      ['Ada', 'Bo', undefined],
    );
  });
}

test('from the modules, the line that offers pictures comes on demand, or else an error', async (t) => {
  const html = `<!doctype html><script type="module" src="/dist/browser/index.js"></script><a2ui-surface id="element"></a2ui-surface>`;
  const origin = await serve(t, {'/': html}, {'content-security-policy': STRICT_CSP});
  const draw = async (messages) => {
    const errors = [];
    element.addEventListener('a2ui-error', ({detail}) => errors.push(detail.code));
    element.push(messages);
    await element.updateComplete;
    return [element.shadowRoot.querySelector('[part=consent]')?.textContent, errors];
  };
  const picture = surface([{id: 'root', component: 'Image', url: 'https://pictures.example/a.png'}]);
  const [page, broken] = [await open(t, origin), await open(t, origin)];
  await broken.route('**/consent-line-*', (route) => route.fulfill({status: 404}));
  assert.deepEqual(await page.evaluate(draw, picture), ['Show pictures from pictures.example', []]);
  assert.deepEqual(await broken.evaluate(draw, picture), [undefined, ['LOAD_FAILED']]);
  assert.deepEqual(page.faults, []);
});

test('a button is busy until its reply has ended, and says so if that is cut off', async (t) => {
  const {page, requests, button} = await setUp(t, (response) =>
    response.writeHead(200, JSONL).write(jsonl([update([column('root', ['book', 'wait']), text('wait', 'Looking…')])])),
  );
  await button.click();
  await page.getByText('Looking…').waitFor();
  assert.equal(await button.getAttribute('aria-busy'), 'true');
  requests[0].destroy();
  await page.locator('[part~=button]').getByText('The answer was cut off.').waitFor();
  await idle(page);
});

for (const [what, answer, words] of [
  ['a 500', (response) => response.writeHead(500).end(), 'That was not accepted.'],
  [
    'a login page',
    (response) => response.writeHead(200, {'content-type': 'text/html'}).end('<!doctype html><title>Sign in</title>'),
    'That was not accepted.',
  ],
  ['no connection', (response) => response.destroy(), 'That could not be sent.'],
]) {
  test(`after ${what} the button says so, nothing is handed over, and it can be pressed again at once`, async (t) => {
    const {page, requests, button} = await setUp(t, answer);
    await page.getByLabel('Name').fill('Ada');
    await button.click();
    await page.locator('[part~=button]').getByText(words).waitFor();
    await page.evaluate((message) => element.push(message), write('/name', ''));
    assert.equal(await page.getByLabel('Name').inputValue(), 'Ada');
    const before = requests.length;
    await button.click();
    await idle(page);
    assert.ok(requests.length > before);
  });
}

const fillers = Array.from({length: 14}, (_, index) => field(`f${index}`, `Field ${index}`, `/f${index}`));
const name = field('name', 'Name', '/name', {checks: [{condition: {path: '/ok'}, message: 'No table for you'}]});
const long = [column('root', ['name', ...fillers.map(({id}) => id), 'book']), name, ...fillers, ...book];

async function bookByKeyboard(t, messages) {
  const answer = (response) => response.writeHead(200, JSONL).end(jsonl(messages));
  const {page, button} = await setUp(t, answer, long, {name: 'Ada', ok: true});
  await page.evaluate(() => (document.body.style.paddingBottom = '2000px'));
  await button.focus();
  await page.keyboard.press('Enter');
  return page;
}

test('on a small screen, the focus follows to the confirmation that replaces the form', async (t) => {
  const page = await bookByKeyboard(t, [update([column('root', ['done']), text('done', 'Booked for Ada')])]);
  await page.getByText('Booked for Ada').waitFor();
  assert.deepEqual(await focused(page), {words: 'Booked for Ada', onScreen: true});
});

test('on a small screen, the focus follows to the field that the server refuses', async (t) => {
  const page = await bookByKeyboard(t, [write('/ok', false)]);
  await page.getByText('No table for you').waitFor();
  assert.deepEqual(await focused(page), {words: 'Name', onScreen: true});
});

test('on a small screen, an answer above the form is brought into view', async (t) => {
  const [root] = long;
  const page = await bookByKeyboard(t, [update([column('root', ['no', ...root.children]), text('no', 'We are full')])]);
  const {y} = await page.getByText('We are full').boundingBox();
  assert.ok(y >= 0 && y < 640, `at ${y}`);
});
