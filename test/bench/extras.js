// `node test/bench/extras.js [name]`, after a build: what a keystroke or an update costs in the extras, small and ten
// times larger. Figures are milliseconds of main-thread CPU time for each step, with style and layout.
import {readFileSync} from 'node:fs';
import {launchChromium} from '../support/chromium.js';
import {column, create, field, text, update, write} from '../support/messages.js';

const WORDS = ['Oak', 'ash', 'Élan', 'birch', 'Zinc', 'moss'];
const times = (length, make) => Array.from({length}, (_, n) => make(n));
const nameOf = (n) => `${WORDS[n % 6]} ${((n * 2654435761) % 2 ** 32).toString(36)}`;
const call = (name, args) => ({call: name, args});
const money = (value) => call('formatCurrency', {value, currency: 'USD'});
const surface = (components, data) => [
  create({catalogId: 'a2ui-surface/extras'}),
  write('/', data),
  update(components),
];

const record = (n) => ({
  id: n,
  name: nameOf(n),
  kind: WORDS[(n >> 2) % 6],
  day: new Date(Date.UTC(2026, 0, (n * 31) % 365)).toJSON().slice(0, 10),
  price: ((n * 7919) % 100_000) / 100,
  share: (n % 97) / 97,
});
const FORMATS = {day: 'date', price: 'currency', share: 'percent'};
const columns = Object.keys(record(0)).map((name) => ({field: name, format: FORMATS[name]}));
const table = (rows, more) =>
  surface([{id: 'root', component: 'Table', rows: {path: '/rows'}, columns, ...more}], {rows});

const invoice = (size) =>
  surface(
    [
      column('root', ['total', 'lines']),
      text('total', money(call('sum', {list: {path: '/lines'}, fields: ['qty', 'price']}))),
      column('lines', {componentId: 'line', path: '/lines'}),
      {id: 'line', component: 'Row', children: ['qty', 'price', 'amount']},
      field('qty', 'Quantity', 'qty', {variant: 'number'}),
      field('price', 'Price', 'price', {variant: 'number'}),
      text('amount', money(call('multiply', {a: {path: 'qty'}, b: {path: 'price'}}))),
    ],
    {lines: times(size, (n) => ({item: nameOf(n), qty: `${(n % 9) + 1}`, price: `${record(n).price}`}))},
  );

const select = (size) =>
  surface([{id: 'root', component: 'Select', label: 'Item', options: {path: '/all'}, value: {path: '/item'}}], {
    all: times(size, (n) => ({label: nameOf(n), value: `${n}`})),
  });

/** The text after each key, as a word is typed and deleted again, twice. */
function typing(word) {
  const growing = times(word.length, (n) => word.slice(0, n + 1));
  const once = [...growing, ...growing.toReversed().slice(1), ''];
  return [...once, ...once].map((type) => ({type}));
}

/** The smaller size, and for a size the messages that come first and the steps that are timed. */
const workloads = {
  'A keystroke in invoice lines with a running total': [100, (size) => [invoice(size), typing('1250.5')]],
  'A keystroke in a Select': [1000, (size) => [select(size), typing('elan 1k')]],
  'A row that streams into a sorted Table': [
    300,
    (size) => [table([], {sortBy: 'name'}), times(size, (n) => ({push: [write(`/rows/${n}`, record(n))]}))],
  ],
  'The first draw of a Table': [1000, (size) => [[], [{push: table(times(size, record))}]]],
  'Sorting a Table': [1000, (size) => [table(times(size, record)), times(12, (n) => ({sort: n % 6}))]],
  'One changed cell in a sorted Table': [
    1000,
    (size) => [
      table(times(size, record), {sortBy: 'name'}),
      times(20, (n) => ({push: [write('/rows/3/name', `a${n}`)]})),
    ],
  ],
};

/** Runs in the page. */
async function perform(steps) {
  const element = document.querySelector('a2ui-surface');
  for (const {push, type, sort} of steps) {
    if (push) element.push(push);
    else if (sort !== undefined) element.shadowRoot.querySelectorAll('th button')[sort].click();
    else {
      const input = element.shadowRoot.querySelector('input');
      input.focus();
      input.value = type;
      input.dispatchEvent(new InputEvent('input', {bubbles: true, composed: true}));
    }
    await element.updateComplete;
    element.getBoundingClientRect();
  }
}

async function measure(browser, [first, steps]) {
  const page = await browser.newPage();
  await page.setContent('<!doctype html><html lang="en-US"><a2ui-surface></a2ui-surface>');
  for (const name of ['surface', 'extras'])
    await page.addScriptTag({content: readFileSync(`dist/a2ui-${name}.js`, 'utf8')});
  await page.evaluate((all) => (window.steps = JSON.parse(all)), JSON.stringify(steps));
  await page.evaluate(`(${perform})([{push: ${JSON.stringify(first)}}])`);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', {timeDomain: 'threadTicks'});
  const clock = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({name}) => name === 'ThreadTime').value;
  const start = await clock();
  await page.evaluate(`(${perform})(steps)`);
  const seconds = (await clock()) - start;
  await page.locator('input, [part=table-cell]').first().waitFor();
  await page.close();
  return ((seconds * 1000) / steps.length).toFixed(2);
}

const browser = await launchChromium();
console.log('| Step | Size | ms | Ten times the size: ms |\n| --- | --: | --: | --: |');
for (const [name, [size, make]] of Object.entries(workloads)) {
  if (!name.includes(process.argv[2] ?? '')) continue;
  console.log(
    `| ${name} | ${size} | ${await measure(browser, make(size))} | ${await measure(browser, make(size * 10))} |`,
  );
}
await browser.close();
