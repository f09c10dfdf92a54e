// `a2ui-surface/catalog`: catalogs from JSON Schema at run time, which takes Ajv's compiler.
import {addCatalog} from './catalogs.js';
import {compileCatalog} from './compile/source.js';
import type {Catalog, CatalogDefinition} from './protocol/catalog.js';

/** Adds a catalog, and draws the surfaces that waited for it. Rejects with an error that names the place of a fault. */
export const defineCatalog = (definition: CatalogDefinition): Promise<Catalog> =>
  addCatalog(definition, compileCatalog);
