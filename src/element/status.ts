import {html, nothing, render} from 'lit/html.js';
import type {Strings} from '../view/strings.ts';
import type {Conversation} from './conversation.ts';

const drawn = new WeakSet<ShadowRoot>();

/** Shows the `loading` or the `error` slot, or neither. */
export function drawStatus(
  root: ShadowRoot,
  {status, progress, failure, answered}: Conversation,
  strings: Strings,
): void {
  const waiting = progress || (!answered && (status === 'connecting' || status === 'open'));
  const loading =
    status === 'reconnecting'
      ? strings.reconnecting
      : progress === 'retrying'
        ? strings.retrying
        : waiting && strings.loading;
  const content =
    status === 'failed'
      ? html`<slot name="error"><div class="a2ui-error" part="error" role="alert">${strings.connectionFailed} ${failure?.message}</div></slot>`
      : loading
        ? html`<slot name="loading"><div class="a2ui-loading" part="loading" role="status">${loading}</div></slot>`
        : nothing;
  if (content === nothing && !drawn.has(root)) return;
  drawn.add(root);
  render(content, root);
}
