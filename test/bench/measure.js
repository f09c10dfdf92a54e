// Runs one contestant on one workload, in a page of its own.
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {setTimeout as sleep} from 'node:timers/promises';
import {jsonl} from '../support/messages.js';
import {clockOf} from './clock.js';
import {toPatches} from './json-render.js';
import {scriptFor} from './scripts.js';
import {warmUp} from './workloads.js';

const PAGE = `<!doctype html><html lang="en-US"><meta charset="utf-8"><title>Benchmark</title>
<body style="font: 16px sans-serif"><main></main>
<script type="module">${readFileSync(new URL('page.js', import.meta.url), 'utf8')}</script>`;

/** Between two batches of server-sent events, in ms: about a frame. */
const EVENT_GAP = 16;

async function jobFor(name, workload, pace) {
  const {before, steps, shows, bold} = workload.make();
  const {cold, hidden, version = 'v0.9', via = typeof steps[0] === 'string' ? 'keys' : 'text'} = workload;
  const spell = (messages) => (name === 'json-render' ? messages.flatMap(toPatches) : messages);
  const asText = (messages) => jsonl(spell(messages));
  return {
    script: await scriptFor(name, workload),
    before: [...warmUp(version), ...(before ? [before] : [])].map(asText),
    steps: via === 'keys' ? steps : steps.map(via === 'text' ? asText : spell),
    pace: hidden ? 'task' : pace,
    bold: name.startsWith('floor') ? 0 : bold,
    ...{shows, cold, hidden, via},
  };
}

async function serve(job) {
  const server = createServer(async ({url}, response) => {
    if (url === '/job') return response.end(JSON.stringify(job));
    const sendScript = (code) => response.writeHead(200, {'content-type': 'text/javascript; charset=utf-8'}).end(code);
    if (url === '/script') return sendScript(job.script);
    if (url.startsWith('/dist/')) return sendScript(readFileSync(new URL(`../..${url}`, import.meta.url)));
    if (url === '/sent') return sent.then(() => response.end());
    if (url !== '/events') return response.writeHead(200, {'content-type': 'text/html'}).end(PAGE);
    response.writeHead(200, {'content-type': 'text/event-stream'});
    for (const step of job.steps) {
      response.write(step.map((message) => `data: ${JSON.stringify(message)}\n\n`).join(''));
      await sleep(EVENT_GAP);
    }
    response.end();
    server.emit('sent');
  });
  const sent = once(server, 'sent');
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref();
}

/** Gives main-thread CPU times in ms and the growth of the heap in MB. Throws if the page does not end up right. */
export async function measure(browser, name, workload, {pace, profile, timeout}) {
  const server = await serve(await jobFor(name, workload, pace));
  const context = await browser.newContext({viewport: {width: 1000, height: 800}, locale: 'en-US'});
  try {
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const session = await context.newCDPSession(page);
    const call = async (method) => {
      const {result, exceptionDetails} = await session.send('Runtime.evaluate', {
        expression: `bench.${method}()`,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(result.description);
      return result.value;
    };
    const heap = async () => {
      await session.send('HeapProfiler.collectGarbage');
      return (await session.send('Runtime.getHeapUsage')).usedSize / 2 ** 20;
    };
    const clock = await clockOf(session);

    await call('prepare');
    const heapBefore = await heap();
    if (profile) {
      await session.send('Profiler.enable');
      await session.send('Profiler.setSamplingInterval', {interval: 200});
      await session.send('Profiler.start');
    }
    const start = await clock();
    const late = await Promise.race([call('run'), sleep(timeout * 1000, true, {ref: false})]);
    if (late) throw Object.assign(new Error(`It took over ${timeout} s.`), {cell: `over ${timeout} s`});
    const end = await clock();
    const sampled = profile && (await session.send('Profiler.stop')).profile;
    const fault = faults[0] ?? (await call('check'));
    if (fault) throw new Error(fault);
    const spent = (metric) => end[metric] - start[metric];
    return {
      cpu: spent('ThreadTime'),
      style: spent('RecalcStyleDuration'),
      layout: spent('LayoutDuration'),
      heap: workload.heap ? (await heap()) - heapBefore : undefined,
      profile: sampled,
    };
  } finally {
    await context.close();
    server.close().closeAllConnections();
  }
}
