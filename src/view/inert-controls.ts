// Tells the page of an input or a button that draws and does nothing. Loaded on demand.
import type {Definition} from '../protocol/definition.ts';
import type {ElementMapping} from '../protocol/element-mapping.ts';
import {Fault} from '../protocol/errors.ts';
import {hasFired} from './actions.ts';
import {Host} from './host.ts';
import type {RenderedSurface} from './rendered.ts';
import {reportToPage} from './report.ts';
import {takesInput} from './roles.ts';
import {writers} from './writes.ts';

export function checkMapping(view: RenderedSurface, definition: Definition, {tag, write, fire}: ElementMapping): void {
  const {spec, properties, type} = definition;
  const needed = takesInput(definition) ? spec.checkable && 'write' : properties.action?.kind === 'action' && 'fire';
  if (!needed || {write, fire}[needed]) return;
  const message = `${type} is mapped to <${tag}> with no "${needed}", so it does nothing. Name the event that the element fires.`;
  reportToPage(view, definition, new Fault('INVALID_MAPPING', message));
}

const knownClasses = new WeakMap<object, boolean>();

/** An element needs no member to use the contract, but its code must then name one of our events, or its action. */
function namesContract(type: object | null): boolean {
  if (!type || type === HTMLElement) return false;
  const names =
    knownClasses.get(type) ?? (/a2ui|\.action\b/.test(String(type)) || namesContract(Object.getPrototypeOf(type)));
  knownClasses.set(type, names);
  return names;
}

const isNativeButton = (target: EventTarget): boolean =>
  target instanceof Element && target.matches('button, [role=button]');

/**
 * A form control that knows nothing of the contract is reported at once. Any other element may keep that knowledge
 * in a helper, so it is reported only once it has been used to no effect.
 */
export function checkBareElement(view: RenderedSurface, definition: Definition, node: HTMLElement): void {
  if (namesContract(node.constructor)) return;
  const report = (): void => checkMapping(view, definition, {tag: node.localName});
  if ('formAssociated' in node.constructor) return report();
  const judge = (): void => {
    const component = Host.componentAt(node);
    if (component && !hasFired(component) && !writers.has(component)) report();
  };
  const judgeSoon = (): void => void setTimeout(judge);
  if (takesInput(definition)) {
    node.addEventListener('input', () => node.addEventListener('focusout', judgeSoon), {once: true});
    return;
  }
  node.addEventListener('click', (event) => {
    if (definition.spec.checkable || event.composedPath().some(isNativeButton)) judgeSoon();
  });
}
