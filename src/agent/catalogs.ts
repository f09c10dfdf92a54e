// Puts the server's side and the catalogs that ship with the library together. No other file here names their parts.
import extras from '../../catalog/extras/catalog.generated.js';
import {basicCatalog, conventions, createCatalog} from '../catalogs.ts';
import {compileCatalog} from '../compile/source.ts';
import {Catalog, type CompiledCatalog} from '../protocol/catalog.ts';
import type {CatalogSource} from '../protocol/catalog-definition.ts';
import type {JsonObject} from '../protocol/json.ts';

export {basicCatalog, conventions};

/** A catalog that only checks messages. Nothing runs here, but a v0.9 call is valid only if its function has a body. */
export function checkingCatalog(source: CatalogSource | CompiledCatalog, base?: Catalog): Catalog {
  const schema = 'specs' in source ? source : compileCatalog(source, conventions);
  const names = createCatalog({schema}).functions('0.9').keys();
  return createCatalog({schema, functions: Object.fromEntries(names.map((name) => [name, () => null])), extends: base});
}

const compiled = new WeakMap<CatalogSource, Catalog>();

export function catalogOf(catalog: CatalogSource | Catalog): Catalog {
  return catalog instanceof Catalog ? catalog : compiled.getOrInsertComputed(catalog, checkingCatalog);
}

/** The catalog of `a2ui-surface/extras`, without its elements. It includes the basic one. */
export const extrasCatalog = checkingCatalog(extras, basicCatalog);

/** Stands in for a component that was dropped, since no message removes one. */
export const BLANK = {component: 'Text', text: ''} satisfies JsonObject;

/** Stands in for one whose text is still being written. */
export const PENDING = {...BLANK, text: '…'};

/** The component that puts the parts of a generated screen one below the other. */
export const STACK = 'Column';
