import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {reference} from '../../../.config/reference.ts';
import {startDemo} from '../../support/demo.js';
import {until} from '../../support/until.js';
import {modelOf, promptOf, route, says} from '../../transport/ai-sdk.js';
import {create, update} from '../../support/messages.js';
import {open, serve, STRICT_CSP} from '../../support/pages.js';

test('importing the extras in Node defines their catalog', async () => {
  const {extrasCatalog} = await import('../../../dist/esm/extras.js');
  const {Session} = await import('../../../dist/esm/core.js');
  const {id} = await extrasCatalog;
  const [inline] = new Session().capabilities().a2uiClientCapabilities['v0.9'].inlineCatalogs;
  assert.deepEqual([inline.catalogId, Object.keys(inline.components).length], [id, 18 + 16]);
});

test('docs/reference.md is what `node .config/reference.ts` writes', () => {
  assert.equal(readFileSync('docs/reference.md', 'utf8'), reference());
});

/** A page with the modules for browsers. `show` draws one component, and gives the codes of the errors so far. */
async function modulePage(t) {
  const html = '<script type="module" src="/dist/browser/extras.js"></script><a2ui-surface></a2ui-surface>';
  const page = await open(t, await serve(t, {'/': html}, {'content-security-policy': STRICT_CSP}));
  const surface = page.locator('a2ui-surface');
  await surface.evaluate(
    (element, message) => {
      window.codes = [];
      element.addEventListener('a2ui-error', ({detail}) => codes.push(detail.code));
      element.push([message]);
    },
    create({catalogId: 'a2ui-surface/extras'}),
  );
  const show = (component) =>
    surface.evaluate(
      async (element, message) => {
        element.push([message]);
        await element.updateComplete;
        return codes;
      },
      update([{id: 'root', component, rows: [{month: 'Jan', sold: 30}]}]),
    );
  return {page, show};
}

test('Chart.js loads with the first chart, under the strict CSP', async (t) => {
  const {page, show} = await modulePage(t);
  const hasChartJs = async () => {
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({name}) => name));
    const scripts = urls.filter((url) => url.endsWith('.js'));
    return scripts.some((url) => readFileSync(`.${new URL(url).pathname}`, 'utf8').includes('$chartjs'));
  };
  assert.deepEqual([await show('Table'), await hasChartJs()], [[], false]);
  assert.deepEqual([await show('Chart'), await hasChartJs()], [[], true]);
  await page.locator('canvas[width]').waitFor();
  assert.deepEqual(page.faults, []);
});

test('a chart shows its figures as a table if Chart.js cannot be loaded', async (t) => {
  const {page, show} = await modulePage(t);
  await page.route('**/plot-*.js', (route) => route.fulfill({status: 404}));
  assert.deepEqual(await show('Chart'), ['LOAD_FAILED']);
  await page.getByRole('cell', {name: '30'}).waitFor();
  assert.deepEqual(page.faults, []);
});

test("the demo shows the extras and the page's own element under the strict CSP", async (t) => {
  const page = await open(t, `${await startDemo(t)}/catalog/`);
  await page.getByRole('button', {name: 'Date'}).click();
  await page.getByRole('button', {name: /^#/}).first().click();
  await page.getByText(/The agent heard: open order #199\d\d/).waitFor();
  await page.getByRole('button', {name: '4 of 5'}).click();
  await page.getByText('The agent heard: 4 of 5.').waitFor();
  await page.getByRole('img', {name: /^Revenue by month/}).hover();
  assert.equal(await page.locator('canvas[width]').count(), 2);
  assert.deepEqual(page.faults, []);
});

/** A page with the classic scripts, on which a model behind a stock AI SDK route has drawn these inputs and Send. */
async function modelsForm(t, inputs) {
  const form = `surface("form", "a2ui-surface/extras")
    root = Column([${inputs}, Button(Text("Send"), "primary", Event("send", {v: $/v}))])`;
  const model = modelOf(says(`<a2ui>\n${form}\n</a2ui>`), says('Thanks.'), says('Goodbye.'));
  const scripts = ['surface', 'extras', 'express'].map((name) => `<script src="/dist/a2ui-${name}.js"></script>`);
  const html = `${scripts.join('')}<a2ui-surface protocol="ai-sdk" src="/chat" format="express"></a2ui-surface>`;
  const page = await open(t, await serve(t, {'/': html, '/chat': route(model)}));
  const say = (text) => page.locator('a2ui-surface').evaluate((element, words) => element.send(words), text);
  await say('A form, please');
  return {page, model, say};
}

test('a file of 2 MB reaches a model as an attachment, and never as text', async (t) => {
  const {page, model, say} = await modelsForm(t, 'FileUpload("Receipt", $/v)');
  const buffer = Buffer.alloc(2 * 2 ** 20, 7);
  await page.getByLabel('Receipt').setInputFiles({name: 'taxi.png', mimeType: 'image/png', buffer});
  await page.getByRole('button', {name: 'Send'}).click();
  await until(() => model.doStreamCalls.length === 2);
  const {text: texts, file: files} = Object.groupBy(model.doStreamCalls[1].prompt.at(-1).content, ({type}) => type);
  assert.match(texts[0].text, /"v":\[{"name":"taxi.png","type":"image\/png","size":2097152}\]/);
  assert.deepEqual(
    files.map(({mediaType, filename}) => [mediaType, filename]),
    [['image/png', 'taxi.png']],
  );
  assert.ok(JSON.stringify(files).includes(buffer.toString('base64')));
  assert.equal(await say('That is all'), true);
  const parts = model.doStreamCalls[2].prompt.flatMap(({content}) => content);
  assert.ok(parts.every(({text = ''}) => text.length < 1000));
});

test('text that is no number gives no total, and costs no turn of a model', async (t) => {
  const {page, model, say} = await modelsForm(t, 'TextField("N", $/v, variant="number"), Stat("Total", add($/v, 1))');
  await page.getByLabel('N', {exact: true}).fill('abc');
  await page.getByText('–').waitFor();
  await page.getByRole('button', {name: 'Send'}).click();
  await say('Help');
  assert.deepEqual([model.doStreamCalls.length, promptOf(model).at(-1).includes('Help')], [2, true]);
});
