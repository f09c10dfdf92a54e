import type {Catalog} from './catalog.ts';
import type {CatalogSchema} from './catalog-schema.ts';
import type {OldSpellings} from './codec.ts';
import type {Edition} from './messages.ts';

/** What catalogs borrow from the protocol's standard one without saying so. */
export interface Conventions {
  standard?: Catalog;
  /** Matches the file in a `$ref` to the standard catalog. */
  standardFile?: RegExp;
  /** The ids of the protocol's own catalogs, which every agent knows already. */
  officialIds?: ReadonlySet<string>;
  oldSpellings: OldSpellings;
}

const SPECIFICATION = 'https://a2ui.org/specification/';
const ON_GITHUB =
  /^https:\/\/(?:(?:www\.)?github\.com|raw\.githubusercontent\.com)\/(?:google|a2ui-project)\/a2ui\/.*?\/specification\/v?([\d._]+)\/(?:json\/)?([^?#]+)/i;

/** The id of the official file that has this address in the protocol's repository. */
function fromGitHub(address: string): string | undefined {
  const found = address.length < 500 && ON_GITHUB.exec(address);
  if (!found) return undefined;
  const folder = `v${found[1].replaceAll('.', '_')}`;
  // Drafts of later versions kept v0.8's name for the file.
  return `${SPECIFICATION}${folder}/${folder === 'v0_8' ? found[2] : found[2].replace('_definition', '')}`;
}

/** The catalogs that a renderer knows, by id. The first one added is the default. */
export class Registry {
  /** Called after a catalog is added. */
  readonly listeners = new Set<() => void>();
  readonly conventions: Conventions;
  readonly #catalogs = new Map<string, Catalog>();

  constructor(catalogs: Catalog[] = [], conventions: Conventions = {oldSpellings: {}}) {
    this.conventions = conventions;
    for (const catalog of catalogs) this.add(catalog);
  }

  /** A catalog that takes the id of an earlier one replaces it under all its names. */
  add(catalog: Catalog): void {
    const replaced = this.#catalogs.get(catalog.id);
    if (replaced) for (const [id, known] of this.#catalogs) if (known === replaced) this.#catalogs.set(id, catalog);
    for (const id of [catalog.id, ...catalog.aliases]) this.#catalogs.set(id, catalog);
    for (const listener of this.listeners) listener();
  }

  get(id: string): Catalog | undefined {
    return this.#catalogs.get(id) ?? this.#catalogs.get(fromGitHub(id) ?? id);
  }

  isOfficial(id: string): boolean {
    return this.conventions.officialIds?.has(id) ?? false;
  }

  get first(): Catalog {
    return this.#catalogs.values().next().value!;
  }

  get all(): Catalog[] {
    return [...new Set(this.#catalogs.values())];
  }

  /** The ids to announce for an edition: those of official catalogs name the edition, and others serve in all. */
  ids(edition: Edition): string[] {
    const ownFolder = `${SPECIFICATION}v${edition.replace('.', '_')}`;
    return [...this.#catalogs.keys()].filter((id) => id.startsWith(ownFolder) || !this.isOfficial(id));
  }

  /** The id by which to call a catalog in an edition. */
  idOf(catalog: Catalog, edition: Edition): string {
    return this.ids(edition).find((id) => this.get(id) === catalog) ?? catalog.id;
  }

  /** The documents to teach a model: the default catalog and the page's own, each under an id for the edition. */
  schemas(edition: Edition): CatalogSchema[] {
    return this.all
      .filter((catalog, index) => index === 0 || !this.isOfficial(catalog.id))
      .map((catalog) => catalog.schema(edition, this.idOf(catalog, edition)));
  }
}
