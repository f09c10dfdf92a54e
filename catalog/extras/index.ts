// `a2ui-surface/extras`: Table, Chart and Progress, defined as a page would define its own components.
import {basicCatalog, defineCatalog, type Catalog} from '../../src/index.ts';
import schema from './catalog.generated.js';
import {Chart} from './elements/chart.ts';
import {Progress} from './elements/progress.ts';
import {Table} from './elements/table.ts';

const elements = {Table, Chart, Progress};
const tagOf = (name: string): string => `a2ui-extras-${name.toLowerCase()}`;

if ('document' in globalThis && !customElements.get(tagOf('Table'))) {
  for (const [name, element] of Object.entries(elements)) customElements.define(tagOf(name), element);
}

/** The basic catalog and the three extras, under the id `a2ui-surface/extras`. It is in use from the moment of import. */
export const extrasCatalog: Promise<Catalog> = defineCatalog({
  schema,
  elements: Object.fromEntries(
    Object.keys(schema.document().components ?? {})
      .filter((name) => !basicCatalog.components('1.0').has(name))
      .map((name) => [name, tagOf(name)]),
  ),
  extends: basicCatalog,
});
