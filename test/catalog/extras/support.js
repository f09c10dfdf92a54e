import {mount} from '../../support/mount.js';
import {load, surfaceOf} from '../custom/support.js';

export const EXTRAS = 'a2ui-surface/extras';
before(() => load('a2ui-extras'));

export const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Mounts a surface of one component, with its rows bound to `/rows` if there are any. */
export async function one(component, properties, rows, attributes = {}, settings = {}) {
  const root = {id: 'root', component, ...(rows && {rows: {path: '/rows'}}), ...properties};
  const view = await mount(surfaceOf(EXTRAS, [root], {rows}), {style: 'width: 600px', ...attributes}, settings);
  await frame();
  const textsOf = (nodes) => [...nodes].map((node) => node.textContent);
  return Object.assign(view, {
    texts: (selector) => textsOf(view.$$(selector)),
    cells: () => view.$$('[part=table-row]').map((row) => textsOf(row.cells)),
  });
}
