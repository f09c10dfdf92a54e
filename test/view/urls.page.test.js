import assert from 'node:assert/strict';
import {test} from 'node:test';
import {button, column, create, field, surface, text, update, write} from '../support/messages.js';
import {open, serve} from '../support/pages.js';

const format = (value) => ({call: 'formatString', args: {value}});
const image = (id, url) => ({id, component: 'Image', url});

/** A page, a second origin, and the requests that each of them gets for `/x`. */
async function setUp(t, attributes = () => '') {
  const seen = {own: [], other: []};
  const record = (list) => (request, response) => {
    list.push([request.url, request.headers.referer].join(' ').trim());
    response.end();
  };
  const other = await serve(t, {'/x': record(seen.other)});
  const html = `<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface id="element" ${attributes(new URL(other).host)}></a2ui-surface>
    <script>errors = []; addEventListener('a2ui-error', ({detail}) => errors.push(detail))</script>`;
  const page = await open(t, await serve(t, {'/': html, '/x': record(seen.own)}));
  /** Pushes, and waits until every picture has loaded or failed. */
  const push = (input = []) =>
    page.evaluate(async (input) => {
      element.push(input);
      await element.updateComplete;
      await Promise.allSettled([...element.shadowRoot.querySelectorAll('img[src]')].map((img) => img.decode()));
      return errors.splice(0);
    }, input);
  return {page, other, seen, push};
}

test('media loads from web and relative URLs only, with no referrer, and Markdown images never', async (t) => {
  const {other, seen, push} = await setUp(t, () => 'media-hosts="*"');
  const refused = [
    'javascript:alert(1)',
    ' JaVa\tScript:alert(1)',
    'data:text/html,x',
    'data:image/svg+xml,<svg/>',
    'file:///x',
    'blob:x',
    other.slice(5) + '/x?bare',
    `\\\\${other.slice(7)}/x?slash`,
    `http://a:b@${other.slice(7)}/x?login`,
  ];
  const components = [`${other}/x?ok`, 'x?relative', 'data:image/png;base64,AA', ...refused].map((url, index) =>
    image(`i${index}`, url),
  );
  const errors = await push(
    surface([
      column('root', [...components.map(({id}) => id), 'md']),
      ...components,
      text('md', `![alt](${other}/x?markdown)`),
    ]),
  );
  assert.deepEqual(seen, {own: ['/x?relative'], other: ['/x?ok']});
  assert.deepEqual(
    errors.map(({code, path}) => [code, path]),
    refused.map((_, index) => ['URL_BLOCKED', `/components/${index + 4}`]),
  );
});

test('media-hosts holds for pictures and for the theme icon', async (t) => {
  const {other, seen, push} = await setUp(t, () => 'media-hosts="cdn.example *.example.com"');
  const errors = await push([
    create({theme: {iconUrl: `${other}/x?icon`}}),
    update([column('root', ['a', 'b']), image('a', `${other}/x`), image('b', '/x')]),
  ]);
  assert.deepEqual([seen, errors.length], [{own: ['/x'], other: []}, 2]);
});

test('third-party media waits for the visitor, whose press loads only what is drawn then', async (t) => {
  const {page, other, seen, push} = await setUp(t);
  const {host} = new URL(other);
  const hints = [];
  page.on('console', (line) => hints.push(line.text()));
  const errors = await push([
    create({theme: {iconUrl: `${other}/x?icon`, agentDisplayName: 'Shop'}}),
    update([
      column('root', ['a', 'b', 'own']),
      image('a', `${other}/x?a`),
      image('b', `${other}/x?b`),
      image('own', '/x'),
    ]),
  ]);
  assert.deepEqual([seen, errors], [{own: ['/x'], other: []}, []]);
  assert.equal(hints.filter((line) => line.includes(`media-hosts="${host}"`)).length, 1);

  const consent = page.getByRole('button', {name: `Show pictures from ${host}`, exact: true});
  await consent.press('Enter');
  await push();
  assert.deepEqual([seen.other.toSorted(), await consent.count()], [['/x?a', '/x?b', '/x?icon'], 0]);
  assert.ok(await page.evaluate(() => element.shadowRoot.activeElement));

  await push(update([image('b', `${other}/x?later`)]));
  assert.deepEqual([seen.other.length, await consent.count()], [3, 1]);
  await push(update([column('root', ['a'])]));
  assert.equal(await consent.count(), 0);
});

test("media from the agent's own origin loads at once, unless it is made from typed text", async (t) => {
  const {page, other, seen, push} = await setUp(t, (host) => `action="http://${host}/act"`);
  const typed = image('b', format(`${other}/x?b\${/q}`));
  await push(surface([column('root', ['q', 'a', 'b']), field('q', 'Query', '/q'), image('a', `${other}/x?a`), typed]));
  await page.getByLabel('Query').fill('private');
  await push();
  assert.deepEqual(seen.other.toSorted(), ['/x?a', '/x?b']);
});

const leaky = (other, variant) =>
  surface(
    [
      column('root', ['input', 'own', 'direct', 'whole', 'choice', 'links', 'open']),
      field('input', 'Input', '/form/value', {variant}),
      image('own', format('/x?${/form/value}')),
      image('direct', format(`${other}/x?\${/form/value}`)),
      image('whole', format(`${other}/x?\${/form}`)),
      image('choice', {
        call: 'pluralize',
        args: {value: {path: '/form/value'}, one: `${other}/x?one`, other: `${other}/x`},
      }),
      text('links', format(`[typed](${other}/x?\${/form/value}) [fixed](${other}/x?fixed)`)),
      {
        ...button('open', 'Open')[0],
        action: {functionCall: {call: 'openUrl', args: {url: format(`${other}/x?\${/form/value}`)}}},
      },
      text('open_label', 'Open'),
    ],
    {form: {value: ''}},
    'v1.0',
  );

test('what the visitor typed goes to no third party, even with media-hosts="*" or after a restore', async (t) => {
  const {page, other, seen, push} = await setUp(t, () => 'media-hosts="*"');
  await push(leaky(other, 'shortText'));
  seen.other.length = 0;
  await page.getByLabel('Input').fill('1');
  await page.getByRole('button', {name: 'Open'}).click();
  const errors = await push(update([column('root', ['own', 'direct', 'links'])], 'v1.0'));
  assert.deepEqual(await page.getByRole('link').allTextContents(), ['fixed']);
  assert.deepEqual([errors.length, page.context().pages().length, seen.own.at(-1)], [5, 1, '/x?1']);
  assert.doesNotMatch(JSON.stringify(errors), /x\?1/);

  const stored = await page.evaluate(() => element.snapshot());
  await page.reload();
  assert.equal((await push(stored)).length, 2);
  assert.deepEqual(seen.other, []);
});

test('a host in media-hosts may get what was typed', async (t) => {
  const {page, other, seen, push} = await setUp(t, (host) => `media-hosts="${host}"`);
  await push(leaky(other, 'shortText'));
  await page.getByLabel('Input').fill('1');
  assert.deepEqual(await push(), []);
  assert.ok(seen.other.includes('/x?1'));
});

test('the value of an obscured field goes in no URL, even once the agent unmasks the field', async (t) => {
  const {page, other, seen, push} = await setUp(t, (host) => `media-hosts="${host}"`);
  await push(leaky(other, 'obscured'));
  await page.getByLabel('Input').fill('hunter2');
  await push([update([field('input', 'Input', '/form/value')], 'v1.0'), write('/form', {value: ''}, 'v1.0')]);
  await page.getByRole('button', {name: 'Open'}).click();
  assert.equal(await page.getByLabel('Input').inputValue(), '');
  const links = await page.getByRole('link').evaluateAll((all) => all.map(({href}) => href));
  assert.doesNotMatch(JSON.stringify([seen, links]), /hunter2/);
});

test('openUrl opens a new tab from a click, and never from a binding', async (t) => {
  const {page, other, seen, push} = await setUp(t);
  const openUrl = {call: 'openUrl', args: {url: `${other}/x`}};
  const components = [
    column('root', ['go', 'a', 'b']),
    ...button('go', 'Go', {}, {action: {functionCall: openUrl}}),
    text('a', openUrl),
    text('b', format(`\${openUrl(url: '${other}/x')}`)),
  ];
  const errors = await push(surface(components));
  assert.deepEqual(
    errors.map(({message}) => /gesture/.test(message)),
    [true, true],
  );
  const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByRole('button').click()]);
  await tab.waitForLoadState();
  assert.deepEqual([seen.other, await tab.evaluate(() => window.opener)], [['/x'], null]);
});
