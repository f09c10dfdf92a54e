// `a2ui-surface/catalog`: catalogs from JSON Schema at run time, which takes Ajv's compiler.
import {addCatalog} from './catalogs.ts';
import {compileCatalog} from './compile/source.ts';
import type {Catalog, CompiledCatalog} from './protocol/catalog.ts';
import type {CatalogDefinition, CatalogSource} from './protocol/catalog-definition.ts';

/** Adds a catalog, and draws the surfaces that waited for it. Rejects with an error that names the place of a fault. */
export const defineCatalog = <Source extends CatalogSource | CompiledCatalog>(
  definition: CatalogDefinition<Source>,
): Promise<Catalog> => addCatalog(definition, compileCatalog);
