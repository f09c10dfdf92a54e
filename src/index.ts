// `a2ui-surface`: the element with the basic catalog. As a script, its exports are the global `A2UI`.
import {html, nothing, render} from 'lit/html.js';
import {defineElements} from './element/define.ts';

export * from './core.ts';
export type {A2uiEventMap} from './element/events.ts';
export {A2uiSurfaceElement} from './element/surface-element.ts';
export type {Source, Status} from './transport/connection.ts';
export type {
  ActionHandle,
  ActionOutcome,
  ComponentElement,
  ComponentHost,
  ElementOptions,
  FailedCheck,
  FireDetail,
  WriteDetail,
} from './view/component.ts';
export type {Change} from './view/stage.ts';
export type {Strings} from './view/strings.ts';

// For add-on scripts, and for those that `a2ui-surface compile` writes.
export {addCatalog, compiledCatalogs} from './catalogs.ts';
export const lit: Pick<typeof import('lit/html.js'), 'html' | 'nothing' | 'render'> = {
  html,
  nothing,
  render,
};

defineElements();
