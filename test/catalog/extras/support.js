import {mount} from '../../support/mount.js';
import {click, find} from '../../support/visitor.js';
import {load, surfaceOf} from '../custom/support.js';

export const EXTRAS = 'a2ui-surface/extras';
before(() => Promise.all([load('a2ui-extras'), load('a2ui-express')]));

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

/** Mounts a screen written in Express. `shown` gives the visible text of what a selector finds. */
export async function screen(source, attributes = {}, settings = {}) {
  const text = `<a2ui>\nsurface("main", "${EXTRAS}")\n${source}\n</a2ui>`;
  const view = await mount(text, {format: 'express', style: 'width: 400px', ...attributes}, settings);
  await view.end();
  return Object.assign(view, {
    data: () => view.element.getData('main'),
    sent: () => view.actions.map(({context}) => context),
    focused: () => view.element.shadowRoot.activeElement,
    shown: (selector) => view.$$(selector).flatMap((node) => (node.checkVisibility() ? node.textContent.trim() : [])),
    messages: () => view.shown('[part~=message]'),
    press: async (name) => {
      await click(await find(view, 'button', name));
      await view.element.updateComplete;
    },
  });
}
