import {isUtf8} from 'node:buffer';
import {createReadStream} from 'node:fs';
import {buffer} from 'node:stream/consumers';
import {basicCatalog, checkingCatalog, extrasCatalog} from '../agent/catalogs.ts';
import type {AgentOptions} from '../agent/options.ts';
import type {Catalog} from '../protocol/catalog.ts';
import type {CatalogSource} from '../protocol/catalog-definition.ts';
import {messageOf} from '../protocol/errors.ts';

/** Does some work on a file, and names the file in any error. */
export async function named<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${messageOf(cause)}`, {cause});
  }
}

/** The UTF-8 text of a file; `-` is standard input. */
export const readText = (file: string): Promise<string> =>
  named(file, async () => {
    const bytes = await buffer(file === '-' ? process.stdin : createReadStream(file));
    // Text has no NUL, and UTF-16 has one in each ASCII character.
    if (bytes.includes(0)) throw new Error('it is UTF-16, or no text at all. Save it as UTF-8.');
    if (!isUtf8(bytes)) throw new Error('its encoding is not UTF-8. Save it as UTF-8.');
    return new TextDecoder().decode(bytes);
  });

async function readJson<T>(file: string): Promise<T> {
  const json = await readText(file);
  return named(file, () => JSON.parse(json));
}

export const readCatalog = readJson<CatalogSource>;

export async function loadCatalog(file: string, extendBasic?: boolean): Promise<Catalog> {
  if (file === 'basic') return basicCatalog;
  if (file === 'extras') return extrasCatalog;
  const schema = await readCatalog(file);
  return named(file, () => checkingCatalog(schema, extendBasic ? basicCatalog : undefined));
}

interface Teaching {
  catalog?: string[];
  'extend-basic'?: boolean;
  format?: string;
  protocol?: string;
  examples?: string;
}

export async function agentOptions(teaching: Teaching): Promise<AgentOptions> {
  const {catalog, format, protocol, examples: file} = teaching;
  if (protocol && !/^v?(1\.0|0\.9(\.1)?)$/.test(protocol)) throw new Error('--protocol must be 1.0 or v0.9.');
  const examples = file ? await readJson<AgentOptions['examples']>(file) : [];
  if (!Array.isArray(examples)) throw new Error(`${file}: it must hold a list of examples.`);
  return {
    format,
    version: protocol ? (protocol.endsWith('1.0') ? '1.0' : 'v0.9') : undefined,
    catalogs: catalog && (await Promise.all(catalog.map((name) => loadCatalog(name, teaching['extend-basic'])))),
    examples,
  };
}
