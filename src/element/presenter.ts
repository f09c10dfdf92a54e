import type {ConversationEvent} from './participant.ts';
import type {SavedConversation} from './saved.ts';

/** What one kind of element draws around the surfaces: a line of status, or a transcript and a composer. */
export interface Presenter {
  hear(event: ConversationEvent): void;
  /** The element's settings have been applied. */
  configured(): void;
  /** Whether the element is in a page whose scripts have run. It comes before the connection opens. */
  setActive?(active: boolean): void;
  /** Present if a request must wait for it. */
  beforeRequest?(): Promise<unknown> | undefined;
  /** Present while it has drawing left to do. */
  readonly pending?: Promise<unknown>;
  /** Puts a new surface's container in place. Without it, surfaces stand in one list. */
  place?(surfaceId: string, container: HTMLElement): void;
  shows?(surfaceId: string): boolean;
  makeRoom?(inUse: (string | undefined)[]): boolean;
  isLocked?(surfaceId: string): boolean;
  /** Its own part of a saved conversation. */
  save?(): Partial<SavedConversation>;
  /** Throws if its own part of a saved conversation cannot be read. */
  readonly check?: (saved: SavedConversation) => void;
}
