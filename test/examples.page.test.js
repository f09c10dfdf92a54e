import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {examplesIn, officialExamples} from '../demo/gallery/examples.ts';
import {column, create, text, update} from './support/messages.js';
import {officialValidator} from './support/official.js';
import {open, serve, STRICT_CSP} from './support/pages.js';
import {until} from './support/until.js';

// Pictures on other hosts are blocked by the policy, as they should be in a test.
const ownFaults = (page) => page.faults.filter((fault) => !/Loading (the image|media)|img-src|media-src/.test(fault));
const pageWith = (attributes) =>
  `<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface ${attributes}></a2ui-surface>`;
const letters = (string) => String(string).replace(/[^\p{L}\p{N}]/gu, '');

/** The literal and bound strings of an example's Texts, worked out without the library. */
function expectedTexts(messages, data) {
  const components = new Map();
  for (const message of messages) {
    for (const component of Object.values(message).find((body) => body.components)?.components ?? [])
      components.set(component.id, component);
  }
  const at = (path, item) =>
    path
      .split('/')
      .filter(Boolean)
      .reduce((value, key) => value?.[key], path[0] === '/' ? data : item);
  const visit = (id, item) => {
    const component = components.get(id);
    const [type, body] =
      typeof component.component === 'string'
        ? [component.component, component]
        : Object.entries(component.component)[0];
    const {children, child, trigger, entryPointChild, tabs} = body;
    const shown = type === 'Text' ? body.text : body.label;
    const path = shown?.path ?? shown?.['@path'];
    const own = path ? at(path, item) : (shown?.literalString ?? shown);
    const ids = [
      child,
      trigger,
      entryPointChild,
      tabs?.[0].child,
      children?.explicitList ?? (Array.isArray(children) ? children : []),
    ]
      .flat()
      .filter(Boolean);
    const rows = children?.componentId
      ? (at(children.path, item) ?? []).flatMap((row) => visit(children.componentId, row))
      : [];
    return [
      ...(own === undefined || typeof own === 'object' ? [] : [own]),
      ...ids.flatMap((inner) => visit(inner, item)),
      ...rows,
    ];
  };
  return visit('root', data);
}

test('the official examples show their text under a strict policy, and what their buttons send is valid', async (t) => {
  const origin = await serve(t, {'/': pageWith('')}, {'content-security-policy': STRICT_CSP});
  const page = await open(t, origin);
  const validators = {
    'v0.8': officialValidator('0.8', 'client_to_server'),
    'v0.9': officialValidator('0.9', 'client_to_server'),
    '1.0': officialValidator('1.0', 'renderer_to_agent'),
  };
  // Those of v0.8 are in no package.
  const oldFolder = process.env.A2UI_V08_EXAMPLES;
  const examples = [...(oldFolder ? examplesIn(oldFolder, 'v0.8') : []), ...officialExamples()];
  assert.ok(examples.length >= 86);
  t.diagnostic(`${examples.length} examples`);
  let actions = 0;
  for (const {version, name: file, messages} of examples) {
    const [name, isValid] = [`${version} ${file}`, validators[version]];
    const result = await page.evaluate(async (messages) => {
      const element = document.body.appendChild(document.createElement('a2ui-surface'));
      const [errors, sent] = [[], []];
      element.addEventListener('a2ui-error', ({detail}) => errors.push(detail));
      element.action = '/action';
      element.fetch = async (_, {body}) => (sent.push(JSON.parse(body)), new Response(null, {status: 204}));
      element.push(messages);
      element.end();
      await element.updateComplete;
      const shown = element.shadowRoot.textContent;
      const data = element.getData(Object.values(messages.at(-1)).find((body) => body.surfaceId).surfaceId);
      const drawing = [...errors];
      window.open = () => {};
      element.shadowRoot.querySelectorAll('button').forEach((button) => button.click());
      await new Promise((resolve) => setTimeout(resolve));
      element.remove();
      return {shown, data, sent, errors: drawing};
    }, messages);
    assert.deepEqual(result.errors, [], name);
    assert.doesNotMatch(result.shown, /undefined|\[object|NaN|\$\{/, name);
    assert.ok(letters(result.shown), name);
    for (const expected of expectedTexts(messages, result.data)) {
      // A Markdown link shows its text and not its address.
      for (const line of String(expected)
        .replace(/\]\(.*?\)/g, '')
        .split('\n')) {
        assert.ok(letters(result.shown).includes(letters(line.replace(/^\d+\. /, ''))), `${name}: ${line}`);
      }
    }
    for (const message of result.sent)
      assert.ok(isValid(message), `${name}: ${JSON.stringify([message, isValid.errors])}`);
    actions += result.sent.length;
  }
  assert.ok(actions > 20);
  assert.deepEqual(ownFaults(page), []);
});

/** A page that reads `stream`, and the bodies that it posts. */
async function agent(t, stream, attributes = '') {
  const posts = [];
  const routes = {
    '/': pageWith(`src="/stream" action="/action" ${attributes}`),
    '/stream': (_, response) => response.writeHead(200, {'content-type': 'application/jsonl'}).end(stream),
    '/action': async (request, response) => {
      posts.push(await new Response(request).json());
      response.writeHead(204).end();
    },
  };
  const page = await open(t, await serve(t, routes, {'content-security-policy': STRICT_CSP}));
  const posted = async (count) => {
    await until(() => posts.length >= count);
    return posts;
  };
  return {page, posted};
}

test('a hand-written v0.8 booking renders and posts its userAction', {timeout: 60_000}, async (t) => {
  const {page, posted} = await agent(
    t,
    readFileSync('test/cases/booking.jsonl'),
    'catalog-id="https://example.com/a2ui/v0.8/house_catalog.json"',
  );
  await page.getByRole('heading', {name: '今晚订位'}).waitFor();
  await page.getByLabel('姓名').fill('林');
  assert.equal(await page.getByLabel('到店时间').inputValue(), '2027-02-06T18:30');
  await page.getByRole('button', {name: '提交'}).click();
  const [{userAction, ...rest}] = await posted(1);
  assert.deepEqual(
    [userAction.name, userAction.sourceComponentId, userAction.context, rest],
    ['book_table', 'book', {}, {}],
  );
  assert.deepEqual(page.faults, []);
});

for (const [edition, version, schema] of [
  ['0.9', 'v0.9', 'client_to_server'],
  ['1.0', '1.0', 'renderer_to_agent'],
]) {
  test(`errors go to the agent in the form that ${version} asks for`, {timeout: 60_000}, async (t) => {
    const messages = [
      create({}, version),
      update([column('root', ['a', 'root', 'late']), text('a', 5)], version),
      {version},
    ];
    const {posted} = await agent(t, `${messages.map((message) => JSON.stringify(message)).join('\n')}\n{"cut`);
    const posts = await posted(5);
    const isValid = officialValidator(edition, schema);
    for (const post of posts) assert.ok(isValid(post), JSON.stringify(post));
    assert.deepEqual(posts.map(({error}) => error.code).sort(), [
      'CYCLIC_REFERENCE',
      'INTEGRITY_ERROR',
      'INVALID_JSON',
      'VALIDATION_FAILED',
      'VALIDATION_FAILED',
    ]);
    assert.ok(posts.some(({error}) => error.path === '/components/1/text'));
  });
}
