// `node test/bench/limits.js [pattern]`, after a build: how long each hostile stream takes, and whether legal ones cost what they weigh.
import {readFileSync} from 'node:fs';
import {launchChromium} from '../support/chromium.js';
import {column, create, jsonl, surface, text, update, write} from '../support/messages.js';
import {heavy, hostile} from '../view/hostile.js';
import {item, mixed, rows, times} from './surfaces.js';
import {messagesFor} from './versions.js';

const browser = await launchChromium();
const script = readFileSync('dist/a2ui-surface.js', 'utf8');

/** Milliseconds to the painted frame, the longest that the page went without a turn, and the heap's growth in MB. */
async function run(load, argument) {
  const page = await browser.newPage();
  await page.route('**/*', (route) => {
    const path = new URL(route.request().url()).pathname.slice(1);
    return route.fulfill(
      path ? {path} : {contentType: 'text/html', body: '<!doctype html><a2ui-surface></a2ui-surface>'},
    );
  });
  await page.goto('http://localhost/');
  await page.addScriptTag({content: script});
  await page.evaluate(load, argument);
  const devtools = await page.context().newCDPSession(page);
  const heap = async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20;
  };
  const before = await heap();
  const result = await page.evaluate(async () => {
    const element = document.querySelector('a2ui-surface');
    const start = performance.now();
    let [last, stall] = [start, 0];
    const tick = () => ([stall, last] = [Math.max(stall, performance.now() - last), performance.now()]);
    setInterval(tick);
    for (const batch of globalThis.batches.splice(0)) {
      if (typeof batch === 'function') await batch(element);
      else if (batch === 'press') element.shadowRoot.querySelector('button').click();
      else element.push(batch);
      await element.updateComplete;
      await new Promise((resolve) => setTimeout(resolve));
    }
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    tick();
    return {ms: Math.round(last - start), stall: Math.round(stall)};
  });
  const grown = ((await heap()) - before).toFixed(1);
  await page.close();
  return {...result, grown};
}

const runText = (messages) => run((text) => void (globalThis.batches = [text]), jsonl(messages));

async function loadHeavy(name) {
  globalThis.batches = (await import('/test/view/hostile.js')).heavy[name]().batches;
}

/** 300 AG-UI activities of a megabyte each, which the element must not keep uncounted. */
function loadActivities() {
  const encoder = new TextEncoder();
  const event = (fields) => encoder.encode(`data: ${JSON.stringify(fields)}\n\n`);
  const run = {threadId: 'thread', runId: 'run'};
  async function* events() {
    yield event({type: 'RUN_STARTED', ...run});
    for (let n = 0; n < 300; n++) {
      const content = {a2ui_operations: [], padding: `${n}`.padEnd(2 ** 20, 'x')};
      yield event({type: 'ACTIVITY_SNAPSHOT', messageId: `m${n}`, activityType: 'a2ui-surface', content});
      await new Promise((resolve) => setTimeout(resolve));
    }
    yield event({type: 'RUN_FINISHED', ...run});
  }
  const source = events();
  const pull = async (controller) => {
    const {done, value} = await source.next();
    if (done) controller.close();
    else controller.enqueue(value);
  };
  const ask = (element) => {
    element.fetch = async () =>
      new Response(new ReadableStream({pull}), {headers: {'content-type': 'text/event-stream'}});
    element.setAttribute('protocol', 'ag-ui');
    element.setAttribute('src', '/agent');
    return element.send('Hello');
  };
  globalThis.batches = [ask];
}

const wanted = new RegExp(process.argv[2] ?? '');
const print = (name, {ms, stall, grown}) => console.log(`| ${name} | ${ms} | ${stall} | ${grown} |`);

console.log('| Hostile stream | ms | Longest stall, ms | MB |\n| --- | --: | --: | --: |');
for (const [name, make] of Object.entries(hostile).filter(([name]) => wanted.test(name))) {
  const [components, data] = make();
  print(name, await runText(surface([column('root', ['bad']), ...components], data)));
}
for (const name of Object.keys(heavy)) if (wanted.test(name)) print(name, await run(loadHeavy, name));
if (wanted.test('activities')) print('300 activities of a megabyte', await run(loadActivities));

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
  if (!wanted.test(name)) continue;
  const [small, large] = [await runText(make(size)), await runText(make(size * 10))];
  console.log(`| ${name} | ${size} | ${small.ms} | ${small.grown} | ${large.ms} | ${large.grown} | ${large.stall} |`);
}
await browser.close();
