import {readFile} from 'node:fs/promises';
import type {ServerResponse} from 'node:http';
import {extname} from 'node:path';
import {Refusal} from './http.ts';

const ROOT = new URL('../', import.meta.url);
const WEB_AWESOME = 'node_modules/@awesome.me/webawesome/dist-cdn';

/** Only files of these types are served, which leaves out the server's own source. */
const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.json', 'application/json'],
  ['.jsonl', 'application/jsonl'],
  ['.map', 'application/json'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.webm', 'video/webm'],
  ['.wav', 'audio/wav'],
]);

/** Sends a file, named by its path from the root of the repository. */
export async function sendFile(response: ServerResponse, path: string): Promise<void> {
  const type = TYPES.get(extname(path));
  const body = type && (await readFile(new URL(path, ROOT)).catch(() => undefined));
  if (!body) throw new Refusal(404, `There is no ${path}.`);
  response.writeHead(200, {'content-type': type, 'cache-control': 'no-cache'}).end(body);
}

/** Serves `demo/` at the root, and the build at `/dist/`; its scripts are at the root too. `pathname` has no `..`. */
export async function sendStatic(response: ServerResponse, pathname: string): Promise<void> {
  if (pathname.startsWith('/dist/')) return sendFile(response, pathname.slice(1));
  if (pathname.startsWith('/webawesome/')) return sendFile(response, pathname.replace('/webawesome', WEB_AWESOME));
  if (/^\/a2ui-[\w-]+\.js(\.map)?$/.test(pathname)) return sendFile(response, `dist${pathname}`);
  if (/^(\/[\w-]+)+$/.test(pathname)) return void response.writeHead(302, {location: `${pathname}/`}).end();
  return sendFile(response, `demo${pathname}${pathname.endsWith('/') ? 'index.html' : ''}`);
}
