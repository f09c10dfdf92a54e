import {html, nothing, render} from 'lit/html.js';
import type {ActionHandle, ElementOptions, FailedCheck} from '../../../src/view/component.js';
import {CheckedComponent, isError} from './checked.js';
import {nameIfWordless, watchContent} from './naming.js';

export class Button extends CheckedComponent {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  child?: Node;
  variant?: string;
  action?: ActionHandle;
  #state?: 'pending' | 'failed';
  #tried = false;

  a2uiUpdate(): void {
    const {checks = [], variant = 'default'} = this;
    const {strings} = this.a2ui;
    const blocker = checks.find(isError);
    const pending = this.#state === 'pending';
    const shown: FailedCheck[] = this.#tried ? [...checks] : [];
    if (this.#state === 'failed') shown.push({message: strings.actionFailed, severity: 'error'});
    render(
      html`<button class="button ${variant}" part="control ${variant}-control" type="button" aria-disabled=${blocker || pending ? 'true' : nothing} aria-busy=${pending || nothing} title=${blocker ? this.wording(blocker) : nothing} @click=${this.#press}>${this.child}</button>${this.messages(shown)}`,
      this,
      {host: this},
    );
    const control = this.firstElementChild!;
    const name = nameIfWordless(control, strings.button);
    if (name) watchContent(control, this);
    this.annotate(control, shown, name);
  }

  async #press(event: Event): Promise<void> {
    // A Modal around this button stays shut when the press comes to nothing.
    if (this.checks?.some(isError)) event.preventDefault();
    if (this.#state === 'pending') return;
    let outcome = this.action?.();
    if (typeof outcome === 'object') {
      this.#state = 'pending';
      this.a2uiUpdate();
      outcome = await outcome;
    }
    this.#state = outcome === 'failed' ? outcome : undefined;
    // After a success the agent may empty the form, which is not the visitor's mistake.
    this.#tried = outcome !== 'done';
    this.a2uiUpdate();
  }
}
