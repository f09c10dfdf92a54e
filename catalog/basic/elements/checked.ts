import {html, render, type PropertyDeclarations} from 'lit';
import type {Accessibility, FailedCheck} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {build, describe, setAttribute, uniqueId} from './dom.ts';

export const isError = (check: FailedCheck): boolean => check.severity === 'error';

/** A component that takes checks, and shows those that fail under its control. */
export abstract class CheckedElement extends BasicElement {
  static override properties: PropertyDeclarations = {
    checks: {attribute: false},
    submitAttempts: {attribute: false},
    accessibility: {attribute: false},
  };

  declare checks?: FailedCheck[];
  declare submitAttempts?: number;
  declare accessibility?: Accessibility;
  #controlId?: string;
  #messages?: HTMLElement;
  #annotated?: boolean;

  protected get controlId(): string {
    return (this.#controlId ??= uniqueId());
  }

  protected wording(check: FailedCheck): string {
    return check.message || this.string('invalid');
  }

  /** Shows these checks, and ties them and the agent's `accessibility` to the control. `name` serves if that has no label. */
  protected annotate(control: Element, shown: FailedCheck[], name: string | false | undefined): void {
    const label = this.accessibility?.label || name;
    const description = this.accessibility?.description;
    const needed = Boolean(label || description || shown.length);
    if (!needed && !this.#annotated) return;
    this.#annotated = needed;
    describe(control, {label: label || undefined, description});
    const id = `${this.controlId}-messages`;
    setAttribute(control, 'aria-describedby', shown.length > 0 && id);
    if (!shown.length) return this.#messages?.remove();
    this.#messages ??= Object.assign(build('div', 'a2ui-messages'), {id, role: 'alert'});
    const lines = shown.map(
      (check) =>
        html`<div class=${check.severity} part="message ${check.severity}-message">${this.wording(check)}</div>`,
    );
    render(lines, this.#messages);
    if (this.#messages !== this.lastChild) this.append(this.#messages);
  }
}
