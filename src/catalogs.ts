// Puts the library and the basic catalog together.
import {conventions as basicConventions, impliedTraits} from '../catalog/basic/conventions.ts';
import {basicCatalog, minimalCatalog} from '../catalog/basic/index.ts';
import {Catalog, type CatalogOptions, type CompiledCatalog} from './protocol/catalog.ts';
import {
  standardParameters,
  withParsing,
  type CatalogDefinition,
  type CatalogSource,
} from './protocol/catalog-definition.ts';
import type {CatalogFunction} from './protocol/functions.ts';
import {isObject, mapValues, member} from './protocol/json.ts';
import {Registry, type Conventions} from './protocol/registry.ts';

export {basicCatalog};

export const conventions: Conventions = {
  ...basicConventions,
  standardFile: /(?:^|\/)(?:(?:basic|standard)_catalog(?:_definition)?|basic\/catalog)\.json$/,
  officialIds: new Set([basicCatalog, minimalCatalog].flatMap(({id, aliases}) => [id, ...aliases])),
};

type Compile = (schema: unknown, conventions: Conventions) => CompiledCatalog;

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

/** A built-in element such as `iframe` would give the agent's values a meaning of their own. */
const CUSTOM_TAG = /^[a-z][^\s/>A-Z]*-[^\s/>A-Z]*$/;

/** The first of the mistakes that would otherwise show only when an agent uses the catalog. */
function mistakeIn(
  catalog: Catalog,
  {elements = {}, functions = {}, omit = [], extends: base}: CatalogDefinition,
): string | undefined {
  if (base && !base.components) return '"extends" must be a catalog (await it if it is a promise)';
  const components = catalog.components('0.9');
  for (const name of Object.keys(elements)) {
    if (!components.has(name)) return `elements.${name} is not one of its components`;
  }
  for (const name of Object.keys(functions)) {
    if (!catalog.functions('0.9').has(name)) return `functions.${name} is not one of its functions`;
  }
  const inherited = base ?? (catalog.inherits(basicCatalog) ? basicCatalog : undefined);
  for (const name of omit) {
    if (!inherited?.components('0.9').has(name) && !inherited?.functions('0.9').has(name))
      return `it does not inherit "${name}"`;
  }
  for (const [name, {tag}] of components) {
    if (tag === undefined ? !('document' in globalThis) : CUSTOM_TAG.test(tag)) continue;
    const hint = !tag && !base && basicCatalog.components('0.9').has(name) ? ', or "extends" the basic catalog' : '';
    return `elements.${name} must be the tag of a custom element${hint}`;
  }
  return undefined;
}

/** The compiled form of a schema, where that takes no compiler. */
function precompiled(schema: unknown): CompiledCatalog | undefined {
  if (!isObject(schema)) return undefined;
  if (typeof schema.specs === 'function') return schema as unknown as CompiledCatalog;
  const catalogId = schema.catalogId ?? schema.$id;
  if (typeof catalogId !== 'string') return undefined;
  if (member(compiledCatalogs, catalogId)) return compiledCatalogs[catalogId];
  if ('components' in schema || 'functions' in schema) return undefined;
  const none = {components: {}, functions: {}};
  return {catalogId, document: () => ({...schema, catalogId}), specs: () => ({'0.8': none, '0.9': none, '1.0': none})};
}

function uncompiled(): never {
  throw new Error(
    'The schema is not compiled. Load a2ui-catalog.js (or import a2ui-surface/catalog), or the output of "a2ui-surface compile".',
  );
}

/** A document that refers to parts of the basic catalog inherits those, with their elements and bodies. */
function inheritance({borrowed}: CompiledCatalog, {omit = []}: CatalogOptions): CatalogOptions {
  if (!borrowed) return {};
  const all = [...basicCatalog.components('0.9').keys(), ...basicCatalog.functions('0.9').keys()];
  return {extends: basicCatalog, omit: [...omit, ...all.filter((name) => !borrowed.includes(name))]};
}

/** Makes a catalog without adding it. Throws an error that names the place of a fault in the schema. */
export function createCatalog(definition: CatalogDefinition, compile: Compile = uncompiled): Catalog {
  const schema = precompiled(definition.schema) ?? compile(definition.schema, conventions);
  const functions = mapValues(definition.functions ?? {}, (body, name) => {
    const parameters = standardParameters(definition.schema, name);
    return (parameters ? withParsing(parameters, body) : body) as CatalogFunction;
  });
  const inherited = definition.extends ? {} : inheritance(schema, definition);
  return new Catalog({...definition, ...inherited, schema, functions}, impliedTraits);
}

/**
 * Adds a catalog, and draws the surfaces that waited for it. Its schema must be compiled already, or have the id of
 * a compiled one, unless there is a `compile`.
 */
export async function addCatalog<Source extends CatalogSource | CompiledCatalog>(
  typed: CatalogDefinition<Source>,
  compile?: Compile,
): Promise<Catalog> {
  const definition: CatalogDefinition = typed;
  const catalog = createCatalog(definition, compile);
  const mistake = mistakeIn(catalog, definition);
  if (mistake) throw new Error(`The catalog "${catalog.id}" cannot be defined: ${mistake}.`);
  registry.add(catalog);
  return catalog;
}
