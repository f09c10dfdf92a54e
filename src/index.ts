// `a2ui-surface`: the element with the basic catalog. As a script, its exports are the global `A2UI`.
import {html, LitElement, nothing, render, svg} from 'lit';
import {elements} from '../catalog/basic/elements/index.ts';
import {basicStyleSheet} from '../catalog/basic/elements/public.ts';
import {basicTag} from '../catalog/basic/index.ts';
import {basicStrings} from '../catalog/basic/strings.ts';
import {catalogDefaults} from './element/catalog-defaults.ts';
import {A2uiSurfaceElement} from './element/surface-element.ts';
import {OnDemand} from './protocol/on-demand.ts';
import {mappings} from './view/mapped.ts';

export * from '../catalog/basic/elements/public.ts';
export * from './core.ts';
export type {A2uiEventMap} from './element/events.ts';
export type {SavedConversation} from './element/saved.ts';
export {A2uiSurfaceElement};
export type {ElementMapping} from './protocol/element-mapping.ts';
export type {Target} from './protocol/functions.ts';
export type {Source, Status} from './transport/connection.ts';
export type {Interrupt, InterruptAnswer, PageTool} from './transport/turn.ts';
export type {
  Accessibility,
  ActionHandle,
  ActionOutcome,
  ComponentElement,
  ComponentHost,
  ElementOptions,
  FailedCheck,
  FireDetail,
  FireOptions,
  TextRange,
  Upload,
  WriteDetail,
} from './view/component.ts';
export type {Change} from './view/rendered.ts';
export type {Strings} from './view/strings.ts';

// For add-on scripts, and for those that `a2ui-surface compile` writes.
export {addCatalog, compiledCatalogs} from './catalogs.ts';
export {ConversationElement} from './element/conversation-element.ts';
export {readNumber} from './protocol/coerce.ts';
export {OnDemand};
export const lit: Pick<typeof import('lit'), 'LitElement' | 'html' | 'svg' | 'nothing' | 'render'> = {
  LitElement,
  html,
  svg,
  nothing,
  render,
};

/** Registers the element and the basic catalog's. A second copy of the library leaves the first in place. */
function defineElements(): void {
  if (customElements.get('a2ui-surface')) {
    if (customElements.get(basicTag('Text'))) return;
    return console.error(
      '[a2ui-surface] Another library has defined <a2ui-surface> already, so this one is not in use. Load only one of them.',
    );
  }
  mappings.wrappers = new OnDemand(
    'The code for mapped elements',
    () => import('../catalog/basic/elements/mapped/index.ts'),
  );
  catalogDefaults.styleSheets = () => [basicStyleSheet()];
  catalogDefaults.strings = {...catalogDefaults.strings, ...basicStrings};
  for (const [name, element] of Object.entries(elements)) customElements.define(basicTag(name), element);
  customElements.define('a2ui-surface', A2uiSurfaceElement);
}

if ('document' in globalThis) defineElements();
