// Times the chat, beside deep-chat: `node test/bench/chat.js`. docs/performance.md has the method.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {setTimeout as sleep} from 'node:timers/promises';
import {longConversation} from '../chat/long-conversation.js';
import {launchChromium} from '../support/chromium.js';
import {clockOf} from './clock.js';
import {median, ratio, table} from './report.js';
import {essay} from './surfaces.js';

const ROUNDS = 3;
const TOKEN_LENGTH = 16;
/** Milliseconds between tokens: longer than a frame, so that no contestant gains by skipping one. */
const TOKEN_GAP = 20;
const SIZE = 'style="display: block; width: 700px; height: 700px"';

const CHATS = {
  ours: {
    html: `<script type="module" src="/dist/browser/chat.js"></script>
      <a2ui-chat src="/agent" protocol="ag-ui" ${SIZE}></a2ui-chat>`,
    ask: (chat) => void chat.send('Go'),
    opening: [{type: 'RUN_STARTED'}, {type: 'TEXT_MESSAGE_START', messageId: 'm', role: 'assistant'}],
    token: (delta) => ({type: 'TEXT_MESSAGE_CONTENT', messageId: 'm', delta}),
  },
  'deep-chat': {
    html: `<script type="module" src="/test/bench/node_modules/deep-chat/dist/deepChat.bundle.js"></script>
      <deep-chat connect='{"url": "/agent", "stream": true}' ${SIZE}></deep-chat>`,
    ask: (chat) => chat.submitUserMessage({text: 'Go'}),
    opening: [],
    token: (text) => ({text}),
  },
};

const browser = await launchChromium();

/** Runs `use` on a new page with this chat. Its server announces each request to the agent as `asked`. */
async function withChat(name, use) {
  const server = createServer((request, response) => {
    const send = (type, body) => response.writeHead(200, {'content-type': `${type}; charset=utf-8`}).end(body);
    if (request.url === '/agent') server.emit('asked', response.writeHead(200, {'content-type': 'text/event-stream'}));
    else if (request.url.endsWith('.js')) send('text/javascript', readFileSync(`.${request.url}`));
    else send('text/html', `<!doctype html><html lang="en"><body style="font: 16px sans-serif">${CHATS[name].html}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const context = await browser.newContext({viewport: {width: 1000, height: 800}});
  try {
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.getByRole('textbox').waitFor();
    return await use({page, server, chat: page.locator('a2ui-chat, deep-chat')});
  } finally {
    await context.close();
    server.close().closeAllConnections();
  }
}

/** Restores a conversation. Gives the real time that it took, and the longest that the page had to wait for a turn. */
const restore = (chat, turns) =>
  chat.evaluate(
    async (element, text) => {
      const saved = JSON.parse(text);
      const start = performance.now();
      let [last, stall] = [start, 0];
      const timer = setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
      });
      if (!(await element.restore(saved))) throw new Error('The conversation was refused.');
      await element.updateComplete;
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve, 10));
      clearInterval(timer);
      return {total: performance.now() - start, stall};
    },
    JSON.stringify(longConversation(turns)),
  );

/** CPU time in ms for the tokens of one answer, from its second to its last. */
const stream = (name, length, earlierTurns = 0) =>
  withChat(name, async ({page, server, chat}) => {
    const {ask, opening, token} = CHATS[name];
    const {data, shows} = essay(length);
    if (earlierTurns) await restore(chat, earlierTurns);
    const [[response]] = await Promise.all([once(server, 'asked'), chat.evaluate(ask)]);
    const write = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    [...opening, token('**Ready.**\n\n')].forEach(write);
    await sleep(1000);
    const clock = await clockOf(await page.context().newCDPSession(page));
    const start = await clock();
    for (let at = 0; at < data.essay.length; at += TOKEN_LENGTH) {
      write(token(data.essay.slice(at, at + TOKEN_LENGTH)));
      await sleep(TOKEN_GAP);
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const end = await clock();
    assert.equal(await chat.locator('strong').getByText(shows.at(-2), {exact: true}).count(), 1);
    return end.ThreadTime - start.ThreadTime;
  });

/** The median of each measurement, with the measurements taking turns. */
async function medians(...measurements) {
  const samples = measurements.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure());
  }
  return samples.map(median);
}

try {
  const rows = [];
  for (const length of [1000, 10_000]) {
    const [ours, late, theirs] = await medians(
      () => stream('ours', length),
      () => stream('ours', length, 1000),
      () => stream('deep-chat', length),
    );
    rows.push([`${length / 1000} kB of Markdown`, ours, late, theirs, ratio(theirs / ours)]);
  }
  console.log(table(['CPU ms', 'ours', 'ours after 1,000 turns', 'deep-chat', 'deep-chat ÷ ours'], rows));

  const restored = [];
  for (const turns of [100, 1000]) {
    const samples = [];
    while (samples.length < ROUNDS) samples.push(await withChat('ours', ({chat}) => restore(chat, turns)));
    restored.push([
      `${turns} turns`,
      median(samples.map(({total}) => total)),
      Math.max(...samples.map(({stall}) => stall)),
    ]);
  }
  console.log(table(['Restoring', 'ms', 'Longest stall, ms'], restored));
} finally {
  await browser.close();
}
