import {html, nothing, render} from 'lit/html.js';
import {failureWords, type Strings} from '../view/strings.ts';
import type {Controller} from './controller.ts';
import type {Conversation} from './conversation.ts';
import type {ConversationEvent} from './participant.ts';
import type {Presenter} from './presenter.ts';

/** What the visitor is waiting for, if anything. */
function waitingWords({status, progress, answered, turns}: Conversation, strings: Strings): string | undefined {
  if (status === 'reconnecting') return strings.reconnecting;
  if (progress === 'retrying') return strings.retrying;
  if (progress || (!answered && (status === 'connecting' || status === 'open'))) return strings.loading;
  return turns.running ? strings.working : undefined;
}

/** Below the surfaces of an `<a2ui-surface>`: that a turn runs, how it ended, and what the agent asks. */
export class StatusLine implements Presenter {
  readonly #controller: Controller;
  /** Most elements never need one. */
  #container: HTMLElement | undefined;

  constructor(controller: Controller) {
    this.#controller = controller;
  }

  hear({type}: ConversationEvent): void {
    if (type !== 'update' && type !== 'reasoning') this.configured();
  }

  configured(): void {
    const {current: conversation, strings, readonly, questions, root} = this.#controller;
    const waiting = waitingWords(conversation, strings);
    const lines = [
      conversation.limited && html`<div class="a2ui-notice" part="notice" role="status">${strings.limitReached}</div>`,
      !conversation.turns.running && questions.template(conversation.questions, strings, readonly),
      this.#outcome() ??
        (waiting &&
          html`<slot name="loading"><div class="a2ui-loading" part="loading" role="status">${waiting}</div></slot>`),
    ];
    if (!this.#container) {
      if (!lines.some(Boolean)) return;
      this.#container = root.appendChild(document.createElement('div'));
      this.#container.className = 'a2ui-status';
      this.#container.tabIndex = -1;
      this.#container.ariaLive = 'polite';
    }
    const hadFocus = this.#container.contains(root.activeElement);
    render(
      lines.map((line) => line || nothing),
      this.#container,
    );
    // The button that was pressed has gone, and the keyboard keeps its place.
    if (hadFocus && !root.activeElement) this.#container.focus({preventScroll: true});
  }

  #outcome(): unknown {
    const controller = this.#controller;
    const {current: conversation, strings, readonly} = controller;
    const {turns, failure} = conversation;
    const end = turns.running ? undefined : turns.last?.end;
    const retry =
      conversation.offersRetry && !readonly
        ? html`<button type="button" part="retry" @click=${() => conversation.retry(controller)}>${strings.retry}</button>`
        : nothing;
    if (end?.outcome === 'stopped') {
      return html`<div class="a2ui-outcome" part="stopped"><span role="status">${strings.stopped}</span>${retry}</div>`;
    }
    if (end?.outcome === 'failed') {
      // An action that did not get through has changed nothing, so its button is there to say so and to try again.
      if (turns.last?.turn.cause === 'action' && !end.fault.delivered) return html`<slot name="error"></slot>`;
      const words = failureWords(end.fault.kind, strings);
      return html`<slot name="error"><div class="a2ui-outcome a2ui-error" part="error"><span role="alert">${words}</span>${retry}</div></slot>`;
    }
    if (conversation.status !== 'failed') return undefined;
    return html`<slot name="error"><div class="a2ui-error" part="error" role="alert">${strings.connectionFailed} ${failure?.message}</div></slot>`;
  }
}
