import {html, nothing, render} from 'lit/html.js';
import type {Strings} from '../index.ts';
import {glyph} from './glyphs.ts';

export interface ComposerHost {
  /** `again`: the text is, or was made from, one that was not delivered. */
  send(text: string, again: boolean): void;
  stop(): void;
}

export interface ComposerState {
  strings: Strings;
  running: boolean;
  readonly: boolean;
}

/** The field in which the visitor writes, with the button that sends and stops. */
export class Composer {
  readonly node = document.createElement('div');
  readonly #host: ComposerHost;
  #state: ComposerState | undefined;
  /** What was last sent from here, until it is known to be delivered. */
  #sent: string | undefined;
  /** The text that was put back, for as long as its failure is the latest news. */
  #returned: string | undefined;

  constructor(host: ComposerHost) {
    this.#host = host;
    this.node.className = 'chat-composer';
    this.node.setAttribute('part', 'composer');
  }

  get #field(): HTMLTextAreaElement | null {
    return this.node.querySelector('textarea');
  }

  get #text(): string {
    return this.#field?.value ?? '';
  }

  set #text(text: string) {
    if (this.#field) this.#field.value = text;
    this.#draw();
  }

  update(state: ComposerState): void {
    this.#state = state;
    this.#draw();
  }

  focus(options?: FocusOptions): void {
    this.#field?.focus(options);
  }

  /** A message was not delivered. If it came from here it comes back, unless another has been begun. */
  failed(text: string | undefined): void {
    if (text === undefined || text !== this.#sent || this.#text.trim()) return;
    this.#returned = text;
    this.#text = text;
  }

  /** Something else is being sent. If it is a retry of the text that came back, that needs no sending now. */
  superseded(isRetry: boolean): void {
    if (isRetry && this.#text === this.#returned) this.#text = '';
    this.#returned = undefined;
  }

  #submit(): void {
    const text = this.#text.trim();
    if (!text || this.#state?.running || this.#state?.readonly) return;
    this.#sent = text;
    this.#text = '';
    this.#host.send(text, this.#returned !== undefined);
  }

  readonly #onKeyDown = (event: KeyboardEvent): void => {
    // Safari ends a composition before the Enter that confirms it, and marks that key only by its code.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    this.#submit();
  };

  readonly #onClick = (event: MouseEvent): void => {
    // The second half of a double click on Send is not meant for Stop, nor the other way round.
    if (event.detail > 1) return;
    if (this.#state?.running) this.#host.stop();
    else this.#submit();
    // On a touch screen that would bring the keyboard up over the answer.
    if (!matchMedia('(pointer: coarse)').matches) this.focus();
  };

  readonly #draw = (): void => {
    if (!this.#state) return;
    const {strings, running, readonly} = this.#state;
    const text = this.#text;
    const label = running ? strings.stop : strings.send;
    // A hidden copy of the text gives the field its height.
    render(
      html`<div class="chat-draft" data-text=${text}><textarea part="composer-input" rows="1" dir=${text ? 'auto' : nothing} enterkeyhint="send"
          aria-label=${strings.message} placeholder=${strings.placeholder} ?disabled=${readonly}
          @input=${this.#draw} @keydown=${this.#onKeyDown}></textarea></div>
        <button type="button" part=${running ? 'stop' : 'send'} aria-label=${label} title=${label}
          aria-disabled=${!running && (readonly || !text.trim())} @click=${this.#onClick}>${glyph(running ? 'stop' : 'up')}</button>`,
      this.node,
    );
  };
}
