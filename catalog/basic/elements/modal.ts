import {html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult} from 'lit';
import type {Accessibility, ComponentElement, ElementOptions} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {describe, setAttribute} from './dom.ts';
import {icon} from './icon.ts';
import {nameIfWordless, watchContent} from './naming.ts';

export class BasicModal extends BasicElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static override properties: PropertyDeclarations = {
    trigger: {attribute: false},
    content: {attribute: false},
    // The visitor may have opened or closed it since it was last set to the same.
    open: {type: Boolean, hasChanged: () => true},
    accessibility: {attribute: false},
  };

  declare trigger?: Node;
  declare content?: Node;
  /** Setting this opens or closes the dialog, and what the visitor does is written to its binding. */
  declare open?: boolean;
  declare accessibility?: Accessibility;
  #isOpen = false;
  #pressedBackdrop = false;
  #closeIcon?: Node;

  get #opener(): HTMLElement {
    return this.querySelector(':scope > .a2ui-trigger') as HTMLElement;
  }

  get #dialog(): HTMLDialogElement {
    return this.querySelector(':scope > dialog') as HTMLDialogElement;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#isOpen) this.#showModal();
  }

  a2uiReveal(child: HTMLElement): void {
    if (child === this.content && !this.#isOpen) this.#toggle(true);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('open')) this.#isOpen = Boolean(this.open);
  }

  protected override render(): TemplateResult {
    this.setClasses('a2ui-modal', !this.trigger && 'triggerless');
    this.#closeIcon ??= icon('close');
    const body = this.#isOpen
      ? html`<div class="stack">${this.content}</div><button class="a2ui-control borderless close" part="close"
          type="button" aria-label=${this.string('close')} @click=${this.#close}>${this.#closeIcon}</button>`
      : nothing;
    return html`<div class="a2ui-trigger" part="trigger" ?hidden=${!this.trigger} @click=${this.#show}
      @keydown=${this.#key}>${this.trigger}</div><dialog part="dialog" @close=${this.#closed}
      @pointerdown=${this.#point} @click=${this.#dismiss}>${body}</dialog>`;
  }

  protected override firstUpdated(): void {
    watchContent(this.#opener);
  }

  protected override updated(): void {
    const opener = this.#opener;
    const buttons = opener.querySelectorAll('button');
    // A trigger with no button of its own, such as an image, is made into one.
    const bare = !buttons.length && !opener.querySelector('.a2ui-button');
    setAttribute(opener, 'role', bare && 'button');
    setAttribute(opener, 'tabindex', bare && '0');
    setAttribute(opener, 'aria-haspopup', bare && 'dialog');
    setAttribute(opener, 'aria-label', bare && nameIfWordless(opener, () => this.string('open')));
    for (const button of buttons) {
      if (button.ariaHasPopup) continue;
      button.ariaHasPopup = 'dialog';
      (button.parentElement as ComponentElement).a2uiUpdate?.();
    }
    const label = this.accessibility?.label || opener.textContent.trim() || this.string('dialog');
    describe(this.#dialog, {...this.accessibility, label});
    if (this.#isOpen) this.#showModal();
    else this.#dialog.close();
  }

  #toggle(open: boolean): void {
    this.#isOpen = open;
    this.a2uiUpdate();
    this.a2ui.write(open, 'open');
  }

  #show(event: Event): void {
    if (!event.defaultPrevented) this.#toggle(true);
  }

  #showModal(): void {
    if (!this.isConnected || this.#dialog.matches(':modal')) return;
    // A dialog that was moved in the DOM is still marked open, but has left the top layer.
    this.#dialog.removeAttribute('open');
    this.#dialog.showModal();
  }

  #key(event: KeyboardEvent): void {
    if (event.target !== this.#opener || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    this.#opener.click();
  }

  #point(event: Event): void {
    this.#pressedBackdrop = event.target === this.#dialog;
  }

  /** Only a press that began on the backdrop counts: a drag that selects text may end there too. */
  #dismiss(event: Event): void {
    if (this.#pressedBackdrop && event.target === this.#dialog) this.#close();
  }

  #close(): void {
    this.#toggle(false);
    // The browser returns focus only to what had it, and Safari does not focus a button that is clicked.
    (this.#opener.querySelector<HTMLElement>('.a2ui-button, button') ?? this.#opener).focus();
  }

  /** The browser closes the dialog on Escape. The event is queued, and it may have been opened again since. */
  #closed(): void {
    if (this.#isOpen && !this.#dialog.open) this.#close();
  }
}
