import {functionsByName, schemaFor, type CatalogSchema} from './catalog-schema.ts';
import type {CatalogFunction} from './functions.ts';
import {member, sameJson} from './json.ts';
import type {Edition} from './messages.ts';
import type {ObjectShape, Spec} from './shape.ts';

export type Specs = Record<Edition, {components: Record<string, Spec>; functions: Record<string, Spec>}>;

/** What `a2ui-surface compile` makes of a catalog document. Both functions are there to put off work until needed. */
export interface CompiledCatalog {
  catalogId: string;
  document(): CatalogSchema;
  specs(equal: typeof sameJson): Specs;
}

export interface CatalogDefinition<Schema = CatalogSchema | CompiledCatalog> {
  schema: Schema;
  /** The tag of the custom element that draws each component, inherited ones included. */
  elements?: Record<string, string> | ((component: string) => string);
  /** Function bodies. In 1.0, a function without one is run by the agent. */
  functions?: Record<string, CatalogFunction>;
  /** A catalog whose components and functions this one has too. */
  extends?: Catalog;
  /** Inherited components and functions to leave out. */
  omit?: string[];
  /** Further ids that name this catalog. */
  aliases?: string[];
}

export interface ComponentType {
  spec: Spec;
  tag?: string;
}

export interface FunctionType {
  spec: Spec;
  body?: CatalogFunction;
}

const HARMLESS = /^(?:title|lang|dir|hidden|translate|spellcheck|draggable|inputMode|enterKeyHint|autocapitalize)$/;
/** What can be told without a DOM, so that the command refuses it too. */
const BUILT_IN =
  /^(?:(?:inner|outer)(?:HTML|Text)|textContent|style|className|slot|part|onclick|a2ui.*|submitAttempts)$/;

/** Throws if the agent could reach a built-in member of an element through one of a component's properties. */
export function checkPropertyNames(component: string, shape: ObjectShape): void {
  for (const [name, {kind}] of Object.entries(shape.properties)) {
    const builtIn = BUILT_IN.test(name) || name in (globalThis.HTMLElement ?? Object).prototype;
    if (name === 'children' ? !kind.startsWith('child') : builtIn && !HARMLESS.test(name)) {
      throw new Error(
        `Bad catalog schema at /components/${component}/properties/${name}: "${name}" is a built-in member of HTMLElement.`,
      );
    }
  }
}

/** The components and functions that an agent may use, by name. */
export class Catalog {
  readonly id: string;
  readonly aliases: string[];
  readonly #definition: CatalogDefinition<CompiledCatalog>;
  readonly #types = new Map<Edition, [Map<string, ComponentType>, Map<string, FunctionType>]>();
  readonly #schemas = new Map<Edition, CatalogSchema>();

  constructor(definition: CatalogDefinition<CompiledCatalog>) {
    this.id = definition.schema.catalogId;
    this.aliases = definition.aliases ?? [];
    this.#definition = definition;
  }

  components(edition: Edition): ReadonlyMap<string, ComponentType> {
    return this.#typesOf(edition)[0];
  }

  functions(edition: Edition): ReadonlyMap<string, FunctionType> {
    return this.#typesOf(edition)[1];
  }

  /** The whole document for one edition, with what it inherits, and under another of its ids if one is given. */
  schema(edition: Edition, catalogId?: string): CatalogSchema {
    let schema = this.#schemas.get(edition);
    if (!schema) {
      const own = schemaFor(this.#definition.schema.document(), edition);
      const base = this.#definition.extends?.schema(edition) ?? {catalogId: ''};
      schema = {
        ...base,
        ...own,
        components: Object.fromEntries(this.#merge(base.components, own.components)),
        functions: Object.fromEntries(this.#merge(functionsByName(base), functionsByName(own))),
        $defs: {...base.$defs, ...own.$defs},
      };
      this.#schemas.set(edition, schema);
    }
    return !catalogId || catalogId === schema.catalogId ? schema : {...schema, catalogId};
  }

  #merge<T>(inherited: Record<string, T> = {}, own: Record<string, T> = {}): [string, T][] {
    return [
      ...Object.entries(inherited).filter(([name]) => !this.#definition.omit?.includes(name)),
      ...Object.entries(own),
    ];
  }

  #typesOf(edition: Edition): [Map<string, ComponentType>, Map<string, FunctionType>] {
    let types = this.#types.get(edition);
    if (!types) {
      const {schema, elements, functions, extends: base} = this.#definition;
      const specs = schema.specs(sameJson)[edition];
      const join = <T extends {spec: Spec}>(
        key: keyof T,
        given: unknown,
        own: Record<string, Spec>,
        inherited?: ReadonlyMap<string, T>,
      ) => {
        const specsOf = Object.fromEntries([...(inherited ?? [])].map(([name, type]) => [name, type.spec]));
        return new Map(
          this.#merge(specsOf, own).map(([name, spec]) => [
            name,
            {
              spec,
              [key]: (typeof given === 'function' ? given(name) : member(given, name)) ?? inherited?.get(name)?.[key],
            } as T,
          ]),
        );
      };
      types = [
        join<ComponentType>('tag', elements, specs.components, base?.components(edition)),
        join<FunctionType>('body', functions, specs.functions, base?.functions(edition)),
      ];
      this.#types.set(edition, types);
    }
    return types;
  }
}
