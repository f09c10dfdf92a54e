import type {A2uiError} from '../protocol/errors.ts';
import {clone} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Action, Version} from '../protocol/messages.ts';
import type {Source} from '../transport/connection.ts';
import {Stage, type Change, type StageHost} from '../view/stage.ts';
import {defaultStrings, type Strings} from '../view/strings.ts';
import {Conversation, conversationReading, type Member} from './conversation.ts';
import {emit} from './events.ts';
import {followLanguage, languageOf, whenParsed, words} from './page.ts';
import {drawStatus} from './status.ts';

/** Joins one element's attributes and properties to a conversation and to the stage that draws it. */
export class Controller implements Member, StageHost {
  readonly element: HTMLElement;
  readonly stage: Stage;
  // The properties, as the page set them.
  source?: Source;
  leader?: Controller;
  fetch?: typeof fetch;
  limits?: Partial<Limits>;
  strings: Strings = defaultStrings;
  /** `src` has been set since the settings were last applied, if only to the same value. */
  retry = false;

  locale = 'en-US';
  markdown = true;
  mediaHosts: string[] | undefined;
  #conversation = new Conversation();
  /** Whether the conversation is that of a leader. */
  #borrowed = false;
  #stale = true;
  #removed = false;
  #look = '';

  constructor(element: HTMLElement) {
    this.element = element;
    this.stage = new Stage(element.shadowRoot!, this);
  }

  /** The conversation, as the settings stand now. */
  get conversation(): Conversation {
    if (this.#stale) this.#sync();
    return this.#conversation;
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

  /** An empty attribute counts as absent, since templates write one for a missing value. */
  attribute(name: string): string | undefined {
    return this.element.getAttribute(name) || undefined;
  }

  shows(surfaceId: string): boolean {
    return (this.attribute('surface-id') ?? surfaceId) === surfaceId;
  }

  drawStatus(): void {
    drawStatus(this.element.shadowRoot!, this.#conversation, this.strings);
  }

  surfacesChanged(count: number): void {
    if (count) this.#conversation.shown();
    this.drawStatus();
  }

  open(url: string): void {
    this.conversation.open(url);
  }

  act(action: Action, version: Version): false | void | Promise<void> {
    if (!emit(this.element, 'action', clone(action))) return false;
    return this.conversation.send(this, version ? {version, action} : {userAction: action});
  }

  undelivered(error: A2uiError): void {
    this.conversation.session.store.report(error, false);
  }

  edited(change: Change): void {
    emit(this.element, 'change', change);
  }

  /** Applies the settings, then opens or closes the connection. */
  readonly #settle = (): void => {
    const {conversation, source} = this;
    const {isConnected} = this.element;
    followLanguage(this.changed, isConnected);
    // These deliver whether or not anyone listens, so waiting for the page would lose messages.
    const urgent = source instanceof EventTarget && !(source instanceof MessagePort);
    const wait = isConnected && !urgent ? whenParsed() : undefined;
    if (wait) void wait.then(this.#settle);
    else conversation.setActive(this, isConnected || (urgent && !this.#removed));
  };

  #sync(): void {
    const {element, source, leader, retry} = this;
    this.#stale = this.retry = false;
    const gone = this.#removed && !element.isConnected;
    const old = this.#conversation;
    const shared = leader?.conversation ?? conversationReading(source);
    const conversation = shared ?? (this.#borrowed || old.isHeldAgainst(this) ? new Conversation() : old);
    this.#conversation = conversation;
    this.#borrowed = !!leader;
    // A source or a leader keeps the conversation alive, which must not keep a removed element alive in turn.
    const attached = !gone || !(source ?? leader);
    if (conversation !== old || !attached) {
      old.members.delete(this);
      old.setActive(this, false);
    }
    // Those that follow this element go with it.
    if (conversation !== old) for (const member of old.members) member.changed();
    if (attached) conversation.members.add(this);
    conversation.configure(this);
    this.stage.show(conversation.session.store, !attached);

    if (!gone) this.locale = languageOf(element) ?? 'en-US';
    this.markdown = this.attribute('markdown') !== 'off';
    // Here empty is not absent: it allows no other host.
    this.mediaHosts = words(element.getAttribute('media-hosts')?.toLowerCase());
    const {locale, markdown, mediaHosts, strings, limits} = this;
    const look = JSON.stringify([locale, markdown, mediaHosts, strings, limits, this.attribute('surface-id')]);
    if (look !== this.#look) this.stage.refresh();
    this.#look = look;

    // These come last because they fire events, whose listeners may change the settings again.
    const {status} = conversation;
    if (status !== old.status) emit(element, 'status', {status});
    const src = source ? undefined : this.attribute('src');
    if (!leader && !conversation.isHeldAgainst(this))
      conversation.retarget({src, source, protocol: this.attribute('protocol')}, retry && !source);
  }
}
