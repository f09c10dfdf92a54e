import {Catalog} from '../../src/protocol/catalog.ts';
import {kebabCase} from '../../src/protocol/names.ts';
import compiled from './catalog.generated.js';
import {functions} from './functions/index.ts';
import minimal from './minimal.generated.js';

const under = (site: string, paths: string): string[] =>
  paths.split(' ').map((path) => `https://${site}/specification/${path}.json`);

const V09 = 'v0_9/catalogs/basic/catalog v0_9/basic_catalog v0_9/standard_catalog';

export const basicTag = (component: string): string => `a2ui-basic-${kebabCase(component)}`;

/** The basic catalog, under every id that the protocol has given it. The current id of each edition comes first. */
export const basicCatalog = new Catalog({
  schema: compiled,
  elements: basicTag,
  functions,
  aliases: [
    ...under('a2ui.org', `${V09} v0_9_1/catalogs/basic/catalog v0_10/basic_catalog v0_10/catalogs/basic/catalog`),
    ...under('a2ui.org', 'v0_8/standard_catalog_definition v0_8/json/standard_catalog_definition'),
    ...under('a2ui.dev', `${V09} 0.9/standard_catalog_definition`),
    ...under('raw.githubusercontent.com/google/A2UI/refs/heads/main', '0.8/json/standard_catalog_definition'),
    'a2ui.org:standard_catalog_0_8_0',
  ],
});

/** The official minimal catalogs are parts of the basic one, with one more function. */
export const minimalCatalog = new Catalog({
  schema: minimal,
  extends: basicCatalog,
  functions,
  aliases: ['v0_8', 'v0_9', 'v0_10', 'v1_0'].flatMap((version) =>
    under('a2ui.org', `${version}/catalogs/minimal/minimal_catalog ${version}/catalogs/minimal/catalog`),
  ),
});
