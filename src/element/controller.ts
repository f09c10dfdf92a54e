import type {A2uiError} from '../protocol/errors.js';
import {clone} from '../protocol/json.js';
import type {Limits} from '../protocol/limits.js';
import type {Action, Version} from '../protocol/messages.js';
import type {Source} from '../transport/connection.js';
import {Stage, type Change, type StageHost} from '../view/stage.js';
import {defaultStrings, type Strings} from '../view/strings.js';
import {Conversation, type Member, type MemberOptions} from './conversation.js';
import {emit} from './events.js';
import {followLanguage, languageOf, whenParsed} from './page.js';
import {drawStatus} from './status.js';

/** The properties that have no attribute. */
export interface Settings {
  source?: Source | Controller;
  fetch?: typeof fetch;
  limits?: Partial<Limits>;
  strings?: Partial<Strings>;
}

const words = (text: string | undefined): string[] | undefined => text?.split(/[\s,]+/).filter(Boolean);

/** Joins one element's attributes and properties to a conversation and to the stage that draws it. */
export class Controller implements Member, StageHost {
  readonly settings: Settings = {};
  readonly stage: Stage;
  locale = 'en-US';
  markdown = true;
  strings: Strings = defaultStrings;
  mediaHosts: string[] | undefined;
  readonly #element: HTMLElement;
  #conversation: Conversation;
  /** The elements whose `source` is this one, and the one that this one follows. */
  readonly #followers = new Set<Controller>();
  #leader: Controller | undefined;
  #stale = true;
  #removed = false;
  #empty = true;
  #look = '';

  constructor(element: HTMLElement) {
    this.#element = element;
    this.#conversation = new Conversation(this);
    this.stage = new Stage(element.shadowRoot!, this);
  }

  /** The conversation, as the settings stand now. */
  get conversation(): Conversation {
    if (this.#stale) this.#sync();
    return this.#conversation;
  }

  get options(): MemberOptions {
    const {source, fetch} = this.settings;
    const follows = source instanceof Controller;
    return {
      src: follows ? undefined : this.#attribute('src') || undefined,
      source: follows ? undefined : source,
      protocol: this.#attribute('protocol') || undefined,
      action: this.#attribute('action'),
      format: this.#attribute('format'),
      events: words(this.#attribute('events')),
      fetch,
      element: this.#element,
    };
  }

  get baseUrl(): string {
    return document.baseURI;
  }

  get origin(): string {
    return location.origin;
  }

  /** Settings are applied together, after the script that changes them. */
  readonly changed = (): void => {
    this.#stale = true;
    queueMicrotask(this.#settle);
  };

  /** Moving an element removes it and adds it in one go, which must not be taken for a removal. */
  disconnected(): void {
    this.#removed = true;
    this.changed();
  }

  shows(surfaceId: string): boolean {
    return (this.#attribute('surface-id') ?? surfaceId) === surfaceId;
  }

  emit(type: 'error' | 'prose' | 'status', detail: object): void {
    emit(this.#element, type, detail);
  }

  stateChanged(): void {
    drawStatus(this.#element.shadowRoot!, this.#conversation, this.#empty, this.strings);
  }

  surfacesChanged(count: number): void {
    this.#empty &&= !count;
    this.stateChanged();
  }

  open(url: string): void {
    this.conversation.open(url);
  }

  act(action: Action, version: Version): false | void | Promise<void> {
    if (!emit(this.#element, 'action', clone(action))) return false;
    return this.conversation.send(this, version ? {version, action} : {userAction: action});
  }

  undelivered(error: A2uiError): void {
    this.conversation.session.store.report(error, false);
  }

  edited(change: Change): void {
    emit(this.#element, 'change', change);
  }

  #attribute(name: string): string | undefined {
    return this.#element.getAttribute(name) ?? undefined;
  }

  /** Applies the settings, then opens or closes the connection. */
  readonly #settle = (): void => {
    const {conversation} = this;
    const {isConnected} = this.#element;
    const {source} = this.settings;
    followLanguage(this.changed, isConnected);
    // These deliver whether or not anyone listens, so waiting for the page would lose messages.
    const urgent = source instanceof EventTarget && !(source instanceof MessagePort);
    const wait = isConnected && !urgent ? whenParsed() : undefined;
    if (wait) void wait.then(this.#settle);
    else conversation.setActive(this, isConnected || (urgent && !this.#removed));
  };

  #sync(): void {
    this.#stale = false;
    const {source, limits, strings} = this.settings;
    const gone = this.#removed && !this.#element.isConnected;
    const leader = source instanceof Controller ? source : undefined;
    if (this.#leader) this.#leader.#followers.delete(this);
    if ((this.#leader = leader) && !gone) leader.#followers.add(this);

    const old = this.#conversation;
    const shared = leader?.conversation ?? Conversation.reading(source as Source | undefined);
    // Elements that were given the same source stay with it when this one is given another.
    const isOwn = old.owner === this && (!old.readsOtherThan(source) || old.members.size <= 1 + this.#followers.size);
    const conversation = (this.#conversation = shared ?? (isOwn ? old : new Conversation(this)));
    // A removed element must not be kept alive by the conversation of another.
    const attached = !gone || conversation.owner === this;
    if (conversation !== old || !attached) {
      old.members.delete(this);
      old.setActive(this, false);
      for (const follower of this.#followers) if (conversation !== old) follower.changed();
    }
    this.stage.show(attached ? conversation.session.store : undefined);
    if (attached) conversation.members.add(this);
    if (!shared) conversation.retarget();
    this.#configure(conversation, limits);

    this.locale = languageOf(this.#element) ?? (gone ? this.locale : 'en-US');
    this.markdown = this.#attribute('markdown') !== 'off';
    this.mediaHosts = words(this.#attribute('media-hosts')?.toLowerCase());
    this.strings = strings ? {...defaultStrings, ...strings} : defaultStrings;
    const look = JSON.stringify([
      this.locale,
      this.markdown,
      this.mediaHosts,
      strings,
      limits,
      this.#attribute('surface-id'),
    ]);
    if (look !== this.#look) this.stage.refresh();
    this.#look = look;
  }

  /** The owner's settings hold for the store. Another element's count only where it has any. */
  #configure({session, owner}: Conversation, limits: Settings['limits']): void {
    const {store} = session;
    const owns = owner === this;
    const format = this.#attribute('format');
    if (owns || limits) session.limits = limits;
    if (owns || format) session.format = format || 'json';
    if (owns) store.environment = this;
    const aliases = [
      ...new Set(
        [...this.#conversation.members].flatMap((member) =>
          words(member.options.element.getAttribute('catalog-id') ?? '')!,
        ),
      ),
    ];
    if (`${aliases}` === `${store.aliases}`) return;
    store.aliases = aliases;
    store.catalogsChanged();
  }
}
