import type {ActionHandle, ElementOptions, FailedCheck} from '../../../src/view/component.ts';
import {CheckedComponent, isError} from './checked.ts';
import {build, setAttribute} from './component.ts';
import {nameIfWordless, watchContent} from './naming.ts';
import {Text} from './text.ts';

export class Button extends CheckedComponent {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  child?: Node;
  variant?: string;
  action?: ActionHandle;
  #control?: HTMLButtonElement;
  #variant?: string;
  #state?: 'pending' | 'failed';
  #tried?: boolean;

  a2uiUpdate(): void {
    const {child, checks = [], variant = 'default'} = this;
    const {strings} = this.a2ui;
    const blocker = checks.find(isError);
    const pending = this.#state === 'pending';
    const shown: FailedCheck[] = this.#tried ? [...checks] : [];
    if (this.#state === 'failed') shown.push({message: strings.actionFailed, severity: 'error'});
    const control = (this.#control ??= this.#build());
    if (variant !== this.#variant) {
      control.className = `button ${(this.#variant = variant)}`;
      control.setAttribute('part', `control ${variant}-control`);
    }
    if (child && control.firstChild !== child) control.replaceChildren(child);
    if (blocker || pending || control.hasAttribute('aria-disabled')) {
      setAttribute(control, 'aria-disabled', (blocker || pending) && 'true');
      setAttribute(control, 'aria-busy', pending && 'true');
      setAttribute(control, 'title', blocker && this.wording(blocker));
    }
    this.annotate(control, shown, nameIfWordless(control, strings.button));
    // Most buttons hold just a Text, which tells them of its changes and spares them an observer.
    if (!(child instanceof Text)) watchContent(control);
  }

  #build(): HTMLButtonElement {
    const control = this.appendChild(build('button', ''));
    control.type = 'button';
    control.addEventListener('click', (event) => this.#press(event));
    return control;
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
