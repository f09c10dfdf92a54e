import type {Accessibility, ActionHandle, ElementOptions, FailedCheck} from '../../../src/view/component.ts';
import {basicStrings} from '../strings.ts';
import {annotate, isError, wording} from './annotation.ts';
import {build, setAttribute} from './dom.ts';
import {EMPTIED, nameIfWordless, watchContent} from './naming.ts';
import {adoptStyles} from './styles/index.ts';
import {BasicText} from './text.ts';
import {ThinElement} from './thin-element.ts';

export class BasicButton extends ThinElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static {
    this.reactive('child', 'variant', 'disabled', 'checks', 'submitAttempts', 'accessibility');
  }

  declare child?: Node;
  declare variant?: string;
  declare disabled?: boolean;
  declare checks?: FailedCheck[];
  declare submitAttempts?: number;
  declare accessibility?: Accessibility;
  action?: ActionHandle;
  #control?: HTMLButtonElement;
  #drawnVariant?: string;

  /** Nobody can know what a button does while its label is still on its way. */
  get #unavailable(): boolean {
    const {child} = this;
    const awaited = child instanceof Element && /\b(?:awaited|a2ui-placeholder)\b/.test(child.className);
    return Boolean(this.disabled || (awaited && !this.accessibility?.label && this.a2ui.streaming));
  }

  connectedCallback(): void {
    adoptStyles(this);
    if (!this.#control) this.requestUpdate();
  }

  a2uiPress(): void {
    this.#control?.click();
  }

  handleEvent(event: Event): void {
    if (event.type === EMPTIED) this.requestUpdate();
    else this.#press(event);
  }

  override focus(options?: FocusOptions): void {
    this.#control?.focus(options);
  }

  protected update(): void {
    const {child, checks = [], variant = 'default'} = this;
    const {busy, failure, readonly} = this.a2ui;
    const control = (this.#control ??= this.#build());
    if (variant !== this.#drawnVariant) {
      this.#drawnVariant = variant;
      control.className = `a2ui-control ${variant}`;
      control.setAttribute('part', `control ${variant}-control`);
    }
    if (child && control.firstChild !== child) control.replaceChildren(child);

    const blocker = checks.find(isError);
    // One that opens a dialog still does on a read-only surface.
    const off = Boolean(blocker || busy || this.#unavailable || (readonly && !control.ariaHasPopup));
    if (off || control.ariaDisabled) {
      setAttribute(control, 'aria-disabled', off && 'true');
      setAttribute(control, 'aria-busy', busy && 'true');
      setAttribute(control, 'title', blocker && wording(blocker, this.a2ui));
    }
    const shown: FailedCheck[] = this.submitAttempts ? [...checks] : [];
    if (failure) shown.push({message: failure, severity: 'error'});
    const name = nameIfWordless(control, () => this.a2ui.strings.button ?? basicStrings.button);
    annotate(this, control, shown, name);
    // An observer for each of a thousand buttons is dear, and the usual label tells when it loses its words.
    if (name || !(child instanceof BasicText)) watchContent(control);
  }

  #build(): HTMLButtonElement {
    this.setClasses('a2ui-button');
    const control = this.appendChild(build('button'));
    control.type = 'button';
    control.addEventListener('click', this);
    control.addEventListener(EMPTIED, this);
    return control;
  }

  /** Cancels the click if the press comes to nothing, so that a Modal around this button stays shut. */
  #press(event: Event): void {
    const attempts = this.submitAttempts ?? 0;
    if (this.#unavailable) return event.preventDefault();
    const held = this.action?.() === 'skipped' && (this.submitAttempts ?? 0) > attempts;
    if (held || this.checks?.some(isError)) event.preventDefault();
  }
}
