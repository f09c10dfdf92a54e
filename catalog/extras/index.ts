// `a2ui-surface/extras`: what business screens need, defined as a page would define its own components.
import {basicCatalog, defineCatalog, type Catalog} from '../../src/index.ts';
import schema from './catalog.generated.js';
import * as classes from './elements/index.ts';
import {functions} from './functions/index.ts';

export * from './elements/index.ts';
export type {ExtrasStrings} from './strings.ts';

/** `ExtrasFileUpload` draws FileUpload, as `<a2ui-extras-file-upload>`. Button, Tabs and Modal keep their elements. */
const elements: Record<string, string> = {};

for (const [name, element] of Object.entries(classes)) {
  const tag = `a2ui${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  elements[name.replace('Extras', '')] = tag;
  if ('document' in globalThis && !customElements.get(tag)) customElements.define(tag, element);
}

/** The basic catalog and the extras, under the id `a2ui-surface/extras`. It is in use from the moment of import. */
export const extrasCatalog: Promise<Catalog> = defineCatalog({schema, elements, functions, extends: basicCatalog});
