import {describeCatalog, type CatalogDescription, type Signature} from '../../compile/describe.ts';
import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote} from '../../protocol/errors.ts';
import {sameJson} from '../../protocol/json.ts';
import type {Edition} from '../../protocol/messages.ts';
import type {Shape} from '../../protocol/shape.ts';
import type {Compiled, FormatContext, Section} from '../format.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';

const descriptions = new WeakMap<CatalogSchema, CatalogDescription>();

export function described(schema: CatalogSchema): CatalogDescription {
  const description = descriptions.get(schema) ?? describeCatalog(schema);
  descriptions.set(schema, description);
  return description;
}

/** The shape of an object's member, if the catalog gives it one. */
export function shapeAt(shape: Shape, key: string): Shape | undefined {
  if (shape.kind !== 'object') return undefined;
  return Object.hasOwn(shape.properties, key) ? shape.properties[key] : shape.rest;
}

/** How an edition writes the protocol's own keys. */
export interface Spelling {
  edition: Edition;
  modern: boolean;
  version: string;
  path: string;
  call: string;
  checks: string;
  accessibility: string;
}

export function spellingOf(edition: Edition): Spelling {
  const modern = edition === '1.0';
  const [path, call, checks, accessibility] = ['path', 'call', 'checks', 'accessibility'].map((key) =>
    modern ? `@${key}` : key,
  );
  return {edition, modern, version: modern ? '1.0' : 'v0.9', path, call, checks, accessibility};
}

/** With no renderer to ask there is no `spec`, and values are judged where they arrive. */
export interface Entry extends Compiled {
  signature: Signature;
  /** Set when the entry is not from the surface's own catalog. */
  catalogId?: string;
}

const ownProperties = ({properties}: Signature): string[] =>
  Object.keys(properties).filter((name) => name !== 'weight');

/** Whether a catalog has each component of another, with its properties in the same positions. */
function includes(catalog: CatalogDescription, base: CatalogDescription): boolean {
  return [...base.components].every(([name, signature]) => {
    const other = catalog.components.get(name);
    const names = other && ownProperties(other);
    return names && ownProperties(signature).every((property, position) => property === names[position]);
  });
}

const homes = new WeakMap<CatalogSchema[], CatalogSchema>();

/**
 * The catalog of a surface that names none: the largest that includes the default one. In 1.0 further components are
 * found in any catalog, so there it must also add to the default's own components.
 */
export function homeOf(catalogs: CatalogSchema[], {modern}: Spelling): CatalogSchema {
  const [first, ...others] = catalogs;
  const base = described(first);
  const changesBase = ({components}: CatalogDescription): boolean =>
    [...base.components].some(([name, {properties}]) => !sameJson(properties, components.get(name)?.properties));
  const isWider = (best: CatalogSchema, other: CatalogDescription): boolean =>
    other.components.size > described(best).components.size && includes(other, base) && (!modern || changesBase(other));
  const home =
    homes.get(catalogs) ?? others.reduce((best, other) => (isWider(best, described(other)) ? other : best), first);
  homes.set(catalogs, home);
  return home;
}

/** The components and functions that one surface can name. */
export class Vocabulary {
  readonly spelling: Spelling;
  /** The surface's catalog. An id that is not on offer stays as it was written, for the renderer to judge. */
  readonly catalogId: string;
  readonly #home: CatalogDescription;
  readonly #catalogs: CatalogSchema[];
  readonly #context: FormatContext;
  readonly #entries = {components: new Map<string, Entry>(), functions: new Map<string, Entry>()};

  constructor(spelling: Spelling, context: FormatContext, catalogs: CatalogSchema[], catalogId?: string) {
    if (!catalogs.length) throw new Error('No catalog is on offer.');
    this.spelling = spelling;
    this.#context = context;
    this.#catalogs = catalogs;
    const offered = catalogs.find((catalog) => catalog.catalogId === catalogId);
    const home = catalogId
      ? (offered ?? context.catalog?.(catalogId, spelling.edition) ?? catalogs[0])
      : homeOf(catalogs, spelling);
    this.#home = described(home);
    this.catalogId = catalogId ?? home.catalogId;
  }

  /** Whether a call makes a component. Undefined for a name that nothing has. */
  isComponent(name: string): boolean | undefined {
    if (name === 'Event' || name === '_template' || name === '@index') return false;
    if (this.#home.components.has(name)) return true;
    if (this.#home.functions.has(name)) return false;
    if (this.#holders('components', name).length) return true;
    return this.#holders('functions', name).length ? false : undefined;
  }

  /** The surface's own catalog comes first; in 1.0, a name may also come from any one other. */
  find(section: Section, call: SyntaxNode, catalogId?: string): Entry {
    const cached = catalogId === undefined && this.#entries[section].get(call.text);
    if (cached) return cached;
    const found = this.#lookUp(section, call, catalogId);
    const holder = found.catalogId ?? this.#home.catalogId;
    const compiled = this.#context.compiled?.(holder, this.spelling.edition, section, call.text);
    const entry = {...found, ...compiled};
    if (catalogId === undefined) this.#entries[section].set(call.text, entry);
    return entry;
  }

  #lookUp(section: Section, call: SyntaxNode, catalogId?: string): Entry {
    const name = call.text;
    const own = this.#home[section].get(name);
    if (own && (catalogId === undefined || catalogId === this.catalogId)) return {signature: own};
    if (catalogId !== undefined && !this.#catalogs.some((catalog) => catalog.catalogId === catalogId)) {
      throw new CompileError(call, `Unknown catalog ${quote(catalogId)}`);
    }
    const holders = this.#holders(section, name).filter(
      (holder) => (catalogId ?? holder.catalogId) === holder.catalogId,
    );
    const signature = holders[0]?.[section].get(name);
    if (!signature) throw new CompileError(call, `Unknown ${section.slice(0, -1)} ${quote(name)}`);
    const ids = (): string => holders.map((holder) => quote(holder.catalogId)).join(' and ');
    if (!this.spelling.modern) throw new CompileError(call, `${name} is in ${ids()}: name that catalog in surface()`);
    if (holders.some((holder) => !sameJson(holder[section].get(name), signature))) {
      throw new CompileError(call, `${name} is in ${ids()}: choose one with catalogId=`);
    }
    return {signature, catalogId: holders[0].catalogId};
  }

  #holders(section: Section, name: string): CatalogDescription[] {
    return this.#catalogs.map(described).filter((catalog) => catalog[section].has(name));
  }
}
