import {html, nothing, render} from 'lit/html.js';
import type {ElementOptions} from '../../../src/view/component.ts';
import {NamedComponent, describe, setAttribute} from './component.ts';
import {icon} from './icon.ts';
import {nameIfWordless, watchContent} from './naming.ts';

export class Modal extends NamedComponent {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  trigger?: Node;
  content?: Node;
  #open = false;
  #pressedBackdrop = false;
  #closeIcon?: Node;

  get #opener(): HTMLElement {
    return this.firstElementChild as HTMLElement;
  }

  get #dialog(): HTMLDialogElement {
    return this.lastElementChild as HTMLDialogElement;
  }

  connectedCallback(): void {
    if (this.#open) this.#showModal();
  }

  a2uiUpdate(): void {
    const {strings} = this.a2ui;
    const body = this.#open
      ? html`<div class="stack">${this.content}</div><button class="button borderless close" part="close" type="button" aria-label=${strings.close} @click=${this.#close}>${(this.#closeIcon ??= icon('close'))}</button>`
      : nothing;
    render(
      html`<div class="trigger" part="trigger" @click=${this.#show} @keydown=${this.#key}>${this.trigger}</div><dialog part="dialog" @close=${this.#closed} @pointerdown=${this.#point} @click=${this.#dismiss}>${body}</dialog>`,
      this,
      {host: this},
    );
    const opener = this.#opener;
    const button = opener.querySelector('button');
    // A trigger with no button of its own, such as an image, is made into one.
    setAttribute(opener, 'role', !button && 'button');
    setAttribute(opener, 'tabindex', !button && '0');
    setAttribute(opener, 'aria-haspopup', !button && 'dialog');
    setAttribute(opener, 'aria-label', !button && nameIfWordless(opener, strings.open));
    opener.querySelectorAll('button').forEach((each) => each.setAttribute('aria-haspopup', 'dialog'));
    watchContent(opener);
    const label = this.accessibility?.label || opener.textContent!.trim() || strings.dialog;
    describe(this.#dialog, {...this.accessibility, label});
  }

  #show(event: Event): void {
    if (event.defaultPrevented) return;
    this.#open = true;
    this.a2uiUpdate();
    this.#showModal();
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
    this.#dialog.close();
  }

  #closed(): void {
    // The event is queued, and the dialog may have been opened again since.
    if (this.#dialog.open) return;
    this.#open = false;
    this.a2uiUpdate();
    // The browser returns focus only to what had it, and Safari does not focus a button that is clicked.
    (this.#opener.querySelector('button') ?? this.#opener).focus();
  }
}
