// The gallery's business screens, worked as a visitor would, with no agent behind them.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {describe, test} from 'node:test';
import {businessScreens} from '../../../demo/gallery/screens.ts';
import {startDemo} from '../../support/demo.js';
import {open} from '../../support/pages.js';

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const png = (name, size) => ({name, mimeType: 'image/png', buffer: Buffer.alloc(size, 1)});
const textsOf = async (locator) => (await locator.allTextContents()).map((text) => text.trim());

const agentWrites = (surface, id, line) =>
  surface.evaluate((element, text) => element.push(text), `<a2ui>\nsurface("${id}", update=true)\n${line}\n</a2ui>`);

async function openGallery(t, origin, query, options) {
  const page = await open(t, `${origin}/gallery/?set=business&${query}`, options);
  page.setDefaultTimeout(15_000);
  await page.locator('#wizard').getByRole('button', {name: 'Next'}).waitFor();
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['a2ui-action', 'a2ui-error']) addEventListener(type, ({detail}) => heard.push(detail));
  });
  return page;
}

/** One screen of the gallery. `sent` takes the contexts of the actions so far, and any errors. */
function screenOn(page, name) {
  const root = page.locator(`#${name} a2ui-surface`);
  return {
    root,
    field: (label) => root.getByLabel(label, {exact: true}),
    press: (label) => root.getByRole('button', {name: label, exact: true}).first().click(),
    shows: (text) => root.getByText(text, {exact: true}).first().waitFor(),
    async choose(label, option) {
      await root.getByRole('combobox', {name: label}).click();
      await root.getByRole('option', {name: option, exact: true}).click();
    },
    sent: () => page.evaluate(() => heard.splice(0).map((detail) => detail.context ?? detail)),
  };
}

const visits = {
  async 'expense-claim'({root, field, press, shows, choose, sent}, page) {
    await choose('Category', 'Other');
    await field('Amount in USD').fill('42.50');
    await field('Date').fill('2027-03-01');
    await field('Receipt').setInputFiles(png('huge.png', 1_000_001));
    await shows('huge.png is too large. The limit is 1 MB.');
    await field('Receipt').setInputFiles(png('taxi.png', 500_000));
    await root.getByRole('button', {name: 'Remove taxi.png'}).waitFor();
    await press('Submit claim');
    await shows('Say what it was for.');
    await choose('Category', 'Travel');
    assert.equal(await field('What was it for?').count(), 0);
    await press('Submit claim');
    const [{claim}, ...more] = await sent();
    const [{url, ...receipt}] = claim.receipt;
    assert.deepEqual([claim.category, claim.amount, more], ['Travel', '42.50', []]);
    assert.deepEqual(receipt, {name: 'taxi.png', type: 'image/png', size: 500_000});
    assert.deepEqual(await (await page.request.get(url)).body(), png('', 500_000).buffer);
  },

  async wizard({field, press, shows, choose, sent}) {
    await field('Workspace name').fill('North *star*');
    await press('Next');
    await shows('Enter an email address.');
    await field('Billing email').fill('pay@example.com');
    await field('Billing email').press('Enter');
    await choose('Region', 'Americas');
    await field('Seats').fill('7');
    await field('Daily backups').uncheck();
    await press('Next');
    for (const text of ['North *star*', 'Americas', 'Off', '$87.50']) await shows(text);
    await press('Create workspace');
    const workspace = {name: 'North *star*', email: 'pay@example.com', region: 'Americas', seats: 7, backups: false};
    assert.deepEqual(await sent(), [{workspace}]);
  },

  async diff({root, field, press, shows, sent}, page) {
    await press('Copy');
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^--- a\/billing.*receipt.id;\n }$/s);
    await root.getByRole('button', {name: 'Reject'}).press('Enter');
    await shows('Add a comment that says why.');
    await field('Comment').fill('Too many attempts');
    await press('Reject');
    assert.deepEqual(await sent(), [{comment: 'Too many attempts'}]);
  },

  async countries({root, shows, sent}, page) {
    await root.getByRole('combobox').click();
    assert.equal(await root.getByRole('option').count(), 200);
    await page.keyboard.type('cote');
    await page.keyboard.press('Enter');
    await shows('Import duties may apply');
    await page.keyboard.press('Enter');
    assert.deepEqual(await sent(), [{country: 'CI'}]);
  },

  async dashboard({root, shows, choose, sent}) {
    await shows('$384,000');
    await choose('Region', 'Asia Pacific');
    await root.getByRole('img', {name: 'Problem'}).waitFor();
    assert.deepEqual(await textsOf(root.locator('[part=stat-value]')), ['$97,200', '-$4,700', '1,240', '$78.39']);
    assert.deepEqual(await textsOf(root.locator('[part=table-row] > :first-child')), ['Osaka', 'Sydney']);
    await root.getByText('Data', {exact: true}).click();
    await shows('$58,800');
    assert.deepEqual([await root.locator('[part=chart-data] [part=table-row]').count(), await sent()], [2, []]);
  },

  async invoice({field, press, shows, sent}) {
    await shows('$959.97');
    await press('Add a line');
    await field('Item').nth(2).fill('Stamps');
    await field('Quantity').nth(2).fill('3');
    await field('Price').nth(2).fill('0.1');
    await shows('$0.30');
    await press('Remove');
    await shows('$60.27');
    await press('Send invoice');
    const lines = [
      {item: 'Hosting', qty: '3', price: '19.99'},
      {item: 'Stamps', qty: '3', price: '0.1'},
    ];
    assert.deepEqual(await sent(), [{lines, total: 60.27}]);
  },

  async 'order-timeline'({root, press, sent}) {
    assert.match(await root.locator('[aria-current]').innerText(), /^Out for delivery\s+Mar 5, 2027, 8:05\sAM/);
    assert.equal(await root.getByRole('img', {name: 'Done'}).count(), 2);
    await press('Change the delivery');
    assert.deepEqual(await sent(), [{order: '58213'}]);
  },

  async 'date-range'({field, press, shows, sent}) {
    await field('First day').fill('2027-07-10');
    await field('Last day').fill('2027-07-09');
    await press('Send request');
    await shows('The last day cannot be before the first.');
    await field('Last day').fill('2027-07-10');
    await press('Send request');
    assert.deepEqual(await sent(), [{leave: {from: '2027-07-10', to: '2027-07-10'}}]);
  },

  async 'price-plans'({root, field, press, shows, sent}) {
    const boxes = await Promise.all((await root.getByRole('button').all()).map((button) => button.boundingBox()));
    assert.deepEqual([boxes.length, new Set(boxes.map(({y}) => Math.round(y))).size], [3, 1]);
    await shows('Most popular');
    await field('Pay yearly').check();
    await shows('$290');
    await press('Choose Team');
    assert.deepEqual(await sent(), [{plan: 'team', yearly: true}]);
  },

  async survey({root, field, press, shows, choose, sent}, page) {
    await press('Send answers');
    await shows('Give an overall rating.');
    await root.getByRole('radiogroup', {name: 'Overall'}).getByRole('radio', {name: '2 of 5'}).check();
    await field('What went wrong?').fill('Late');
    await choose('What did you like?', 'Price');
    await page.keyboard.press('Escape');
    await press('Send answers');
    const answers = {overall: 2, speed: null, liked: ['Price'], problem: 'Late', contact: false};
    assert.deepEqual(await sent(), [{answers}]);
  },

  async status({root, shows}) {
    assert.match(await root.getByRole('alert').ariaSnapshot(), /img "Problem".*There is an outage/s);
    assert.equal(await root.getByRole('listitem').getByRole('img', {name: 'Success'}).count(), 2);
    await agentWrites(root, 'status', '$/services/0/status = "Operational"');
    await shows('No outages');
  },
};

describe('the business screens', () => {
  for (const version of ['1.0', 'v0.9']) {
    test(`work in ${version}`, async (t) => {
      const permissions = ['clipboard-read', 'clipboard-write'];
      const page = await openGallery(t, await startDemo(t), `width=900&version=${version}`, {permissions});
      assert.deepEqual((await textsOf(page.locator('output'))).filter(Boolean), []);
      for (const {name} of businessScreens()) await t.test(name, () => visits[name](screenOn(page, name), page));
      assert.deepEqual(page.faults, []);
    });
  }

  test('pass axe and fit at 320 px, in light and dark and from right to left', async (t) => {
    const origin = await startDemo(t);
    for (const query of ['theme=light', 'theme=dark', 'direction=rtl']) {
      const page = await openGallery(t, origin, `width=320&${query}`);
      await page.evaluate(AXE);
      const faults = await page.evaluate(async () => {
        // The agent picks heading levels, so their order is not judged.
        const {violations} = await axe.run('a2ui-surface', {
          rules: {'heading-order': {enabled: false}},
          preload: false,
        });
        const wide = [...document.querySelectorAll('a2ui-surface')].filter(({scrollWidth}) => scrollWidth > 320);
        return [
          ...violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`)),
          ...wide.map(({parentElement}) => `too wide: ${parentElement.id}`),
        ];
      });
      assert.deepEqual(faults, [], query);
      await page.close();
    }
  });

  test('give no error while they stream in, with their data last', async (t) => {
    const page = await openGallery(t, await startDemo(t), '');
    await page.evaluate(async (screens) => {
      for (const {source} of screens) {
        const surface = Object.assign(document.createElement('a2ui-surface'), {format: 'express'});
        document.body.replaceChildren(surface);
        for (const line of `<a2ui>\n${source}</a2ui>`.split(/(?<=\n)/)) {
          surface.push(line);
          await surface.updateComplete;
        }
        surface.end();
        await surface.updateComplete;
      }
    }, businessScreens());
    assert.deepEqual(await page.evaluate(() => heard), []);
  });

  test('show a switch as on or off in forced colours', async (t) => {
    const page = await openGallery(t, await startDemo(t), '', {forcedColors: 'active'});
    const control = page.getByRole('switch', {name: 'Pay yearly'});
    const color = () => control.evaluate((element) => getComputedStyle(element).backgroundColor);
    const off = await color();
    await control.check();
    assert.notEqual(await color(), off);
  });

  test("keep their symbols seen, and a chart's series apart, in forced colours", async (t) => {
    const page = await openGallery(t, await startDemo(t), 'theme=light', {forcedColors: 'active', colorScheme: 'dark'});
    const unforced = await page.locator('svg.extras-symbol').evaluateAll((symbols) => {
      const colorOf = (element) => getComputedStyle(element).color;
      return symbols.filter((symbol) => colorOf(symbol) !== colorOf(symbol.parentElement)).length;
    });
    assert.equal(unforced, 0);
    const chart = page.locator('#dashboard [part~=chart]');
    await chart.locator('canvas[width]').waitFor();
    const keysAreDrawn = await chart.evaluate((element) => {
      const canvas = element.querySelector('canvas');
      const context = canvas.getContext('2d');
      const pixels = (width, height) => new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      const drawn = pixels(canvas.width, canvas.height);
      return [...element.querySelectorAll('li > i')].map((key) => {
        context.fillStyle = getComputedStyle(key).backgroundColor;
        context.fillRect(0, 0, 4, 4);
        return drawn.includes(pixels(1, 1)[0]);
      });
    });
    assert.deepEqual(keysAreDrawn, [true, true]);
  });
});

test("an upload that the demo's route refuses, or that is cancelled, costs nothing else", async (t) => {
  const page = await openGallery(t, await startDemo(t), 'version=1.0');
  const {root, field, press, shows, sent} = screenOn(page, 'expense-claim');
  await agentWrites(root, 'expense-claim', 'receipt = FileUpload("Receipt", $/claim/receipt, ".png")');
  await field('Amount in USD').fill('12');
  await field('Receipt').setInputFiles(png('kept.png', 10));
  await root.getByRole('button', {name: 'Remove kept.png'}).waitFor();

  await field('Receipt').setInputFiles(png('refused.png', 6_000_000));
  await shows('refused.png could not be uploaded. Please try again.');
  await field('Receipt').setInputFiles({...png('notes.txt', 10), mimeType: 'text/plain'});
  await shows('notes.txt is not an accepted type of file (.png).');

  const devtools = await page.context().newCDPSession(page);
  const slow = {offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 200_000};
  await devtools.send('Network.emulateNetworkConditions', slow);
  await field('Receipt').setInputFiles(png('slow.png', 4_000_000));
  await root.locator('progress[value]').waitFor();
  await Promise.all([page.waitForEvent('requestfailed'), press('Cancel slow.png')]);
  await shows('The upload of slow.png was cancelled.');

  const {claim} = await root.evaluate((element) => element.getData('expense-claim'));
  assert.deepEqual([claim.amount, claim.receipt.map(({name}) => name), await sent()], ['12', ['kept.png'], []]);
  assert.equal((await page.request.get(claim.receipt[0].url)).status(), 200);
});
