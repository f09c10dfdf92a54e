import {html, render} from 'lit/html.js';
import type {FailedCheck} from '../../../src/view/component.ts';
import {NamedComponent, build, describe, setAttribute, uniqueId} from './component.ts';

export const isError = (check: FailedCheck): boolean => check.severity === 'error';

/** A component that takes checks, and shows those that fail under its control. */
export abstract class CheckedComponent extends NamedComponent {
  checks?: FailedCheck[];
  submitAttempts?: number;
  #uid?: string;
  #messages?: HTMLElement;
  #annotated?: boolean;

  protected uid(): string {
    return (this.#uid ??= uniqueId());
  }

  protected wording(check: FailedCheck): string {
    return check.message || this.a2ui.strings.invalid;
  }

  /** Shows these checks, and ties them and the agent's `accessibility` to the control. `name` serves if that has no label. */
  protected annotate(control: Element, shown: FailedCheck[], name: string | false | undefined): void {
    const label = this.accessibility?.label || name;
    const description = this.accessibility?.description;
    const needed = Boolean(label || description || shown.length);
    if (!needed && !this.#annotated) return;
    this.#annotated = needed;
    describe(control, {label: label || undefined, description});
    const id = `${this.uid()}-messages`;
    setAttribute(control, 'aria-describedby', shown.length > 0 && id);
    if (!shown.length) return this.#messages?.remove();
    const box = (this.#messages ??= Object.assign(build('div', 'messages', ''), {id, role: 'alert'}));
    const lines = shown.map(
      (check) =>
        html`<div class=${check.severity} part="message ${check.severity}-message">${this.wording(check)}</div>`,
    );
    render(lines, box);
    if (box !== this.lastChild) this.append(box);
  }
}
