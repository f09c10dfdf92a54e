import type {Catalog} from './catalog.ts';
import type {CatalogSchema} from './catalog-schema.ts';
import type {Edition} from './messages.ts';

/** The catalogs that a renderer knows, by id. The first one added is the default. */
export class Registry {
  /** Called after a catalog is added. */
  readonly listeners = new Set<() => void>();
  readonly #catalogs = new Map<string, Catalog>();

  constructor(catalogs: Catalog[] = []) {
    for (const catalog of catalogs) this.add(catalog);
  }

  /** A catalog that takes the id of an earlier one replaces it under all its names. */
  add(catalog: Catalog): void {
    const replaced = this.#catalogs.get(catalog.id);
    for (const [id, known] of this.#catalogs) if (known === replaced) this.#catalogs.set(id, catalog);
    for (const id of [catalog.id, ...catalog.aliases]) this.#catalogs.set(id, catalog);
    for (const listener of this.listeners) listener();
  }

  get(id: string): Catalog | undefined {
    return this.#catalogs.get(id);
  }

  get first(): Catalog {
    return this.#catalogs.values().next().value!;
  }

  get all(): Catalog[] {
    return [...new Set(this.#catalogs.values())];
  }

  /** The ids to announce for an edition: those of official catalogs name the edition, and others serve in all. */
  ids(edition: Edition): string[] {
    const ownFolder = `https://a2ui.org/specification/v${edition.replace('.', '_')}`;
    return [...this.#catalogs.keys()].filter((id) => id.startsWith(ownFolder) || !isOfficial(id));
  }

  /** The documents to teach a model: the default catalog and the page's own, each under an id for the edition. */
  schemas(edition: Edition): CatalogSchema[] {
    const ids = this.ids(edition);
    return this.all
      .filter((catalog, index) => !index || !isOfficial(catalog.id))
      .map((catalog) =>
        catalog.schema(
          edition,
          ids.find((id) => this.get(id) === catalog),
        ),
      );
  }
}

export const isOfficial = (id: string): boolean =>
  /^(?:a2ui\.org:|https:\/\/(?:a2ui\.(?:org|dev)\/specification|raw\.githubusercontent\.com\/google\/A2UI)\/)/.test(id);
