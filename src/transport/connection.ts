import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import type {A2uiError} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Capabilities, DataEcho, Edition, RendererMessage} from '../protocol/messages.ts';
import type {Thread} from './thread.ts';
import type {Interrupt, InterruptAnswer, PageTool, ToolActivity, Turn, TurnEnd} from './turn.ts';

export type Status = 'idle' | 'connecting' | 'open' | 'reconnecting' | 'closed' | 'failed';

/** What a page can give as `source`, apart from another element. */
export type Source =
  | EventSource
  | MessagePort
  | Worker
  | BroadcastChannel
  | WebSocket
  | Response
  | ReadableStream
  | AsyncIterable<unknown>;

/** The element's settings. All but `src`, `source` and `protocol` may change, so read them at each use. */
export interface ConnectionOptions {
  readonly src?: string;
  readonly source?: Source;
  readonly protocol?: string;
  readonly action?: string;
  /** The `format` attribute. When it is set, the text of a turn is read in it instead of being prose. */
  readonly format?: string;
  /** Event names to hear on a supplied `EventSource`. */
  readonly events: string[];
  readonly fetch: typeof fetch;
  /** The element, for protocols that report its size. */
  readonly element: Element;
  /** What the page wants the agent to know: an object, or a function that gives one or a promise of one. */
  readonly context?: object | (() => unknown);
  readonly tools?: Record<string, PageTool>;
}

/** One run of input with a reader of its own, so that a reply never lands inside a half-read message of the stream. */
export interface Channel {
  /** Takes a message, a list of them, or text cut anywhere. Never throws. */
  push(input: unknown): void;
  /** Reports half-read text. To forget it silently, drop the channel instead. */
  end(): void;
}

/** What a connection feeds and may ask. */
export interface Receiver {
  readonly limits: Limits;
  /** Reads text in the named format; by default, the element's. With a `messageId`, the text is a model's reply. */
  channel(format?: string, messageId?: string): Channel;
  /** The agent's turn is over: what is still missing gets reported. */
  endTurn(): void;
  /** The stream starts over: the next `createSurface` of each live surface is an update and not an error. */
  resumed(): void;
  /** The next piece of a message. */
  prose(text: string, messageId?: string): void;
  /** The next piece of the model's reasoning, which is not prose. */
  reasoning(text: string, messageId: string): void;
  toolActivity(activity: ToolActivity): void;
  /** A turn begins to run. Only those of plain A2UI can overlap. */
  turnStarted(turn: Turn): void;
  /** Comes once for each `turnStarted`, before the promise of its message settles. */
  turnEnded(turn: Turn, end: TurnEnd): void;
  /** The questions that are open now: some after a turn has ended, none once they are answered or cancelled. */
  interrupted(interrupts: Interrupt[]): void;
  /** Counts memory that the connection holds, or with a negative number gives it back. Throws if there is no room. */
  hold(bytes: number): void;
  /** Reports to the page. With `forAgent` it is an error in the agent's UI, and goes back to it as well. */
  error(error: A2uiError, forAgent?: boolean): void;
  /** Drops the errors, or the errors and the prose, that `work` gives rise to. */
  muted(what: 'errors' | 'all', work: () => void): void;
  /** A number that rises whenever a message is applied. */
  readonly applied: number;
  /** The `cause` of a failure is shown, not reported: that is for `error`, or for whoever called `send`. */
  status(status: Status, cause?: A2uiError): void;
  /** The agent is preparing an interface; undefined once it no longer is. */
  progress(state: 'building' | 'retrying' | undefined): void;
  capabilities(inlineCatalogs: boolean): Capabilities;
  /** The catalogs on offer, the default one first. */
  catalogs(edition: Edition): CatalogSchema[];
  /** Empty unless a surface was created with `sendDataModel`. Only `actingSurfaceId` has its obscured values. */
  dataEcho(actingSurfaceId?: string): DataEcho;
}

export interface Connection {
  /** Connects, or carries on after `stop` without drawing anything twice. A stream that has ended stays ended. */
  start(): void;
  /** Aborts every request and removes every listener and timer. A supplied source stays the page's to close. */
  stop(): void;
  /** Whether `send` reaches an agent at all. */
  readonly twoWay: boolean;
  /**
   * Sends a message once. Where a reply is due it gives a promise, which lasts until that reply has ended or is stopped.
   * It throws or rejects with a `TurnFault`. With no way back it does nothing. `redacted` is the message without its
   * obscured values, and is what the history keeps.
   */
  send(message: RendererMessage, redacted?: RendererMessage): Promise<void> | void;
  /** Sends what a visitor said. It fails as `send` does, and also when there is no way back. */
  say(text: string): Promise<void> | void;
  /**
   * Tells the agent of an error, and never fails. Where each message costs a turn, `costly` errors (the visitor has
   * lost something) go together in at most one extra turn, and the rest ride with the next message.
   */
  report(message: RendererMessage, costly: boolean): void;
  /** Answers the open interrupts, in a turn. Those left out are cancelled. */
  resume(answers: InterruptAnswer[]): Promise<void> | void;
  /** Stops the running turns, on the server too. Messages that wait for them still go. */
  stopTurn(): void;
  /** Whether the last turn failed or was stopped. */
  readonly canRetry: boolean;
  /** Runs that turn again, as a turn that `replaces` it. With none, it does nothing. */
  retry(): Promise<void> | void;
  /** A copy of the thread, which `connect` takes back through `readThread`. */
  save(): Thread;
  /** Stops for good, and gives back the memory that it holds. */
  dispose(): void;
  /** Present where links must be opened by a host. */
  openLink?(url: string): void;
}
