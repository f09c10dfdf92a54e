// `a2ui-surface`: the element with the basic catalog. As a script, its exports are the global `A2UI`.
import {html, nothing, render} from 'lit/html.js';
import {defineElements} from './element/define.js';

export * from './core.js';
export type {A2uiEventMap} from './element/events.js';
export {A2uiSurfaceElement} from './element/surface-element.js';
export type {Source, Status} from './transport/connection.js';
export type {
  ActionHandle,
  ActionOutcome,
  ComponentElement,
  ComponentHost,
  ElementOptions,
  FailedCheck,
  FireDetail,
  WriteDetail,
} from './view/component.js';
export type {Change} from './view/stage.js';
export type {Strings} from './view/strings.js';

// For add-on scripts, and for those that `a2ui-surface compile` writes.
export {addCatalog, compiledCatalogs} from './catalogs.js';
export const lit: Pick<typeof import('lit/html.js'), 'html' | 'nothing' | 'render'> = {
  html,
  nothing,
  render,
};

defineElements();
