import type {A2uiError} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import type {RendererMessage, Version} from '../protocol/messages.ts';
import {Session} from '../session.ts';
import type {Environment} from '../store/evaluation.ts';
import type {Connection, ConnectionOptions, Receiver, Source, Status} from '../transport/connection.ts';
import {connect} from '../transport/index.ts';
import {emit} from './events.ts';
import {words} from './page.ts';

/** An element, as the conversation that it shows sees it. */
export interface Member extends Environment {
  readonly element: HTMLElement;
  readonly source?: Source;
  /** The element that was given as this one's `source`. */
  readonly leader?: Member;
  readonly fetch?: typeof fetch;
  readonly limits?: Partial<Limits>;
  attribute(name: string): string | undefined;
  shows(surfaceId: string): boolean;
  /** Has the element apply its settings again. */
  changed(): void;
  drawStatus(): void;
}

type Target = Pick<ConnectionOptions, 'src' | 'source' | 'protocol'>;

/** How many errors the agent hears before the visitor next acts. It bounds any exchange of errors and bad repairs. */
const ERRORS_PER_TURN = 10;

const bySource = new WeakMap<object, Conversation>();

/** The conversation that reads this source already, if any does. */
export const conversationReading = (source: Source | undefined): Conversation | undefined =>
  source && bySource.get(source);

/** What these elements have for a setting, in order, and then what those have that they follow. */
function ask<Value>(members: (Member | undefined)[], read: (member: Member) => Value | undefined): Value[] {
  const asked = new Set(members);
  for (const member of asked) asked.add(member?.leader);
  return [...asked].flatMap((member) => (member && read(member)) ?? []);
}

/** A store and its connection to the agent. Several elements can show one, and none of them owns it. */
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
  /** Whether the agent has shown or said anything. */
  answered = false;
  #connection!: Connection;
  #target: Target = {};
  /** The members that keep the connection open. */
  readonly #active = new Set<Member>();
  #sender: Member | undefined;
  readonly #told = new Set<string>();
  readonly #noPage = this.session.store.environment;

  constructor() {
    this.#connect();
  }

  /** Whether another element still asks for what this reads, so that `member` may not point it elsewhere. */
  isHeldAgainst(member: Member): boolean {
    return [...this.members].some((other) => other !== member && !other.leader && other.source === this.#target.source);
  }

  /** Connects anew if the target is another one, or if `retry` is set and the connection has failed. */
  retarget(target: Target, retry: boolean): void {
    const {src, source, protocol} = target;
    const old = this.#target;
    if (src === old.src && source === old.source && protocol === old.protocol && !(retry && this.failure)) return;
    this.#connection.stop();
    if (old.source) bySource.delete(old.source);
    // What is no object at all is for the connection to report.
    if (source) bySource.set(Object(source), this);
    this.#target = target;
    const {store} = this.session;
    // Another URL is another conversation. Another source is often just the next turn's response.
    if (old.src && src !== old.src) for (const id of store.surfaces.keys()) store.delete(id);
    this.answered &&= store.surfaces.size > 0;
    store.resume();
    this.#told.clear();
    this.progress = undefined;
    this.#connect();
    this.#setStatus('idle');
    if (this.#active.size) this.#connection.start();
  }

  /** Takes the store's settings from the members, and failing those from `caller`, who may have left. */
  configure(caller: Member): void {
    const {session} = this;
    const {store} = session;
    const members = [...this.members, caller];
    session.limits = ask(members, ({limits}) => limits)[0];
    session.format = ask(members, (member) => member.attribute('format'))[0] ?? 'json';
    store.environment = this.members.size ? members[0] : this.#noPage;
    const aliases = [...new Set(ask(members, (member) => words(member.attribute('catalog-id'))).flat())];
    if (`${aliases}` === `${store.aliases}`) return;
    store.aliases = aliases;
    store.catalogsChanged();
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

  /** A member has drawn a surface. */
  shown(): void {
    if (this.answered) return;
    this.answered = true;
    this.#announce();
  }

  open(url: string): void {
    if (this.#connection.openLink) this.#connection.openLink(url);
    else window.open(url, '_blank', 'noopener,noreferrer');
  }

  readonly #onCatalog = (): void => this.session.store.catalogsChanged();

  #connect(): void {
    const {session} = this;
    const {store} = session;
    const setting = <Value>(read: (member: Member) => Value) => ask([this.#sender, ...this.members], read)[0];
    const attribute = (name: string) => setting((member) => member.attribute(name));
    const options: ConnectionOptions = {
      ...this.#target,
      get element() {
        return setting(({element}) => element)!;
      },
      get action() {
        return attribute('action');
      },
      get format() {
        return attribute('format');
      },
      get events() {
        return words(attribute('events') ?? 'message a2ui')!;
      },
      fetch: (...request) => (setting((member) => member.fetch) ?? fetch)(...request),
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
        this.#announce();
      },
      capabilities: (inline) => session.capabilities(inline),
      catalogs: (edition) => session.registry.schemas(edition),
      dataEcho: () => session.dataEcho(),
    };
    this.#connection = connect(options, receiver);
  }

  /** Has each member draw the status again, and fire the event if there is one. */
  #announce(type?: 'status' | 'prose', detail?: object): void {
    for (const member of [...this.members]) {
      member.drawStatus();
      if (type) emit(member.element, type, {...detail});
    }
  }

  #setStatus(status: Status, cause?: A2uiError): void {
    const changed = status !== this.status;
    this.status = status;
    this.failure = status === 'failed' ? cause : undefined;
    this.#announce(changed ? 'status' : undefined, {status});
  }

  #onProse(text: string): void {
    this.answered = true;
    this.#announce('prose', {text});
  }

  #onError(error: A2uiError, version: Version, forAgent: boolean): void {
    const {code, message, surfaceId, path} = error;
    console.warn(`[a2ui-surface] ${code}: ${message}`);
    const showing = [...this.members].filter((member) => surfaceId !== undefined && member.shows(surfaceId));
    for (const member of showing.length ? showing : this.members) emit(member.element, 'error', {...error});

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
