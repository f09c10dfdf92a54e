import {conventions, impliedTraits} from '../catalog/basic/conventions.ts';
import {basicCatalog, minimalCatalog} from '../catalog/basic/index.ts';
import {Catalog, type CatalogDefinition, type CompiledCatalog} from './protocol/catalog.ts';
import type {CatalogSchema} from './protocol/catalog-schema.ts';
import {member} from './protocol/json.ts';
import {Registry} from './protocol/registry.ts';

function createRegistry(): Registry {
  const created = new Registry([basicCatalog, minimalCatalog], conventions);
  // A page that replaces a catalog has its own elements in all those that are built on it.
  created.listeners.add(() => {
    for (const catalog of created.all) catalog.rebase((id) => created.get(id));
  });
  return created;
}

const shared = globalThis as Record<symbol, Registry>;

/** The catalogs that every element on the page knows, even if the page has both the script and the modules. */
export const registry: Registry = (shared[Symbol.for('a2ui-surface.catalogs')] ??= createRegistry());

/** What the scripts written by `a2ui-surface compile` have added, by catalog id. */
export const compiledCatalogs: Record<string, CompiledCatalog> = {};

/** Throws for mistakes that would otherwise show only when an agent uses the catalog. */
function check(catalog: Catalog, {elements = {}, functions = {}, omit = [], extends: base}: CatalogDefinition): void {
  const refuse = (problem: string): never => {
    throw new Error(`The catalog "${catalog.id}" cannot be defined: ${problem}.`);
  };
  if (base && !base.components) refuse('"extends" must be a catalog (await it if it is a promise)');
  const [components, bodies] = [catalog.components('0.9'), catalog.functions('0.9')];
  for (const name of Object.keys(elements))
    if (!components.has(name)) refuse(`elements.${name} is not one of its components`);
  for (const name of Object.keys(functions))
    if (!bodies.has(name)) refuse(`functions.${name} is not one of its functions`);
  for (const name of omit)
    if (!base?.components('0.9').has(name) && !base?.functions('0.9').has(name))
      refuse(`it does not inherit "${name}"`);
  for (const [name, {tag}] of components) {
    // A built-in element such as `iframe` would give the agent's values a meaning of their own.
    if (tag === undefined ? 'document' in globalThis : !/^[a-z][^\s/>A-Z]*-[^\s/>A-Z]*$/.test(tag)) {
      refuse(`elements.${name} must be the tag of a custom element`);
    }
  }
}

function compiled(schema: CatalogSchema | CompiledCatalog): CompiledCatalog | undefined {
  if (member(schema, 'specs')) return schema as CompiledCatalog;
  const catalogId = schema?.catalogId;
  if (typeof catalogId !== 'string') return undefined;
  const none = {components: {}, functions: {}};
  // A catalog that only inherits has nothing to compile.
  const empty = !('components' in schema || 'functions' in schema) && {
    catalogId,
    document: () => schema,
    specs: () => ({'0.8': none, '0.9': none, '1.0': none}),
  };
  return (member(compiledCatalogs, catalogId) as CompiledCatalog | undefined) ?? (empty || undefined);
}

function uncompiled(): never {
  throw new Error(
    'The schema is not compiled. Load a2ui-catalog.js (or import a2ui-surface/catalog), or the output of "a2ui-surface compile".',
  );
}

/**
 * Adds a catalog, and draws the surfaces that waited for it. Its schema must be compiled already, or have the id of
 * a compiled one, unless there is a `compile`.
 */
export async function addCatalog(
  definition: CatalogDefinition,
  compile: (schema: CatalogSchema) => CompiledCatalog = uncompiled,
): Promise<Catalog> {
  const catalog = new Catalog(
    {...definition, schema: compiled(definition.schema) ?? compile(definition.schema)},
    impliedTraits,
  );
  check(catalog, definition);
  registry.add(catalog);
  return catalog;
}
