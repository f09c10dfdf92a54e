// Components that a page has mapped onto a design system's elements.
import type {Definition} from '../protocol/definition.ts';
import type {ElementMapping} from '../protocol/element-mapping.ts';
import {Fault} from '../protocol/errors.ts';
import type {OnDemand} from '../protocol/on-demand.ts';
import {create} from './placement.ts';
import type {RenderedSurface} from './rendered.ts';
import {reportToPage} from './report.ts';
import {takesInput} from './roles.ts';

interface Wrappers {
  createMapped(definition: Definition, mapping: ElementMapping): HTMLElement;
}

/** The entry file says where the elements come from that carry out a mapping. */
export const mappings: {wrappers?: OnDemand<Wrappers>} = {};

const CONTRACT = ['a2ui', 'a2uiUpdate', 'action', 'checks'];

/** Tells the page of a control that would draw and do nothing. */
function reportIfInert(view: RenderedSurface, definition: Definition, {tag, write, fire}: ElementMapping): void {
  const {spec, properties, type} = definition;
  const isInput = takesInput(definition);
  const missing = isInput
    ? spec.checkable && !write && 'write'
    : properties.action?.kind === 'action' && !fire && 'fire';
  if (!missing) return;
  const message = `${type} is mapped to <${tag}> with no "${missing}", so it does nothing. Name the event that the element fires.`;
  reportToPage(view, definition, new Fault('INVALID_MAPPING', message));
}

/** A bare tag is taken to need a mapping if it is a form control that shows no sign of knowing the element contract. */
export function reportIfUnmapped(view: RenderedSurface, definition: Definition, node: HTMLElement): void {
  if (!('formAssociated' in node.constructor) || CONTRACT.some((name) => name in node)) return;
  reportIfInert(view, definition, {tag: node.localName});
}

/** The element for a mapped component, or a stand-in while its code is on its way. `redraw` gets that promise. */
export function createMapped(
  view: RenderedSurface,
  definition: Definition,
  mapping: ElementMapping,
  redraw: (loaded: Promise<unknown>) => void,
): HTMLElement {
  const {wrappers} = mappings;
  reportIfInert(view, definition, mapping);
  if (wrappers?.module) return wrappers.module.createMapped(definition, mapping);
  const loading = wrappers?.load();
  loading?.catch((fault) => reportToPage(view, definition, fault));
  if (loading) redraw(loading);
  return create('div', 'placeholder');
}
