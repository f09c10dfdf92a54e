// For tests of a page's own catalogs.
import {create, update, write} from '../../support/messages.js';

export const common = (name, more) => ({$ref: `common_types.json#/$defs/${name}`, ...more});
export const object = (properties, more) => ({type: 'object', properties, ...more});
export const list = (items) => ({type: 'array', items});
export const fn = (args, more) => object({args: object(args)}, more);

/** The messages for a surface that uses this catalog. */
export const surfaceOf = (catalogId, components, data = {}, version = 'v0.9') => [
  create({catalogId}, version),
  write('/', data, version),
  update(components, version),
];

/** Adds a script from `dist/` to the test's page. */
export const load = (name) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), {src: `/dist/${name}.js`, onload, onerror})),
  );

/** The code and the path of each error. */
export const brief = (errors) => errors.map(({code, path}) => `${code} ${path ?? ''}`.trim());
