import {html, nothing, type TemplateResult} from 'lit';
import type {Definition} from '../../../../src/protocol/definition.ts';
import type {ElementMapping} from '../../../../src/protocol/element-mapping.ts';
import type {ElementOptions, FailedCheck} from '../../../../src/view/component.ts';
import {annotate, isError} from '../annotation.ts';
import {CheckedElement} from '../checked.ts';
import {nameIfWordless, watchContent} from '../naming.ts';
import {Mapper} from './mapper.ts';

/** Anything but an input that a design system draws: a button, tabs, a dialog, a badge. */
export class MappedElement extends CheckedElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  a2uiReveal?: (child: HTMLElement) => void;
  readonly #mapper: Mapper;
  readonly #isButton: boolean;
  /** The property whose child stands in the dialog. */
  readonly #dialog: string | undefined;
  /** Collects the ARIA attributes that are meant for the control. */
  readonly #aria = document.createElement('span');

  constructor(definition: Definition, mapping: ElementMapping, isButton: boolean) {
    super();
    this.#isButton = isButton;
    this.#mapper = new Mapper(definition, mapping, {
      write: (value, property) => this.a2ui.write(value, property),
      fire: (property, event) => this.#fire(property, event),
    });
    const {open, reveal} = mapping;
    if (reveal) this.a2uiReveal = (child) => reveal(this.#mapper.element, child);
    if (open) {
      this.#dialog = definition.traits.dialog ?? 'content';
      this.a2uiReveal = (child) => child === this.#content && this.#open();
    }
    if (isButton) watchContent(this.#mapper.element);
  }

  get a2uiContainer(): HTMLElement {
    return this.#mapper.element;
  }

  get disabled(): boolean {
    return this.#mapper.values.disabled === true;
  }

  get #content(): unknown {
    return this.#dialog && this.#mapper.values[this.#dialog];
  }

  get #triggers(): HTMLElement[] {
    return Object.values(this.#mapper.values).filter(
      (value) => value instanceof HTMLElement && value !== this.#content,
    );
  }

  a2uiSet(name: string, value: unknown): void {
    this.#mapper.values[name] = value;
  }

  override focus(options?: FocusOptions): void {
    this.#mapper.element.focus(options);
  }

  protected override render(): TemplateResult {
    const mapper = this.#mapper;
    const {busy, readonly} = this.a2ui;
    this.setClasses('a2ui-mapped', this.#isButton && 'a2ui-button', this.#isButton && readonly && 'readonly');
    if (!this.#dialog) {
      mapper.update({busy, readonly});
      return html`${mapper.element}`;
    }
    const triggers = this.#triggers;
    const words = triggers.map(({textContent}) => textContent.trim()).join(' ');
    mapper.update({label: this.accessibility?.label || words || this.string('dialog')}, this.#content);
    // A trigger with no button of its own, such as an image, is made into one.
    const bare =
      triggers.length > 0 && !triggers.some((node) => node.matches('.a2ui-button, :has(.a2ui-button, button)'));
    return html`<div class="a2ui-trigger" part="trigger" role=${bare ? 'button' : nothing} tabindex=${bare ? 0 : nothing}
      aria-label=${bare && !words ? this.string('open') : nothing} @click=${this.#click} @keydown=${this.#key}
      >${triggers}</div>${mapper.element}`;
  }

  protected override firstUpdated(): void {
    if (this.#dialog && this.firstElementChild) watchContent(this.firstElementChild);
  }

  protected override updated(): void {
    const {element} = this.#mapper;
    if (this.#dialog) return;
    if (!this.#isButton) return annotate(this, element, [], undefined);
    const {busy, failure, readonly} = this.a2ui;
    const {checks = []} = this;
    const shown: FailedCheck[] = this.submitAttempts ? [...checks] : [];
    if (failure) shown.push({message: failure, severity: 'error'});
    const aria = this.#aria;
    aria.ariaBusy = busy ? 'true' : null;
    aria.ariaDisabled = busy || readonly || checks.some(isError) ? 'true' : null;
    annotate(this, aria, shown, !element.label && nameIfWordless(element, () => this.string('button')));
    void this.#mapper.describe(aria, this.querySelector(':scope > .a2ui-messages'));
  }

  /** Cancels the event if an error holds the press, so that a dialog around this button stays shut. */
  #fire(property: string, event: Event): void {
    const attempts = this.submitAttempts ?? 0;
    if (!this.disabled) void this.#mapper.values[property]?.();
    if (this.disabled || (this.submitAttempts ?? 0) > attempts) event.preventDefault();
  }

  #open(): void {
    const {element, mapping} = this.#mapper;
    if (mapping.open) element[mapping.open] = true;
    this.#mapper.forget('open');
    this.a2ui.write(true, 'open');
  }

  #click(event: Event): void {
    if (!event.defaultPrevented) this.#open();
  }

  #key(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    this.#open();
  }
}
