import {describeCatalog, type CatalogDescription, type Signature} from '../../compile/describe.ts';
import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote} from '../../protocol/errors.ts';
import {member, sameJson} from '../../protocol/json.ts';
import type {Edition} from '../../protocol/messages.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';

const descriptions = new WeakMap<CatalogSchema, CatalogDescription>();

export function described(schema: CatalogSchema): CatalogDescription {
  if (!descriptions.has(schema)) descriptions.set(schema, describeCatalog(schema));
  return descriptions.get(schema)!;
}

/** How an edition writes the protocol's own keys. */
export interface Spelling {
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
  return {modern, version: modern ? '1.0' : 'v0.9', path, call, checks, accessibility};
}

export type Section = 'components' | 'functions';

export interface Entry {
  signature: Signature;
  /** Set when the entry is not from the surface's own catalog. */
  catalogId?: string;
}

/** A v0.9 surface has one catalog, chosen before its components are known: take the one that adds most to the default. */
function widest([first, ...others]: CatalogSchema[]): CatalogSchema {
  const size = (catalog: CatalogSchema): number => Object.keys(catalog.components ?? {}).length;
  const includesFirst = (catalog: CatalogSchema): boolean =>
    Object.entries(first.components ?? {}).every(([name, schema]) =>
      sameJson(schema, member(catalog.components, name)),
    );
  return others.reduce((best, other) => (size(other) > size(best) && includesFirst(other) ? other : best), first);
}

/** The components and functions that one surface can name. */
export class Vocabulary {
  readonly spelling: Spelling;
  /** The surface's catalog. An id that is not on offer stays as it was written, for the renderer to judge. */
  readonly catalogId: string;
  readonly #home: CatalogDescription;
  readonly #catalogs: CatalogSchema[];

  /** `known` is the catalog that the renderer has under `catalogId`. */
  constructor(spelling: Spelling, catalogs: CatalogSchema[], catalogId?: string, known?: CatalogSchema) {
    if (!catalogs.length) throw new Error('No catalog is on offer.');
    const named = catalogs.find((catalog) => catalog.catalogId === catalogId) ?? known;
    this.spelling = spelling;
    this.#catalogs = catalogs;
    this.#home = described(named ?? (catalogId || spelling.modern ? catalogs[0] : widest(catalogs)));
    this.catalogId = catalogId ?? this.#home.catalogId;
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
    const name = call.text;
    const own = this.#home[section].get(name);
    if (own && (catalogId === undefined || catalogId === this.catalogId)) return {signature: own};
    if (catalogId !== undefined && !this.#catalogs.some((catalog) => catalog.catalogId === catalogId)) {
      throw new CompileError(call, `Unknown catalog ${quote(catalogId)}`);
    }
    const holders = this.#holders(section, name).filter(
      (holder) => (catalogId ?? holder.catalogId) === holder.catalogId,
    );
    if (!holders.length) throw new CompileError(call, `Unknown ${section.slice(0, -1)} ${quote(name)}`);
    const signature = holders[0][section].get(name)!;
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
