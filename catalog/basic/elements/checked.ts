import {html, nothing, type TemplateResult} from 'lit/html.js';
import type {FailedCheck} from '../../../src/view/component.js';
import {NamedComponent, setAttribute, uniqueId} from './component.js';

export const isError = (check: FailedCheck): boolean => check.severity === 'error';

/** A component that takes checks, and shows those that fail under its control. */
export abstract class CheckedComponent extends NamedComponent {
  checks?: FailedCheck[];
  submitAttempts?: number;
  protected readonly uid = uniqueId();

  protected wording(check: FailedCheck): string {
    return check.message || this.a2ui.strings.invalid;
  }

  protected messages(shown: FailedCheck[]): TemplateResult | typeof nothing {
    if (!shown.length) return nothing;
    const lines = shown.map(
      (check) =>
        html`<div class=${check.severity} part="message ${check.severity}-message">${this.wording(check)}</div>`,
    );
    return html`<div class="messages" id="${this.uid}-messages" role="alert">${lines}</div>`;
  }

  /** Ties the shown messages and the agent's `accessibility` to the control. `name` serves if that has no label. */
  protected annotate(control: Element, shown: FailedCheck[], name: string | false | undefined): void {
    setAttribute(control, 'aria-label', this.accessibility?.label || name);
    setAttribute(control, 'aria-description', this.accessibility?.description);
    setAttribute(control, 'aria-describedby', shown.length > 0 && `${this.uid}-messages`);
  }
}
