// Brings a catalog document, in any of the forms in which they are published, into the one that the compiler reads.
import {functionsByName, resolveRef, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {expand} from '../protocol/codecs/inline-catalog.ts';
import {isObject, mapValues, member, put, type Json, type JsonObject} from '../protocol/json.ts';
import type {Conventions} from '../protocol/registry.ts';
import {copiesStandard, isV08Form, withCommonTypes, withNamedTypes} from './copied-types.ts';
import {withExactReferences} from './exact-references.ts';
import {fromLibraries} from './libraries.ts';
import {badSchema, mapSubschemas, partsOf, propertiesOf, withSiblings} from './subschemas.ts';

export interface CatalogDocument {
  schema: CatalogSchema;
  /** The components and functions that it takes from the standard catalog. */
  borrowed: string[];
}

type Section = 'components' | 'functions';
type Entries = Record<string, JsonObject>;

class DocumentReader {
  readonly borrowed = new Set<string>();
  readonly #document: CatalogSchema;
  readonly #conventions: Conventions;
  readonly #isV08: boolean;

  constructor(document: CatalogSchema, conventions: Conventions) {
    this.#document = document;
    this.#conventions = conventions;
    this.#isV08 = isV08Form(document.components as Json);
  }

  /** The entries of a section, which may also include whole sections or single entries by `$ref` and `allOf`. */
  section(section: Section, entries: Json, place = `/${section}`): JsonObject {
    if (!isObject(entries)) throw badSchema(place, 'it must be an object that holds each entry under its name');
    const {$ref, allOf, ...named} = entries;
    const result = typeof $ref === 'string' ? this.#included(section, $ref, place) : {};
    if (Array.isArray(allOf)) {
      Object.assign(result, ...allOf.map((part, index) => this.section(section, part, `${place}/allOf/${index}`)));
    }
    for (const [name, entry] of Object.entries(named)) {
      if (!this.#borrows(section, name, entry)) put(result, name, this.schema(entry, true));
    }
    return result;
  }

  /** A schema with the common types named, and with what it takes from the standard catalog written out. */
  schema(source: Json, isEntry = false): Json {
    if (!isObject(source)) return source;
    if (Array.isArray(source.items)) {
      // Older drafts of JSON Schema write a tuple so.
      const {items, additionalItems, ...others} = source;
      return this.schema({
        ...others,
        prefixItems: items,
        ...(additionalItems !== undefined && {items: additionalItems}),
      });
    }
    const {$ref, ...rest} = source;
    const standard = typeof $ref === 'string' && this.#standardFor($ref);
    if (standard && $ref.endsWith('/anyComponent')) this.#borrowAll(standard.components);
    if (standard && $ref.endsWith('/anyFunction')) this.#borrowAll(standard.functions);
    // The official files wrap each component's properties in an `allOf`.
    const target = standard && resolveRef(standard, $ref.replace(/\/allOf\/\d+/, ''));
    const inner = (schema: JsonObject) => ({
      ...mapSubschemas(schema, (part) => this.schema(part)),
      ...this.definitions(schema),
    });
    if (!standard || !isObject(target)) {
      const common = isEntry ? undefined : withCommonTypes(source, this.#isV08);
      return inner(common ?? (this.#isV08 ? withNamedTypes(source) : source));
    }
    const traits = target['x-traits'];
    return withSiblings({...expand(standard, target), ...(traits && {'x-traits': traits})}, inner(rest));
  }

  /** The tables of definitions that a document or a schema has, each read as a schema is. */
  definitions(holder: object): JsonObject {
    const tables: JsonObject = {};
    for (const key of ['$defs', 'definitions']) {
      const table = member(holder, key);
      if (isObject(table)) tables[key] = mapValues(table, (definition) => this.schema(definition));
    }
    return tables;
  }

  #included(section: Section, ref: string, place: string): JsonObject {
    const standard = this.#standardFor(ref);
    const target = standard || ref.startsWith('#') ? resolveRef(standard ?? this.#document, ref) : undefined;
    if (standard && ref.endsWith(`#/${section}`)) {
      this.#borrowAll(standard[section]);
      return {};
    }
    const name = ref.slice(ref.lastIndexOf('/') + 1);
    if (this.#borrows(section, name, {$ref: ref})) return {};
    if (!isObject(target)) {
      throw badSchema(`${place}/$ref`, `"${ref}" is not in this document or the basic catalog, and nothing is fetched`);
    }
    const ownName = partsOf(target)
      .map((part) => member(propertiesOf(part).component, 'const'))
      .find(Boolean);
    if (typeof ownName === 'string') return {[ownName]: {$ref: ref}};
    return this.section(section, target, ref.slice(1));
  }

  #borrowAll(entries: object = {}): void {
    for (const name of Object.keys(entries)) this.borrowed.add(name);
  }

  /** Notes an entry that is, or builds on, the standard one of its name. True if it adds nothing of its own. */
  #borrows(section: Section, name: string, entry: Json): boolean {
    if (!isObject(entry)) return false;
    const {standard, oldSpellings} = this.#conventions;
    const later = (member(oldSpellings[name], 'type') as string | undefined) ?? name;
    if (!standard?.[section]('0.9').has(later)) return false;
    const refers = ({$ref}: JsonObject): boolean =>
      typeof $ref === 'string' && $ref.endsWith(`#/${section}/${name}`) && this.#standardFor($ref) !== undefined;
    const isCopy = this.#isV08 && copiesStandard(name, entry, this.#conventions);
    const parts = partsOf(entry);
    if (!isCopy && !parts.some(refers)) return false;
    this.borrowed.add(later);
    const addsNothing = (part: JsonObject): boolean =>
      (!part.$ref || refers(part)) && Object.keys(part).every((key) => /^(?:\$ref|allOf|type|description)$/.test(key));
    return isCopy || parts.every(addsNothing);
  }

  /** The standard catalog, in the edition that a reference asks for, if the reference leads there. */
  #standardFor(ref: string): CatalogSchema | undefined {
    const [file] = ref.split('#');
    if (!file || file === this.#document.$id || file === this.#document.catalogId) return undefined;
    // `catalog.json` is the protocol's name for whichever catalog is in use.
    const local = resolveRef(this.#document, ref);
    const isElsewhere = file === 'catalog.json' && (local === undefined || member(local, '$ref') === ref);
    if (!isElsewhere && !this.#conventions.standardFile?.test(file)) return undefined;
    return this.#conventions.standard?.schema(/v1_0|v0_10/.test(file) ? '1.0' : '0.9');
  }
}

/** Throws an error that names the place of a fault. */
export function readDocument(given: unknown, conventions: Conventions = {oldSpellings: {}}): CatalogDocument {
  if (!isObject(given)) throw badSchema('/', 'a catalog must be an object');
  const schema = withExactReferences(fromLibraries(given));
  if (schema.$id) schema.catalogId ??= schema.$id;
  const reader = new DocumentReader(schema, conventions);
  const {components, functions} = schema;
  const document = {...schema, ...reader.definitions(schema)};
  if (components !== undefined) document.components = reader.section('components', components) as Entries;
  if (functions !== undefined) document.functions = reader.section('functions', functionsByName(schema)) as Entries;
  return {schema: document, borrowed: [...reader.borrowed]};
}
