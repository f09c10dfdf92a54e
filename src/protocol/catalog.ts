import {functionsByName, schemaFor, type CatalogSchema} from './catalog-schema.ts';
import type {ElementMapping} from './element-mapping.ts';
import type {CatalogFunction} from './functions.ts';
import {mapValues, sameJson} from './json.ts';
import type {Edition} from './messages.ts';
import type {Spec} from './shape.ts';
import type {TraitRules} from './traits.ts';

export type Specs = Record<Edition, {components: Record<string, Spec>; functions: Record<string, Spec>}>;

/** What `a2ui-surface compile` makes of a catalog document. Both functions are there to put off work until needed. */
export interface CompiledCatalog {
  catalogId: string;
  /** The components and functions that it takes from the standard catalog by `$ref`. */
  borrowed?: string[];
  document(): CatalogSchema;
  specs(equal: typeof sameJson): Specs;
}

export interface CatalogOptions {
  /** The custom element that draws each component, inherited ones included: its tag, or a mapping onto it. */
  elements?: Record<string, string | ElementMapping> | ((component: string) => string);
  /** A catalog whose components and functions this one has too. */
  extends?: Catalog;
  /** Inherited components and functions to leave out. */
  omit?: string[];
  /** Further ids that name this catalog. */
  aliases?: string[];
}

interface CatalogParts extends CatalogOptions {
  schema: CompiledCatalog;
  functions?: Record<string, CatalogFunction>;
}

export interface ComponentType {
  name: string;
  spec: Spec;
  traits?: TraitRules;
  tag?: string;
  mapping?: ElementMapping;
}

export interface FunctionType {
  spec: Spec;
  body?: CatalogFunction;
}

/** Gives the traits that a component has by convention, beside those that its schema declares. */
export type ImpliedTraits = (component: string, spec: Spec) => TraitRules | undefined;

interface Contents {
  components?: Map<string, ComponentType>;
  functions?: Map<string, FunctionType>;
  schema?: CatalogSchema;
}

const own = <T>(table: Record<string, T> | undefined, name: string): T | undefined =>
  table && Object.hasOwn(table, name) ? table[name] : undefined;

/** A copy of a function's schema sets its own rules, but the inherited body must get its arguments as it expects them. */
function forBodyOf(original: Spec, copy: Spec): Spec {
  const properties = mapValues(copy.shape.properties, (shape, name) => ({
    ...(own(original.shape.properties, name) ?? shape),
    validate: shape.validate,
  }));
  return {requiresUserActivation: original.requiresUserActivation, ...copy, shape: {...copy.shape, properties}};
}

/** The components and functions that an agent may use, by name. */
export class Catalog {
  readonly id: string;
  readonly aliases: string[];
  readonly #definition: CatalogParts;
  readonly #impliedTraits: ImpliedTraits | undefined;
  #base: Catalog | undefined;
  #specs: Specs | undefined;
  #contents: {[edition in Edition]?: Contents} = {};

  constructor(definition: CatalogParts, impliedTraits?: ImpliedTraits) {
    this.id = definition.schema.catalogId;
    this.aliases = definition.aliases ?? [];
    this.#definition = definition;
    this.#impliedTraits = impliedTraits;
    this.#base = definition.extends;
  }

  components(edition: Edition): ReadonlyMap<string, ComponentType> {
    return ((this.#contents[edition] ??= {}).components ??= this.#joinComponents(edition));
  }

  functions(edition: Edition): ReadonlyMap<string, FunctionType> {
    return ((this.#contents[edition] ??= {}).functions ??= this.#joinFunctions(edition));
  }

  /** The whole document for one edition, with what it inherits, and under another of its ids if one is given. */
  schema(edition: Edition, catalogId?: string): CatalogSchema {
    const schema = ((this.#contents[edition] ??= {}).schema ??= this.#joinSchemas(edition));
    return !catalogId || catalogId === schema.catalogId ? schema : {...schema, catalogId};
  }

  /** @internal Whether this is the other catalog or is built on it. */
  inherits(other: Catalog): boolean {
    return this === other || (this.#base?.inherits(other) ?? false);
  }

  /** @internal Inherits from whichever catalog now has the id of the one that this extends. */
  rebase(current: (id: string) => Catalog | undefined): void {
    const declared = this.#definition.extends;
    if (!declared) return;
    const base = current(declared.id);
    this.#base = base && declared.id !== this.id && !base.inherits(this) ? base : declared;
    this.#contents = {};
  }

  #ownSpecs(edition: Edition): Specs[Edition] {
    this.#specs ??= this.#definition.schema.specs(sameJson);
    return this.#specs[edition];
  }

  #kept<T>(inherited: Iterable<[string, T]> = []): Map<string, T> {
    const kept = new Map(inherited);
    for (const name of this.#definition.omit ?? []) kept.delete(name);
    return kept;
  }

  #joinComponents(edition: Edition): Map<string, ComponentType> {
    const {elements} = this.#definition;
    const inherited = this.#base?.components(edition);
    const types = this.#kept(inherited);
    for (const [name, spec] of Object.entries(this.#ownSpecs(edition).components)) {
      const implied = this.#impliedTraits?.(name, spec);
      const traits = implied ? {...implied, ...spec.traits} : spec.traits;
      const {tag, mapping} = inherited?.get(name) ?? this.#definition.extends?.components(edition).get(name) ?? {};
      types.set(name, {name, spec, traits, tag, mapping});
    }
    for (const [name, type] of types) {
      const element = typeof elements === 'function' ? elements(name) : own(elements, name);
      if (typeof element === 'string') types.set(name, {...type, tag: element, mapping: undefined});
      else if (element) types.set(name, {...type, tag: element.tag, mapping: element});
    }
    return types;
  }

  #joinFunctions(edition: Edition): Map<string, FunctionType> {
    const inherited = this.#base?.functions(edition);
    const types = this.#kept(inherited);
    for (const [name, spec] of Object.entries(this.#ownSpecs(edition).functions)) {
      const original = own(this.#definition.functions, name) ? undefined : inherited?.get(name);
      types.set(name, original?.body ? {spec: forBodyOf(original.spec, spec), body: original.body} : {spec});
    }
    for (const [name, {spec}] of types) {
      const body = own(this.#definition.functions, name);
      if (body) types.set(name, {spec, body});
    }
    return types;
  }

  #joinSchemas(edition: Edition): CatalogSchema {
    const schema = schemaFor(this.#definition.schema.document(), edition);
    const base = this.#base?.schema(edition) ?? {catalogId: ''};
    const join = <T>(inherited: Record<string, T> = {}, added: Record<string, T> = {}): Record<string, T> => ({
      ...Object.fromEntries(this.#kept(Object.entries(inherited))),
      ...added,
    });
    return {
      ...base,
      ...schema,
      components: join(base.components, schema.components),
      functions: join(functionsByName(base), functionsByName(schema)),
      $defs: {...base.$defs, ...schema.$defs},
    };
  }
}
