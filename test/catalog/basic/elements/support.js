import {surface} from '../../../support/messages.js';
import {mount} from '../../../support/mount.js';

/** Mounts a v0.9 surface, 400 px wide. */
export const show = (components, data, version) => mount(surface(components, data, version), {style: 'width: 400px'});

/** Mounts a surface of one component. */
export const one = (component, properties, data, version) =>
  show([{id: 'root', component, ...properties}], data, version);

/** Mounts a v0.8 surface of one component. */
export const legacy = (component, properties) =>
  mount([
    {surfaceUpdate: {surfaceId: 'main', components: [{id: 'root', component: {[component]: properties}}]}},
    {beginRendering: {surfaceId: 'main', root: 'root'}},
  ]);

export const data = (view) => view.element.getData('main');
export const box = (element) => element.getBoundingClientRect();
export const focused = (view) => view.element.shadowRoot.activeElement;
export const messages = (view) => view.$$('[part~=message]').map((message) => message.textContent);
export const required = (path, message) => ({condition: {call: 'required', args: {value: {path}}}, message});
