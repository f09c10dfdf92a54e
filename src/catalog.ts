// `a2ui-surface/catalog`: catalogs from JSON Schema at run time, which takes Ajv's compiler.
import {compileCatalog} from './compile/source.js';
import {compiledFor, defineCatalog as defineCompiled} from './catalogs.js';
import type {Catalog, CatalogDefinition} from './protocol/catalog.js';
import type {CatalogSchema} from './protocol/catalog-schema.js';

/** Adds a catalog, and draws the surfaces that waited for it. Rejects with an error that names the place of a fault. */
export async function defineCatalog(definition: CatalogDefinition): Promise<Catalog> {
  const {schema} = definition;
  return defineCompiled({...definition, schema: compiledFor(schema) ?? compileCatalog(schema as CatalogSchema)});
}
