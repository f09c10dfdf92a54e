import {html, render} from 'lit';
import type {Accessibility, ComponentHost, FailedCheck} from '../../../src/view/component.ts';
import {basicStrings} from '../strings.ts';
import {build, describe, setAttribute, uniqueId} from './dom.ts';

type Owner = HTMLElement & {a2ui: ComponentHost; accessibility?: Accessibility};

export const isError = (check: FailedCheck): boolean => check.severity === 'error';

export const wording = (check: FailedCheck, {strings}: ComponentHost): string =>
  check.message || (strings.invalid ?? basicStrings.invalid);

/** The box for the messages of each element that has had anything to say of its control. */
const boxes = new WeakMap<Owner, HTMLElement>();

/**
 * Shows failed checks at the end of an element, and ties them and the agent's `accessibility` to its control. `name`
 * serves if that has no label.
 */
export function annotate(owner: Owner, control: Element, shown: FailedCheck[], name: string | false | undefined): void {
  const label = owner.accessibility?.label || name || undefined;
  const description = owner.accessibility?.description;
  if (!(label || description || shown.length || boxes.has(owner))) return;
  const box = boxes.get(owner) ?? Object.assign(build('div', 'a2ui-messages'), {id: uniqueId(), role: 'alert'});
  boxes.set(owner, box);
  describe(control, {label, description});
  setAttribute(control, 'aria-describedby', shown.length > 0 && box.id);
  if (!shown.length) return box.remove();
  const line = (check: FailedCheck) =>
    html`<div class=${check.severity} part="message ${check.severity}-message">${wording(check, owner.a2ui)}</div>`;
  render(shown.map(line), box);
  if (box !== owner.lastChild) owner.append(box);
}
