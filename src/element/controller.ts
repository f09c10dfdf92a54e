import {codecFor} from '../protocol/codecs/index.ts';
import type {A2uiError} from '../protocol/errors.ts';
import {clone} from '../protocol/json.ts';
import type {Action, Version} from '../protocol/messages.ts';
import {partsLoading} from '../protocol/on-demand.ts';
import type {Interrupt} from '../transport/turn.ts';
import type {Upload} from '../view/component.ts';
import type {ActionDetails, Change} from '../view/rendered.ts';
import {Renderer, type RendererHost} from '../view/renderer.ts';
import type {Strings} from '../view/strings.ts';
import {catalogDefaults} from './catalog-defaults.ts';
import {Conversation} from './conversation.ts';
import {emit, emitFor} from './events.ts';
import {followLanguage, localeOf, originOf, whenParsed, words} from './page.ts';
import type {ConversationEvent, Participant, Settings} from './participant.ts';
import type {Presenter} from './presenter.ts';
import {Questions} from './questions.ts';

/** The properties of an element, as the page set them. */
export interface Properties extends Settings {
  readonly followed?: Controller;
  readonly strings?: Record<string, string>;
  readonly upload?: Upload;
}

/** Joins one element's attributes and properties to a conversation, and to the renderer and presenter that draw it. */
export class Controller implements Participant, RendererHost {
  readonly element: HTMLElement;
  readonly root: ShadowRoot;
  readonly renderer: Renderer;
  readonly presenter: Presenter;
  readonly questions: Questions;
  readonly place: Presenter['place'];
  settings: Properties = {};
  /** How often an action has been run again. Its button then says no more that it has failed. */
  retries = 0;

  // What the settings came to when they were last applied.
  locale = 'en-US';
  markdown = true;
  mediaHosts: string[] | undefined;
  agentOrigins: string[] = [];
  strings: Strings = catalogDefaults.strings;
  upload: Upload | undefined;
  /** Changes with any setting that bears on what is drawn. */
  look = '';
  /** The conversation on show. */
  current = new Conversation();

  /** The conversation whose target this element gives. It has none while it follows another element. */
  #own: Conversation | undefined = this.current;
  #stale = true;
  /** `src` has been set since the settings were last applied, if only to the same value. */
  #srcWasSet = false;
  #removed = false;

  constructor(root: ShadowRoot, createPresenter: (controller: Controller) => Presenter) {
    this.root = root;
    this.element = root.host as HTMLElement;
    this.questions = new Questions({
      root,
      answer: (answers) => void this.conversation.resume(this, answers),
      redraw: () => this.presenter.hear({type: 'state'}),
      failed: (error) => this.conversation.report(error),
    });
    this.presenter = createPresenter(this);
    this.place = this.presenter.place?.bind(this.presenter);
    this.renderer = new Renderer(root, this);
  }

  /** The conversation, as the settings stand now. */
  get conversation(): Conversation {
    if (this.#stale) this.#apply();
    return this.current;
  }

  get followed(): Controller | undefined {
    return this.settings.followed;
  }

  get readonly(): boolean {
    return this.element.hasAttribute('readonly');
  }

  get baseUrl(): string {
    return document.baseURI;
  }

  get origin(): string {
    return location.origin;
  }

  set(properties: Properties): void {
    this.settings = {...this.settings, ...properties};
    this.invalidate();
  }

  attributeChanged(name: string): void {
    this.#srcWasSet ||= name === 'src';
    this.invalidate();
  }

  /** Settings are applied together, after the script that changes them. */
  readonly invalidate = (): void => {
    this.#stale = true;
    queueMicrotask(this.#settle);
  };

  /** Moving an element removes it and adds it in one go, which must not be taken for a removal. */
  disconnected(): void {
    this.#removed = true;
    this.invalidate();
  }

  /** Resolves once nothing is left to restore, load or draw. */
  async updateComplete(): Promise<void> {
    // A change of an ancestor's `lang` is heard only in a microtask.
    await undefined;
    do {
      await (this.conversation.restorer.pending ?? this.presenter.pending);
      await this.surfacesDrawn();
    } while (this.conversation.restorer.pending ?? this.presenter.pending);
  }

  /** Resolves once the surfaces are drawn, with the parts of the library that they wait for. */
  async surfacesDrawn(): Promise<void> {
    do {
      await partsLoading();
      await this.renderer.scheduler.idle;
    } while (partsLoading());
  }

  /** An empty attribute counts as absent, since templates write one for a missing value. */
  attribute(name: string): string | undefined {
    return this.element.getAttribute(name) || undefined;
  }

  isFor(surfaceId: string): boolean {
    return (this.attribute('surface-id') ?? surfaceId) === surfaceId;
  }

  makeRoom(inUse: (string | undefined)[]): boolean {
    return this.presenter.makeRoom?.(inUse) ?? false;
  }

  beforeRequest(): Promise<unknown> | undefined {
    return this.presenter.beforeRequest?.();
  }

  hear(event: ConversationEvent): void {
    if (event.type === 'turn-start' && event.turn.replaces?.action) {
      this.retries++;
      this.renderer.refresh(event.turn.replaces.action.surfaceId);
    }
    this.presenter.hear(event);
    if (!('surfaceId' in event) || this.isFor(event.surfaceId)) emitFor(this.element, event);
  }

  offer(interrupts: Interrupt[]): boolean {
    return emit(this.element, 'a2ui-interrupt', {interrupts: structuredClone(interrupts)});
  }

  shows(surfaceId: string): boolean {
    return this.isFor(surfaceId) && (this.presenter.shows?.(surfaceId) ?? true);
  }

  isReadonly(surfaceId: string): boolean {
    return this.readonly || (this.presenter.isLocked?.(surfaceId) ?? false);
  }

  surfacesChanged(count: number): void {
    if (count) this.current.shown();
  }

  open(url: string): void {
    this.conversation.open(url);
  }

  act(action: Action, version: Version, {label, primary, redacted}: ActionDetails): false | void | Promise<void> {
    if (!emit(this.element, 'a2ui-action', clone(action))) return false;
    const codec = codecFor(version);
    return this.conversation.act(this, codec.actionMessage(action), codec.actionMessage(redacted), {
      type: 'act',
      action: redacted,
      label,
      primary,
    });
  }

  tellPage(error: A2uiError): void {
    this.conversation.report(error);
  }

  edited(change: Change): void {
    this.current.edited(change.surfaceId);
    emit(this.element, 'a2ui-change', change);
  }

  /** Applies the settings, then opens or closes the connection. */
  readonly #settle = (): void => {
    const {conversation} = this;
    const {source} = this.settings;
    const {isConnected} = this.element;
    followLanguage(this.invalidate, isConnected);
    // These deliver whether or not anyone listens, so waiting for the page would lose messages.
    const urgent = source instanceof EventTarget && !(source instanceof MessagePort);
    const wait = isConnected && !urgent ? whenParsed() : undefined;
    if (wait) return void wait.then(this.#settle);
    const active = isConnected || (urgent && !this.#removed);
    this.presenter.setActive?.(active);
    // What a stream brought now would be replaced by the conversation that is being restored.
    const restoring = active && !urgent ? conversation.restorer.pending : undefined;
    if (restoring) void restoring.then(this.#settle);
    else conversation.setActive(this, active);
  };

  #chooseConversation(): Conversation {
    const {followed, source} = this.settings;
    if (followed) {
      this.#own = undefined;
      return followed.conversation;
    }
    this.#own = Conversation.reading(source) ?? (this.#own?.mayRetarget(this) ? this.#own : new Conversation());
    return this.#own;
  }

  #apply(): void {
    const {element} = this;
    const {source, followed} = this.settings;
    const srcWasSet = this.#srcWasSet;
    this.#stale = false;
    this.#srcWasSet = false;
    const old = this.current;
    const conversation = this.#chooseConversation();
    this.current = conversation;
    // A source or another element keeps the conversation alive, which must not keep a removed element alive in turn.
    const gone = this.#removed && !element.isConnected;
    const detached = gone && Boolean(source ?? followed);
    if (conversation !== old || detached) old.leave(this);
    // Those that follow this element go with it.
    if (conversation !== old) old.invalidate();
    if (!detached) conversation.join(this);
    conversation.configure(this);
    this.renderer.show(conversation.session.store, detached);

    if (!gone) this.locale = localeOf(element);
    // From here on events are fired, whose listeners may change the settings again.
    if (conversation !== old) this.presenter.hear({type: 'reset'});
    if (conversation.status !== old.status) this.hear({type: 'status', status: conversation.status});
    if (!followed && conversation.mayRetarget(this)) {
      const src = source ? undefined : this.attribute('src');
      conversation.retarget({src, source, protocol: this.attribute('protocol')}, srcWasSet && !source);
    }
    this.#applyLook();
    this.presenter.configured();
  }

  #applyLook(): void {
    const {strings, limits, upload} = this.settings;
    this.markdown = this.attribute('markdown') !== 'off';
    // Here empty is not absent: it allows no other host.
    this.mediaHosts = words(this.element.getAttribute('media-hosts')?.toLowerCase());
    this.agentOrigins = this.current.addresses.flatMap((address) => originOf(address) ?? []);
    this.strings = strings ? {...catalogDefaults.strings, ...strings} : catalogDefaults.strings;
    const {locale, markdown, mediaHosts, agentOrigins, readonly} = this;
    const surfaceId = this.attribute('surface-id');
    const look = JSON.stringify([locale, markdown, mediaHosts, agentOrigins, readonly, strings, limits, surfaceId]);
    if (look !== this.look || upload !== this.upload) this.renderer.refresh();
    this.look = look;
    this.upload = upload;
  }
}
