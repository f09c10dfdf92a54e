import type {Catalog} from './catalog.ts';
import type {Codec, Sigil} from './codec.ts';
import type {Conventions} from './registry.ts';

/** Where the names of catalogs lead. */
export interface Catalogs {
  readonly conventions: Conventions;
  catalog(id: string): Catalog | undefined;
}

/** How one surface spells things, and where its names lead. */
export interface Dialect extends Catalogs {
  readonly codec: Codec;
  /** The codec's sigils, with the one first that this surface has been seen to use. */
  sigils: readonly Sigil[];
  /** The id of the catalog for components and calls that name none. Absent until the surface is created. */
  catalogId?: string;
}

export const createDialect = (codec: Codec, catalogs: Catalogs): Dialect => ({
  codec,
  sigils: codec.sigils,
  catalogId: undefined,
  conventions: catalogs.conventions,
  catalog: (id) => catalogs.catalog(id),
});
