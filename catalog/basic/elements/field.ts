import {html, nothing, type PropertyDeclarations, type TemplateResult} from 'lit';
import type {FailedCheck} from '../../../src/view/component.ts';
import {annotate, isError} from './annotation.ts';
import {CheckedElement} from './checked.ts';
import {setAttribute, uniqueId} from './dom.ts';

const isFilled = (value: unknown): boolean => Boolean(Array.isArray(value) ? value.length : value);

/** True for the task in which a mouse button goes down, which is when a press moves the focus. */
let pressing = false;
let listening = false;

function notePress(): void {
  pressing = true;
  setTimeout(() => (pressing = false));
}

/**
 * What every input shares: a label, a value that is written back, and errors that wait their turn to show. A subclass
 * renders a control, or a group of them, with the id `controlId`.
 */
export abstract class BasicField<Value, Control extends HTMLElement = HTMLInputElement> extends CheckedElement {
  static override properties: PropertyDeclarations = {label: {}, value: {}};

  declare label?: string;
  declare value?: Value;
  #controlId?: string;
  #left?: boolean;
  #filled?: boolean;
  #invalid?: boolean;
  /** The attempts to submit that came before the agent last emptied the field. */
  #oldAttempts?: number;

  constructor() {
    super();
    this.addEventListener('focusout', this.#leave);
    if (!listening) addEventListener('mousedown', notePress, true);
    listening = true;
  }

  a2uiError(): string | false | undefined {
    return this.ownError?.();
  }

  /** Puts the value in the control. Templates cannot: they do not know what the visitor has changed. */
  protected show?(control: Control): void;

  /** What is wrong with the value, apart from the agent's checks. It holds a submit as they do. */
  protected ownError?(): string | false | undefined;

  protected get controlId(): string {
    return (this.#controlId ??= uniqueId());
  }

  protected get control(): Control | null | undefined {
    return this.querySelector<Control>(`#${this.controlId}`);
  }

  protected renderLabel(): TemplateResult | typeof nothing {
    return this.label
      ? html`<label class="a2ui-label" part="label" for=${this.controlId}>${this.label}</label>`
      : nothing;
  }

  /** The control's name when it needs one besides its `<label>`. */
  protected spokenName(): string | false | undefined {
    return !this.label && this.string('field');
  }

  protected write(value: Value): void {
    if (this.a2ui.readonly) return this.requestUpdate();
    // An unbound input hears nothing back, so it keeps the value itself.
    this.value = value;
    this.#filled = isFilled(value);
    this.a2ui.write(value);
    // The text may have changed though the value has not.
    this.requestUpdate();
  }

  /** The `keydown` listener of a single-line input. */
  protected submitOnEnter(event: KeyboardEvent): void {
    // Safari ends a composition before the keydown that confirmed it, and marks that key only by its code.
    if (event.key !== 'Enter' || event.repeat || event.isComposing || event.keyCode === 229) return;
    if (this.a2ui.submit()) event.preventDefault();
  }

  protected override updated(): void {
    // A field that the agent empties, as after a submit, starts afresh instead of turning red.
    const filled = isFilled(this.value);
    if (this.#filled && !filled) {
      this.#left = false;
      this.#oldAttempts = this.submitAttempts;
    }
    this.#filled = filled;

    const {control} = this;
    if (!control) return;
    this.show?.(control);
    const shown = this.#left || this.submitAttempts !== this.#oldAttempts ? this.#failures() : [];
    annotate(this, control, shown, this.spokenName());
    const invalid = shown.some(isError);
    if (invalid || this.#invalid) setAttribute(control, 'aria-invalid', invalid && 'true');
    this.#invalid = invalid;
  }

  #failures(): FailedCheck[] {
    const {checks = []} = this;
    const message = this.ownError?.();
    return message ? [...checks, {message, severity: 'error'}] : checks;
  }

  #leave(event: FocusEvent): void {
    if (this.contains(event.relatedTarget as Node | null)) return;
    const reveal = (): void => {
      this.#left = true;
      this.requestUpdate();
    };
    // A message that appeared during a press would move the thing being pressed from under the pointer.
    if (pressing) addEventListener('mouseup', reveal, {once: true, capture: true});
    else reveal();
  }
}
