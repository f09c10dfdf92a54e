import type {A2uiError} from '../protocol/errors.ts';
import type {Action} from '../protocol/messages.ts';
import type {Status} from '../transport/connection.ts';
import type {Interrupt} from '../transport/turn.ts';
import type {Change} from '../view/rendered.ts';
import type {ConversationEvent} from './participant.ts';

/** The events of `<a2ui-surface>` and `<a2ui-chat>`. All bubble and are composed. */
export interface A2uiEventMap {
  'a2ui-action': CustomEvent<Action>;
  'a2ui-error': CustomEvent<A2uiError>;
  'a2ui-change': CustomEvent<Change>;
  'a2ui-prose': CustomEvent<{text: string; messageId?: string}>;
  'a2ui-status': CustomEvent<{status: Status}>;
  'a2ui-create': CustomEvent<{surfaceId: string}>;
  'a2ui-delete': CustomEvent<{surfaceId: string}>;
  'a2ui-interrupt': CustomEvent<{interrupts: Interrupt[]}>;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- this merges the events into the DOM's map
  interface GlobalEventHandlersEventMap extends A2uiEventMap {}
}

/** False if a listener cancelled it, which only an action and an interrupt allow. */
export function emit<Type extends keyof A2uiEventMap>(
  target: Element,
  type: Type,
  detail: A2uiEventMap[Type]['detail'],
): boolean {
  const cancelable = type === 'a2ui-action' || type === 'a2ui-interrupt';
  return target.dispatchEvent(new CustomEvent(type, {detail, bubbles: true, composed: true, cancelable}));
}

/** Fires the page's event for what has happened in the conversation, if there is one. */
export function emitFor(target: Element, event: ConversationEvent): void {
  if (event.type === 'status') emit(target, 'a2ui-status', {status: event.status});
  else if (event.type === 'error') emit(target, 'a2ui-error', {...event.error});
  else if (event.type === 'create' || event.type === 'delete') {
    emit(target, `a2ui-${event.type}`, {surfaceId: event.surfaceId});
  } else if (event.type === 'prose') {
    const {text, messageId} = event;
    emit(target, 'a2ui-prose', {text, ...(messageId !== undefined && {messageId})});
  }
}
