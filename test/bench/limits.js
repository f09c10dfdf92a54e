// `node test/bench/limits.js`, after a build: how long each hostile stream takes, and whether legal ones cost what they weigh.
import {readFileSync} from 'node:fs';
import {launchChromium} from '../support/chromium.js';
import {column, create, jsonl, surface, text, update, write} from '../support/messages.js';
import {hostile} from '../view/hostile.js';
import {item, mixed, rows, times} from './surfaces.js';
import {messagesFor} from './versions.js';

const browser = await launchChromium();
const script = readFileSync('dist/a2ui-surface.js', 'utf8');

/** Milliseconds to the painted frame, the longest that the page went without a turn, and the heap's growth in MB. */
async function run(messages) {
  const page = await browser.newPage();
  await page.setContent('<!doctype html><a2ui-surface></a2ui-surface>');
  await page.addScriptTag({content: script});
  const devtools = await page.context().newCDPSession(page);
  const heap = async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20;
  };
  const before = await heap();
  const result = await page.evaluate(async (input) => {
    const element = document.querySelector('a2ui-surface');
    const start = performance.now();
    let [last, stall] = [start, 0];
    const tick = () => ([stall, last] = [Math.max(stall, performance.now() - last), performance.now()]);
    setInterval(tick);
    element.push(input);
    await element.updateComplete;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    tick();
    return {ms: Math.round(last - start), stall: Math.round(stall)};
  }, jsonl(messages));
  const grown = ((await heap()) - before).toFixed(1);
  await page.close();
  return {...result, grown};
}

console.log('| Hostile stream | ms | Longest stall, ms |\n| --- | --: | --: |');
for (const [name, make] of Object.entries(hostile)) {
  const [components, data] = make();
  const {ms, stall} = await run(surface([column('root', ['bad']), ...components], data));
  console.log(`| ${name} | ${ms} | ${stall} |`);
}

const legal = {
  'Templated rows': [1900, (size) => messagesFor(rows(times(size, item)))],
  'Mixed components': [5000, (size) => messagesFor(mixed(size))],
  'Data messages': [
    20_000,
    (size) => [...surface([text('root', {path: '/a'})]), ...times(size, (n) => write('/a', n))],
  ],
  'Component messages': [
    9000,
    (size) => [
      create(),
      update([column('root', times(size, String))]),
      ...times(size, (n) => update([text(`${n}`, 'Line')])),
    ],
  ],
  Surfaces: [100, (size) => times(size, (n) => messagesFor(mixed(30), 'v0.9', `s${n}`)).flat()],
  'Markdown paragraphs': [
    1500,
    (size) => surface([text('root', 'Some **bold** words and a [link](https://example.com/).\n\n'.repeat(size))]),
  ],
};
console.log(
  '\n| Legal stream | Size | ms | MB | Ten times: ms | MB | Longest stall, ms |\n| --- |' + ' --: |'.repeat(6),
);
for (const [name, [size, make]] of Object.entries(legal)) {
  const [small, large] = [await run(make(size)), await run(make(size * 10))];
  console.log(`| ${name} | ${size} | ${small.ms} | ${small.grown} | ${large.ms} | ${large.grown} | ${large.stall} |`);
}
await browser.close();
