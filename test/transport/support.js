import {readFileSync} from 'node:fs';
import {text as readText} from 'node:stream/consumers';
import {button, column, field, surface, text, write} from '../support/messages.js';
import {open, serve, STRICT_CSP} from '../support/pages.js';
import {until} from '../support/until.js';

export const components = [
  column('root', ['note', 'name', 'go']),
  text('note', {path: '/note'}),
  field('name', 'Name', '/name'),
  ...button('go', 'Go', {name: {path: '/name'}}),
];
export const form = surface(components, {note: 'Hello', name: ''});
export const note = (value) => write('/note', value);

export const event = (data, id) =>
  `${id === undefined ? '' : `id: ${id}\n`}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
export const events = (list) => list.map((data) => event(data)).join('');

export const SSE = 'text/event-stream';
export const begin = (response, type = SSE) => response.writeHead(200, {'content-type': type});
export const reply = (type, body) => (request, response) => begin(response, type).end(body);
export const status = (code) => (request, response) => response.writeHead(code).end();

/** A route that gives each request to the next handler, and the rest to the last. `calls` records them. */
export function script(...handlers) {
  const route = async (request, response) => {
    const body = await readText(request);
    const closed = new Promise((resolve) => response.on('close', resolve));
    const call = {headers: request.headers, body: body && JSON.parse(body), response, closed};
    route.calls.push(call);
    handlers[Math.min(route.calls.length, handlers.length) - 1](request, response, call.body);
  };
  route.calls = [];
  return route;
}

/** Sends some text and leaves the response open. */
export const hold = (body, type) => (request, response) => begin(response, type).write(body);

/** Sends some text, and then loses the connection. */
export const breakAfter = (body) => (request, response) =>
  begin(response).write(body, () => setTimeout(() => response.destroy(), 100));

const RECORDER = `
  window.heard = {error: [], status: [], prose: [], interrupt: []};
  for (const type in heard) addEventListener('a2ui-' + type, ({detail}) => heard[type].push(detail));`;

/** Helpers for a page or a frame that has one element. */
export function watch(frame) {
  const heard = (type) => frame.evaluate((type) => window.heard[type], type);
  const element = frame.locator('a2ui-surface');
  return Object.assign(frame, {
    element,
    errors: () => heard('error'),
    statuses: async () => (await heard('status')).map(({status}) => status),
    prose: async () => (await heard('prose')).map(({text}) => text).join(''),
    interrupts: async () => (await heard('interrupt')).flatMap(({interrupts}) => interrupts),
    send: (text) => element.evaluate((element, text) => element.send(text), text),
    press: (name) => frame.getByRole('button', {name}).click(),
    shows: (words) => element.getByText(words).first().waitFor(),
    reaches: (wanted) => until(() => element.evaluate(({status}, wanted) => status === wanted, wanted)),
    nameField: frame.getByLabel('Name'),
    go: () => frame.getByRole('button', {name: 'Go'}).click(),
  });
}

/** Opens a URL, recording the element's events from the start. */
export async function visit(t, url) {
  const page = await open(t, 'about:blank');
  page.setDefaultTimeout(15_000);
  await page.addInitScript(RECORDER);
  await page.goto(url);
  return watch(page);
}

/** Opens a page with one element, under the strict CSP unless other headers are given. */
export async function show(t, attributes, routes = {}, headers = {'content-security-policy': STRICT_CSP}) {
  const html = `<!doctype html><script src="/dist/a2ui-surface.js"></script><a2ui-surface ${attributes}></a2ui-surface>`;
  return visit(t, await serve(t, {'/': html, ...routes}, headers));
}

export const builtScript = () => readFileSync('dist/a2ui-surface.js', 'utf8');

/** The first code block in a language under a heading of the manual. */
export function fromManual(heading, language = 'html') {
  const section = readFileSync('docs/transports.md', 'utf8').split(`# ${heading}\n`)[1];
  return section.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

/** The routes that serve a page of the manual as it is. */
export const manualPage = (heading) => ({'/': fromManual(heading), '/a2ui-surface.js': builtScript()});

/** A copy in which ids that clients and servers make up are numbered in the order of their first use. */
export function withoutRandomIds(value) {
  const ids = new Map();
  const number = (id) => ids.get(id) ?? ids.set(id, `#${ids.size}`).get(id);
  const sorted = (key, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return JSON.parse(JSON.stringify(value, sorted), (key, item) =>
    /id$/i.test(key) && item.length > 15 ? number(item) : item,
  );
}
