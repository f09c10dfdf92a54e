import {basicCatalog, minimalCatalog} from '../catalog/basic/index.js';
import {Catalog, checkPropertyNames, type CatalogDefinition, type CompiledCatalog} from './protocol/catalog.js';
import {member} from './protocol/json.js';
import {Registry} from './protocol/registry.js';

/** The catalogs that every element on the page knows. */
export const registry = new Registry([basicCatalog, minimalCatalog]);

/** What the scripts written by `a2ui-surface compile` have added, by catalog id. */
export const compiledCatalogs: Record<string, CompiledCatalog> = {};

/** The compiled form of a schema, if it is one or one has been loaded for its id. */
export const compiledFor = (schema: CatalogDefinition['schema']): CompiledCatalog | undefined =>
  (typeof member(schema, 'specs') === 'function' ? schema : member(compiledCatalogs, schema?.catalogId)) as CompiledCatalog | undefined;

/** Throws for mistakes that would otherwise show only when an agent uses the catalog. */
function check(catalog: Catalog, {elements = {}, functions = {}, omit = [], extends: base}: CatalogDefinition): void {
  const refuse = (problem: string): never => {
    throw new Error(`The catalog "${catalog.id}" cannot be defined: ${problem}.`);
  };
  const [components, bodies] = [catalog.components('0.9'), catalog.functions('0.9')];
  for (const name of Object.keys(elements)) if (!components.has(name)) refuse(`elements.${name} is not one of its components`);
  for (const name of Object.keys(functions)) if (!bodies.has(name)) refuse(`functions.${name} is not one of its functions`);
  for (const name of omit) if (!base?.components('0.9').has(name) && !base?.functions('0.9').has(name)) refuse(`it does not inherit "${name}"`);
  for (const [name, {spec, tag}] of components) {
    checkPropertyNames(name, spec.shape);
    // A built-in element such as `iframe` would give the agent's values a meaning of their own.
    if (tag === undefined ? 'document' in globalThis : !/^[a-z][^\s/>A-Z]*-[^\s/>A-Z]*$/.test(tag)) {
      refuse(`elements.${name} must be the tag of a custom element`);
    }
  }
}

/** Adds a catalog that is compiled already, and draws the surfaces that waited for it. */
export async function defineCatalog(definition: CatalogDefinition): Promise<Catalog> {
  const schema = compiledFor(definition.schema);
  if (!schema) {
    throw new Error(
      'The schema is not compiled. Load a2ui-catalog.js (or import a2ui-surface/catalog), or the output of "a2ui-surface compile".',
    );
  }
  const catalog = new Catalog({...definition, schema});
  check(catalog, definition);
  registry.add(catalog);
  return catalog;
}
