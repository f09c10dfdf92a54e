// Components that a page has mapped onto a design system's elements.
import type {Definition} from '../protocol/definition.ts';
import type {ElementMapping} from '../protocol/element-mapping.ts';
import {OnDemand} from '../protocol/on-demand.ts';
import {create} from './placement.ts';
import type {RenderedSurface} from './rendered.ts';
import {reportToPage} from './report.ts';

interface Wrappers {
  createMapped(definition: Definition, mapping: ElementMapping): HTMLElement;
}

/** The entry file says where the elements come from that carry out a mapping. */
export const mappings: {wrappers?: OnDemand<Wrappers>} = {};

const inertControls = new OnDemand('The check of mapped elements', () => import('./inert-controls.ts'));

/** Has a control checked whose element shows no sign of knowing the element contract. */
export function reportIfUnmapped(view: RenderedSurface, definition: Definition, node: HTMLElement): void {
  if ('a2uiUpdate' in node || 'a2ui' in node || 'action' in node || 'checks' in node) return;
  inertControls.load().then(
    ({checkBareElement}) => checkBareElement(view, definition, node),
    (fault) => reportToPage(view, definition, fault),
  );
}

/** The element for a mapped component, or a stand-in while its code is on its way. `redraw` gets that promise. */
export function createMapped(
  view: RenderedSurface,
  definition: Definition,
  mapping: ElementMapping,
  redraw: (loaded: Promise<unknown>) => void,
): HTMLElement {
  const {wrappers} = mappings;
  const report = (fault: unknown): void => reportToPage(view, definition, fault);
  inertControls.load().then(({checkMapping}) => checkMapping(view, definition, mapping), report);
  if (wrappers?.module) return wrappers.module.createMapped(definition, mapping);
  const loading = wrappers?.load();
  loading?.catch(report);
  if (loading) redraw(loading);
  return create('div', 'placeholder');
}
