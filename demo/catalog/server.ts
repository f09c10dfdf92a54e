import {readFile} from 'node:fs/promises';
import {catalogFile} from '../../src/compile/source.ts';
import type {Handler} from '../http.ts';

/** What `a2ui-surface compile catalog.json` would write. The demo's CSP forbids compiling in the page. */
export const sendCompiledCatalog: Handler = async (_, response) => {
  const schema = JSON.parse(await readFile(new URL('catalog.json', import.meta.url), 'utf8'));
  response.writeHead(200, {'content-type': 'text/javascript; charset=utf-8'}).end(catalogFile(schema, 'module'));
};
