// Times Table in the built scripts: `node test/catalog/extras/table.bench.js [rows…]`. Each figure is the median
// of several runs, in milliseconds of script and layout.
import {launchChromium} from '../../support/chromium.js';

async function measure(length) {
  const words = ['Oak', 'ash', 'Élan', 'birch', 'Zinc', 'moss'];
  const rows = Array.from({length}, (_, n) => ({
    id: n,
    name: `${words[n % 6]} ${((n * 2654435761) % 2 ** 32).toString(36)}`,
    kind: words[(n >> 2) % 6],
    day: new Date(Date.UTC(2026, 0, (n * 31) % 365)).toJSON().slice(0, 10),
    price: ((n * 7919) % 100_000) / 100,
    share: (n % 97) / 97,
  }));
  const formats = {day: 'date', price: 'currency', share: 'percent'};
  const columns = Object.keys(rows[0]).map((field) => ({field, format: formats[field]}));
  const message = (kind, body) => ({version: 'v0.9', [kind]: {surfaceId: 's', ...body}});
  const times = {};
  for (let run = 0; run < 7; run++) {
    const element = document.body.appendChild(document.createElement('a2ui-surface'));
    const $$ = (selector) => element.shadowRoot.querySelectorAll(selector);
    const time = async (name, work) => {
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      const start = performance.now();
      work();
      await element.updateComplete;
      element.getBoundingClientRect();
      (times[name] ??= []).push(performance.now() - start);
    };
    const change = (value) => () => element.push(message('updateDataModel', {path: '/rows/3/name', value}));
    await time('first draw', () =>
      element.push([
        message('createSurface', {catalogId: 'a2ui-surface/extras'}),
        message('updateDataModel', {value: {rows}}),
        message('updateComponents', {components: [{id: 'root', component: 'Table', rows: {path: '/rows'}, columns}]}),
      ]),
    );
    await time('one cell', change('first'));
    await time('sort numbers', () => $$('th button')[4].click());
    await time('sort text', () => $$('th button')[1].click());
    await time('one cell, sorted', change('second'));
    for (const [name, distance] of [
      ['scroll 100 px', 100],
      ['jump', 9000],
    ]) {
      await time(name, () => {
        const [scroller] = $$('.scroller');
        scroller.scrollTop += distance;
        scroller.dispatchEvent(new Event('scroll'));
      });
    }
    element.remove();
  }
  return Object.fromEntries(
    Object.entries(times).map(([name, all]) => [name, +all.sort((a, b) => a - b)[3].toFixed(1)]),
  );
}

const browser = await launchChromium();
const page = await browser.newPage();
for (const name of ['surface', 'extras']) await page.addScriptTag({path: `dist/a2ui-${name}.js`});
const results = {};
for (const size of process.argv.length > 2 ? process.argv.slice(2) : [100, 10_000]) {
  results[`${size} rows`] = await page.evaluate(measure, Number(size));
}
await browser.close();
console.table(results);
