import {html, nothing, render, type TemplateResult} from 'lit/html.js';
import type {Strings} from '../index.ts';
import type {Composer} from './composer.ts';
import {glyph} from './glyphs.ts';
import {Scroller} from './scroller.ts';

export interface FrameState {
  strings: Strings;
  empty: boolean;
  working: boolean;
  /** Why the answer takes longer than it should. */
  delay: string | undefined;
  /** A template of the agent's open question. */
  question: unknown;
  disconnected: boolean;
  notStored: boolean;
}

/** All that stands around the entries: the box that scrolls, the present state below them, and the composer. */
export class Frame {
  readonly node = document.createElement('div');
  /** Present once it has been drawn. */
  scroller: Scroller | undefined;
  readonly #entries: HTMLElement;
  readonly #composer: Composer;

  constructor(entries: HTMLElement, composer: Composer) {
    this.node.className = 'chat-frame';
    this.#entries = entries;
    this.#composer = composer;
  }

  get #box(): HTMLElement {
    return this.node.querySelector('.chat-transcript')!;
  }

  update(state: FrameState): void {
    const {strings, empty} = state;
    const asking = this.scroller && this.#entries.nextElementSibling?.matches(':focus-within');
    render(
      html`<slot name="header"></slot>
        <div class="chat-transcript following" part="transcript" role="log" aria-live="off" aria-label=${strings.conversation} tabindex="0">
          <div class="chat-content">
            ${empty ? html`<div class="chat-empty" part="empty"><slot name="empty"><p>${strings.greeting}</p></slot></div>` : nothing}
            ${this.#entries}
            <div class="chat-tail">${tail(state)}</div>
          </div>
        </div>
        <div class="chat-footer">
          <button class="chat-latest" type="button" part="latest" aria-label=${strings.latest} title=${strings.latest}
            @click=${this.#toLatest}>${glyph('down')}</button>
          ${this.#composer.node}
        </div>`,
      this.node,
    );
    this.scroller ??= new Scroller(this.#box, this.#box.firstElementChild!);
    if (asking && !this.node.matches(':focus-within')) this.keepFocus();
  }

  /** The control that had the focus is going. On a touch screen, the composer would bring the keyboard up. */
  keepFocus(): void {
    (matchMedia('(pointer: coarse)').matches ? this.#box : this.#composer).focus({preventScroll: true});
  }

  readonly #toLatest = (): void => {
    this.keepFocus();
    this.scroller?.follow();
  };
}

function tail({strings, working, delay, question, disconnected, notStored}: FrameState): TemplateResult {
  const dots = html`<slot name="loading"><div class="chat-working" part="loading" role="status"><i></i><i></i><i></i><span class=${delay ? '' : 'chat-unseen'}>${delay ?? strings.working}</span></div></slot>`;
  const failure = html`<slot name="error"><div class="a2ui-outcome failed" part="error" role="alert">${strings.connectionFailed}</div></slot>`;
  const warning = html`<div class="a2ui-notice" part="notice" role="status">${strings.notStored}</div>`;
  return html`${question ?? nothing}${working || delay ? dots : nothing}${disconnected ? failure : nothing}${notStored ? warning : nothing}`;
}
