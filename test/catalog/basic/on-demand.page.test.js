// Markdown and the pattern matcher, as a page gets them from dist/browser.
import assert from 'node:assert/strict';
import {readFile} from 'node:fs/promises';
import {test} from 'node:test';
import {button, column, field, surface, text} from '../../support/messages.js';
import {open, serve, STRICT_CSP} from '../../support/pages.js';

const PAGE = '<!doctype html><script type="module" src="/dist/browser/index.js"></script><a2ui-surface></a2ui-surface>';
const SIGNS = {markdown: 'blockquote_open', matcher: 'backreference'};

/** A page whose chunk for one part is held back until `answer` is called, with whether to serve it. */
async function pageWithout(t, part, components, data) {
  const page = await open(t, await serve(t, {'/': PAGE}, {'content-security-policy': STRICT_CSP}));
  const {promise, resolve: answer} = Promise.withResolvers();
  const requested = [];
  await page.route('**/chunks/*.js', async (route) => {
    const isPart = (await readFile(`.${new URL(route.request().url()).pathname}`, 'utf8')).includes(SIGNS[part]);
    if (isPart) requested.push(part);
    await (!isPart || (await promise) ? route.continue() : route.fulfill({status: 404}));
  });
  await page.evaluate(
    (messages) => {
      const element = document.querySelector('a2ui-surface');
      Object.assign(window, {element, errors: [], actions: []});
      element.addEventListener('a2ui-error', ({detail}) => errors.push(`${detail.code}: ${detail.message}`));
      element.addEventListener('a2ui-action', ({detail}) => actions.push(detail.context));
      element.push(messages);
    },
    surface(components, data),
  );
  await page.getByText('Ready').waitFor();
  return {page, answer, requested};
}

const marked = [column('root', ['a', 'b', 'c']), text('a', 'Ready'), text('b', 'A **bold** plan'), text('c', '_Two_')];

test('plain text fetches no Markdown', async (t) => {
  const {page, requested} = await pageWithout(t, 'markdown', [text('root', 'Ready')]);
  await page.evaluate(() => element.updateComplete);
  assert.deepEqual(requested, []);
});

test('markup is never seen raw, and updateComplete waits for it', async (t) => {
  const {page, answer} = await pageWithout(t, 'markdown', marked);
  assert.equal(await page.locator('[part=column]').textContent(), 'Ready');
  const drawn = page.evaluate(
    async () => (await element.updateComplete, element.shadowRoot.querySelector('strong').textContent),
  );
  answer(true);
  assert.equal(await drawn, 'bold');
  assert.deepEqual([await page.evaluate(() => errors), page.faults], [[], []]);
});

test('Markdown that cannot load is one clear error, and no text is lost', async (t) => {
  const {page, answer} = await pageWithout(t, 'markdown', marked);
  answer(false);
  await page.getByText('A **bold** plan').waitFor();
  assert.match((await page.evaluate(() => errors)).join('\n'), /^LOAD_FAILED: .*Markdown could not be loaded.*$/);
  assert.deepEqual(page.faults, []);
});

const pattern = '^\\d{5}$';
const rules = {
  validationRegexp: {validationRegexp: pattern},
  regex: {checks: [{condition: {call: 'regex', args: {value: {path: '/zip'}, pattern}}, message: 'Five digits'}]},
};

for (const [name, rule] of Object.entries(rules)) {
  const form = [
    column('root', ['ready', 'zip', 'send']),
    text('ready', 'Ready'),
    field('zip', 'Zip', '/zip', rule),
    ...button('send', 'Send', {zip: {path: '/zip'}}, {variant: 'primary'}),
  ];
  async function submit(t, zip, loads) {
    const {page, answer} = await pageWithout(t, 'matcher', form, {zip: ''});
    await page.getByLabel('Zip').fill(zip);
    await page.keyboard.press('Enter');
    assert.deepEqual(await page.evaluate(() => actions), []);
    answer(loads);
    return page;
  }

  test(`a submit waits for the matcher of ${name}, which holds a bad value and passes a good one`, async (t) => {
    const bad = await submit(t, 'abc', true);
    await bad.locator('[aria-invalid]').waitFor();
    assert.deepEqual(await bad.evaluate(() => actions), []);
    const good = await submit(t, '12345', true);
    await good.waitForFunction(() => actions.length);
    assert.deepEqual([await good.evaluate(() => actions), good.faults], [[{zip: '12345'}], []]);
  });

  test(`nothing passes ${name} if the matcher cannot load`, async (t) => {
    const page = await submit(t, 'abc', false);
    await page.locator('[aria-invalid]').waitFor();
    assert.deepEqual(await page.evaluate(() => actions), []);
    assert.match(await page.evaluate(() => errors[0]), /^LOAD_FAILED: .*pattern matcher could not be loaded/);
  });
}
