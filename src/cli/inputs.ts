import {createReadStream} from 'node:fs';
import {text} from 'node:stream/consumers';
import {basicCatalog} from '../../catalog/basic/index.ts';
import extras from '../../catalog/extras/catalog.generated.js';
import {type AgentOptions, catalogOf} from '../agent/options.ts';
import {Catalog} from '../protocol/catalog.ts';
import type {CatalogSchema} from '../protocol/catalog-schema.ts';

/** Does some work on a file, and names the file in any error. */
export async function named<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${(cause as Error).message}`, {cause});
  }
}

/** The UTF-8 text of a file; `-` is standard input. */
export const readText = (file: string): Promise<string> =>
  named(file, () => text(file === '-' ? process.stdin : createReadStream(file)));

async function readJson<T>(file: string): Promise<T> {
  const json = await readText(file);
  return named(file, () => JSON.parse(json));
}

export const readCatalog = readJson<CatalogSchema>;

export async function loadCatalog(file: string, extendBasic?: boolean): Promise<Catalog> {
  if (file === 'basic') return basicCatalog;
  if (file === 'extras') return new Catalog({schema: extras, extends: basicCatalog});
  const schema = await readCatalog(file);
  return named(file, () => catalogOf(schema, extendBasic ? basicCatalog : undefined));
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
