// For tests that drive whole pages from Node.
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname} from 'node:path';
import {after} from 'node:test';
import {launchChromium} from './chromium.js';

export const STRICT_CSP = "default-src 'self'; require-trusted-types-for 'script'";
const TYPES = {'.js': 'text/javascript', '.json': 'application/json', '.css': 'text/css', '.html': 'text/html'};

let browser;
after(async () => (await browser)?.close());

/**
 * A loopback server that stops after the test `t`, and its origin. A route is a request handler, or the text of a
 * file (a page, unless its path has an extension). `/dist/` serves the build.
 */
export async function serve(t, routes, headers = {}) {
  const server = createServer(async (request, response) => {
    const {pathname} = new URL(request.url, 'http://localhost');
    const route = routes[pathname];
    if (typeof route === 'function') return route(request, response);
    const body = pathname.startsWith('/dist/') ? await readFile(`.${pathname}`).catch(() => undefined) : route;
    const type = `${TYPES[extname(pathname) || '.html']}; charset=utf-8`;
    response.writeHead(body === undefined ? 404 : 200, {'content-type': type, ...headers}).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Opens a page for the test `t`. `page.faults` collects uncaught exceptions and breaches of its CSP. */
export async function open(t, url, options = {}) {
  browser ??= launchChromium();
  const context = await (await browser).newContext({locale: 'en-US', timezoneId: 'America/New_York', ...options});
  t.after(() => context.close());
  const page = await context.newPage();
  page.faults = [];
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (line) => /Content Security Policy|Trusted/.test(line.text()) && page.faults.push(line.text()));
  await page.goto(url);
  return page;
}
