import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import type {A2uiError} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Capabilities, DataEcho, Edition, RendererMessage} from '../protocol/messages.ts';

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

/** The element's settings. `action`, `events` and `fetch` may change, so read them at each use. */
export interface ConnectionOptions {
  readonly src?: string;
  readonly source?: Source;
  readonly protocol?: string;
  readonly action?: string;
  /** The `format` attribute. When it is set, the text of an AG-UI or A2A turn is read in it instead of being prose. */
  readonly format?: string;
  /** Event names to hear on a supplied `EventSource`. */
  readonly events: string[];
  readonly fetch: typeof fetch;
  /** The element, for protocols that report its size. */
  readonly element: Element;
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
  /** Reads text in the named format; by default, the element's. */
  channel(format?: string): Channel;
  /** The agent's turn is over: what is still missing gets reported. */
  endTurn(): void;
  /** The stream starts over: the next `createSurface` of each live surface is an update and not an error. */
  resumed(): void;
  prose(text: string): void;
  /** Reports to the page, not to the agent. */
  error(error: A2uiError): void;
  /** The `cause` of a failure is shown, not reported: that is for `error`, or for whoever called `send`. */
  status(status: Status, cause?: A2uiError): void;
  /** The agent is preparing an interface; undefined once it no longer is. */
  progress(state: 'building' | 'retrying' | undefined): void;
  capabilities(inlineCatalogs: boolean): Capabilities;
  /** The catalogs on offer, the default one first. */
  catalogs(edition: Edition): CatalogSchema[];
  /** Empty unless a surface was created with `sendDataModel`. */
  dataEcho(): DataEcho;
}

export interface Connection {
  /** Connects, or carries on after `stop` without drawing anything twice. A stream that has ended stays ended. */
  start(): void;
  /** Aborts every request and removes every listener and timer. A supplied source stays the page's to close. */
  stop(): void;
  /** Whether `send` reaches an agent at all. */
  readonly twoWay: boolean;
  /**
   * Sends a message once. It gives a promise only while an HTTP or RPC request is under way, and throws or rejects
   * with a `Fault` if the message could not be delivered. With no way back it does nothing.
   */
  send(message: RendererMessage): Promise<void> | void;
  /** Sends what a visitor said. It fails as `send` does, and also when there is no way back. */
  say(text: string): Promise<void> | void;
  /** Present where links must be opened by a host. */
  openLink?(url: string): void;
}

/** One protocol's part of a connection. Each signal aborts at the next `stop`. */
export interface Protocol {
  open(signal: AbortSignal): void;
  readonly twoWay: boolean;
  send(message: RendererMessage, signal: AbortSignal): Promise<void> | void;
  say(text: string, signal: AbortSignal): Promise<void> | void;
  openLink?(url: string, signal: AbortSignal): void;
}

/** Where plain A2UI comes from. */
export interface Inlet {
  /** Reads until the signal aborts. It is called again to carry on. */
  open(signal: AbortSignal): void;
  /** True once nothing more will come. */
  readonly over?: boolean;
  /** Present on a two-way source. */
  send?(message: RendererMessage, signal: AbortSignal): Promise<void> | void;
}
