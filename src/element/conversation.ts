import type {A2uiError} from '../protocol/errors.js';
import type {RendererMessage, Version} from '../protocol/messages.js';
import {Session} from '../session.js';
import type {Connection, ConnectionOptions, Receiver, Source, Status} from '../transport/connection.js';
import {connect} from '../transport/index.js';

export type MemberOptions = Partial<ConnectionOptions> & Pick<ConnectionOptions, 'element'>;

/** An element, as the conversation that it shows sees it. */
export interface Member {
  readonly options: MemberOptions;
  shows(surfaceId: string): boolean;
  emit(type: 'error' | 'prose' | 'status', detail: object): void;
  /** The status or the progress has changed. */
  stateChanged(): void;
}

/** How many errors the agent hears before the visitor next acts. It bounds any exchange of errors and bad repairs. */
const ERRORS_PER_TURN = 10;

const bySource = new WeakMap<object, Conversation>();

/** A store and its connection to the agent. Several elements can show one. */
export class Conversation {
  readonly session = new Session({
    onError: (...details) => this.#onError(...details),
    onProse: (text) => this.#onProse(text),
    send: (message) => {
      if (!this.#connection.twoWay) throw new Error('there is no way to reach the agent.');
      return this.#connection.send(message);
    },
  });
  readonly members = new Set<Member>();
  status: Status = 'idle';
  progress: 'building' | 'retrying' | undefined;
  /** Why the connection failed, while it has. */
  failure: A2uiError | undefined;
  /** Whether the agent has said anything outside its UI. */
  spoke = false;
  /** The element whose `src` or `source` this is. */
  readonly owner: Member;
  #connection!: Connection;
  #target: Pick<ConnectionOptions, 'src' | 'source' | 'protocol'> = {};
  /** The members that keep the connection open. */
  readonly #active = new Set<Member>();
  #sender: Member | undefined;
  readonly #told = new Set<string>();

  constructor(owner: Member) {
    this.owner = owner;
    this.#connect();
  }

  /** The conversation that reads this source already, if any does. */
  static reading(source: Source | undefined): Conversation | undefined {
    return source && bySource.get(source);
  }

  readsOtherThan(source: unknown): boolean {
    return !!this.#target.source && this.#target.source !== source;
  }

  /** Follows the owner's `src`, `source` and `protocol`. */
  retarget(): void {
    const {src, source, protocol} = this.owner.options;
    const old = this.#target;
    if (src === old.src && source === old.source && protocol === old.protocol) return;
    this.#connection.stop();
    if (old.source) bySource.delete(old.source);
    if (source) bySource.set(source, this);
    this.#target = {src, source, protocol};
    const {store} = this.session;
    // Another URL is another conversation. Another source is often just the next turn's response.
    if (old.src && !old.source && src !== old.src) for (const id of store.surfaces.keys()) store.delete(id);
    store.resume();
    this.#told.clear();
    this.progress = undefined;
    this.#setStatus('idle');
    this.#connect();
    if (this.#active.size) this.#connection.start();
  }

  setActive(member: Member, active: boolean): void {
    const wasOpen = this.#active.size > 0;
    if (active) this.#active.add(member);
    else this.#active.delete(member);
    if (!active && this.#sender === member) this.#sender = undefined;
    if (wasOpen === this.#active.size > 0) return;
    const {registry, store} = this.session;
    if (active) {
      registry.listeners.add(this.#onCatalog);
      this.#onCatalog();
      this.#connection.start();
    } else {
      registry.listeners.delete(this.#onCatalog);
      this.#connection.stop();
      store.calls.cancel();
    }
  }

  /** Sends what a visitor did or said, with the settings of the element that it came through. */
  send(sender: Member, message: RendererMessage | string): Promise<void> | void {
    this.#told.clear();
    this.#sender = sender;
    return typeof message === 'string' ? this.#connection.say(message) : this.#connection.send(message);
  }

  open(url: string): void {
    if (this.#connection.openLink) this.#connection.openLink(url);
    else window.open(url, '_blank', 'noopener,noreferrer');
  }

  readonly #onCatalog = (): void => this.session.store.catalogsChanged();

  #connect(): void {
    const {session} = this;
    const {store} = session;
    const {element} = this.owner.options;
    const setting = <Key extends keyof MemberOptions>(key: Key): MemberOptions[Key] | undefined =>
      [this.#sender, this.owner, ...this.members].map((member) => member?.options[key]).find(Boolean);
    const options: ConnectionOptions = {
      ...this.#target,
      element,
      get action() {
        return setting('action');
      },
      get format() {
        return setting('format');
      },
      get events() {
        return setting('events') ?? ['message', 'a2ui'];
      },
      fetch: (...request) => (setting('fetch') ?? fetch)(...request),
    };
    const receiver: Receiver = {
      limits: session.limits,
      channel: (format) => session.channel(format),
      endTurn: () => store.endTurn(),
      resumed: () => store.resume(),
      prose: (text) => this.#onProse(text),
      error: (error) => store.report(error, false),
      status: (status, cause) => this.#setStatus(status, cause),
      progress: (state) => {
        this.progress = state;
        for (const member of this.members) member.stateChanged();
      },
      capabilities: (inline) => session.capabilities(inline),
      catalogs: (edition) => session.registry.schemas(edition),
      dataEcho: () => session.dataEcho(),
    };
    this.#connection = connect(options, receiver);
  }

  #setStatus(status: Status, cause?: A2uiError): void {
    const changed = status !== this.status;
    this.status = status;
    this.failure = status === 'failed' ? cause : undefined;
    for (const member of this.members) {
      member.stateChanged();
      if (changed) member.emit('status', {status});
    }
  }

  #onProse(text: string): void {
    this.spoke = true;
    for (const member of this.members) {
      member.stateChanged();
      member.emit('prose', {text});
    }
  }

  #onError(error: A2uiError, version: Version, forAgent: boolean): void {
    const {code, message, surfaceId, path} = error;
    console.warn(`[a2ui-surface] ${code}: ${message}`);
    const showing = [...this.members].filter((member) => surfaceId !== undefined && member.shows(surfaceId));
    for (const member of showing.length ? showing : this.members) member.emit('error', {...error});

    const key = `${surfaceId} ${message}`;
    if (!forAgent || this.#told.has(key) || this.#told.size >= ERRORS_PER_TURN) return;
    this.#told.add(key);
    // The schemas want a surface for every error, and a path for these.
    const needsPath = /^(?:VALIDATION_FAILED|UNALLOWED_)/.test(code);
    const body = {
      code,
      message,
      surfaceId: surfaceId ?? '',
      ...((needsPath || path !== undefined) && {path: path ?? ''}),
    };
    // An error that cannot be delivered has been reported to the page already.
    this.session.store.send({...(version && {version}), error: body}).catch(() => {});
  }
}
