import type {A2uiError} from '../protocol/errors.ts';
import type {Action} from '../protocol/messages.ts';
import type {Status} from '../transport/connection.ts';
import type {Change} from '../view/stage.ts';

/** The events of `<a2ui-surface>`. All bubble and are composed. */
export interface A2uiEventMap {
  'a2ui-action': CustomEvent<Action>;
  'a2ui-error': CustomEvent<A2uiError>;
  'a2ui-change': CustomEvent<Change>;
  'a2ui-prose': CustomEvent<{text: string}>;
  'a2ui-status': CustomEvent<{status: Status}>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- this merges the events into the DOM's map
  interface GlobalEventHandlersEventMap extends A2uiEventMap {}
}

/** False if a listener cancelled it, which only an action allows. */
export const emit = (
  target: Element,
  type: 'action' | 'error' | 'change' | 'prose' | 'status',
  detail: object,
): boolean =>
  target.dispatchEvent(
    new CustomEvent(`a2ui-${type}`, {detail, bubbles: true, composed: true, cancelable: type === 'action'}),
  );
