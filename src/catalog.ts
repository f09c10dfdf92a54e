// `a2ui-surface/catalog`: catalogs from JSON Schema at run time, which takes Ajv's compiler.
import {addCatalog} from './catalogs.ts';
import {compileCatalog} from './compile/source.ts';
import type {Catalog, CatalogDefinition} from './protocol/catalog.ts';

/** Adds a catalog, and draws the surfaces that waited for it. Rejects with an error that names the place of a fault. */
export const defineCatalog = (definition: CatalogDefinition): Promise<Catalog> =>
  addCatalog(definition, compileCatalog);
