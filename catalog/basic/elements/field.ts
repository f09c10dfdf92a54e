import {html, nothing, render, type TemplateResult} from 'lit/html.js';
import type {FailedCheck, WriteDetail} from '../../../src/view/component.ts';
import {CheckedComponent, isError} from './checked.ts';
import {setAttribute} from './component.ts';

const isFilled = (value: unknown): boolean => Boolean(Array.isArray(value) ? value.length : value);

/** True for the task in which a mouse button goes down, which is when a press moves the focus. */
let pressing = false;
let listening = false;

function notePress(): void {
  pressing = true;
  setTimeout(() => (pressing = false));
}

/** What every input shares: a label, a value that is written back, and checks that wait their turn to show. */
export abstract class Field<Value, Control extends HTMLElement = HTMLInputElement> extends CheckedComponent {
  label?: string;
  value?: Value;
  #left?: boolean;
  #filled?: boolean;
  /** The attempts to submit that came before the agent last emptied the field. */
  #oldAttempts?: number;

  constructor() {
    super();
    this.addEventListener('focusout', this.#leave);
    if (!listening) addEventListener('mousedown', notePress, true);
    listening = true;
  }

  /** Draws the label and the control, and returns the control. */
  protected abstract draw(): Control;

  /** Draws with a template in which the control is the first thing with an id. */
  protected render(template: TemplateResult): Control {
    render(template, this, {host: this});
    return this.querySelector<Control>('[id]')!;
  }

  /** Puts the value in the control. Templates cannot: they do not know what the visitor has changed. */
  protected abstract show(control: Control): void;

  /** What is wrong with the value, apart from the agent's checks. */
  protected fault?(): string | false | undefined;

  protected caption(): TemplateResult | typeof nothing {
    return this.label ? html`<label class="label" part="label" for=${this.uid()}>${this.label}</label>` : nothing;
  }

  /** The control's name when it needs one besides its `<label>`. */
  protected spokenName(): string | false | undefined {
    return !this.label && this.a2ui.strings.field;
  }

  protected write(value: Value): void {
    // An unbound input hears nothing back, so it keeps the value itself.
    this.value = value;
    this.#filled = isFilled(value);
    this.dispatchEvent(new CustomEvent<WriteDetail>('a2ui-write', {bubbles: true, detail: {value}}));
    this.a2uiUpdate();
  }

  #leave(event: FocusEvent): void {
    if (this.#left || this.contains(event.relatedTarget as Node | null)) return;
    const reveal = (): void => {
      this.#left = true;
      this.a2uiUpdate();
    };
    // A message that appeared during a press would move the thing being pressed from under the pointer.
    if (pressing) addEventListener('mouseup', reveal, {once: true, capture: true});
    // Focus also leaves when the element is removed, which is no moment to change the DOM.
    else queueMicrotask(reveal);
  }

  a2uiUpdate(): void {
    // A field that the agent empties, as after a submit, starts afresh instead of turning red.
    const filled = isFilled(this.value);
    if (this.#filled && !filled) [this.#left, this.#oldAttempts] = [false, this.submitAttempts];
    this.#filled = filled;

    const shown: FailedCheck[] = [];
    if (this.#left || this.submitAttempts !== this.#oldAttempts) {
      shown.push(...(this.checks ?? []));
      const message = this.fault?.();
      if (message) shown.push({message, severity: 'error'});
    }
    const control = this.draw();
    this.annotate(control, shown, this.spokenName());
    setAttribute(control, 'aria-invalid', shown.some(isError) && 'true');
    this.show(control);
  }
}
