// What a conversation needs of the elements that show it, and what it tells them.
import type {A2uiError} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Action} from '../protocol/messages.ts';
import type {Environment} from '../store/evaluation.ts';
import type {ConnectionOptions, Source, Status} from '../transport/connection.ts';
import type {Interrupt, InterruptAnswer, ToolActivity, Turn, TurnEnd} from '../transport/turn.ts';
import type {SavedConversation} from './saved.ts';

/** Where a conversation's messages come from. */
export type Target = Pick<ConnectionOptions, 'src' | 'source' | 'protocol'>;

/** The properties of an element that a conversation reads. */
export interface Settings extends Pick<ConnectionOptions, 'context' | 'tools'> {
  readonly source?: Source;
  readonly fetch?: typeof fetch;
  readonly limits?: Partial<Limits>;
}

export type ConversationEvent =
  | {type: 'status'; status: Status}
  | {type: 'error'; error: A2uiError}
  | {type: 'prose' | 'reasoning'; text: string; messageId?: string}
  | {type: 'tool'; activity: ToolActivity}
  /** `update`: the agent has changed the surface's components or data. */
  | {type: 'create' | 'update' | 'delete'; surfaceId: string}
  | {type: 'say'; text: string}
  /** `action` has no obscured values. `label` is the text of the control, and `primary` says that it submits a form. */
  | {type: 'act'; action: Action; label?: string; primary?: boolean}
  | {type: 'resume'; interrupts: Interrupt[]; answers: InterruptAnswer[]}
  | {type: 'turn-start'; turn: Turn}
  | {type: 'turn-end'; turn: Turn; end: TurnEnd}
  /** The agent's input has ended for now, with or without a turn. */
  | {type: 'end'}
  /** A message failed before it became a turn. */
  | {type: 'unsent'}
  /** All that was said is forgotten. With `keepsSurfaces`, a later state of it is about to be restored. */
  | {type: 'reset'; keepsSurfaces?: boolean}
  | {type: 'restore'; saved: SavedConversation}
  /** Only the state has changed, such as the progress or the open questions. */
  | {type: 'state'};

/** An element, as the conversation that it shows sees it. */
export interface Participant extends Environment {
  readonly element: HTMLElement;
  readonly settings: Settings;
  /** The element that was given as this one's `source`. */
  readonly followed?: Participant;
  attribute(name: string): string | undefined;
  /** Whether the surface is one of those that this element is for. */
  isFor(surfaceId: string): boolean;
  /** Has the element apply its settings again. */
  invalidate(): void;
  /** Present if a request must wait, as for a format that is on its way. */
  beforeRequest(): Promise<unknown> | undefined;
  /** At a limit, deletes a surface other than those in use. False if it has none to give up. */
  makeRoom(inUse: (string | undefined)[]): boolean;
  hear(event: ConversationEvent): void;
  /** Offers the page the agent's questions. False if it will answer them itself. */
  offer(interrupts: Interrupt[]): boolean;
}
