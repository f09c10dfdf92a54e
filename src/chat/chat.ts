import type {Controller} from '../element/controller.ts';
import type {Conversation} from '../element/conversation.ts';
import type {ConversationEvent} from '../element/participant.ts';
import type {Presenter} from '../element/presenter.ts';
import type {SavedConversation, Strings} from '../index.ts';
import {overLimit, toError, type ErrorCode} from '../protocol/errors.ts';
import type {JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import {checkUrl} from '../protocol/url-policy.ts';
import {layoutCost} from '../view/layout-cost.ts';
import {Announcer} from './announcer.ts';
import {Composer} from './composer.ts';
import {newId, readEntries, type Entry} from './entries.ts';
import {loadFormat} from './formats.ts';
import {Frame} from './frame.ts';
import {Log, type LogHost} from './log.ts';
import {Persistence} from './persistence.ts';
import {chatStrings} from './strings.ts';
import {Replay} from './replay.ts';
import {Submissions} from './submissions.ts';
import {Transcript, type TranscriptHost} from './transcript.ts';

/** Where there are no turns, a reply has ended after this many milliseconds of silence. */
const SILENCE = 1500;

/** Shows a conversation as a transcript and a composer. */
export class Chat implements Presenter, TranscriptHost, LogHost {
  strings: Strings;
  readonly #controller: Controller;
  readonly #pages = document.createElement('div');
  readonly #log = new Log(this.#pages, this);
  readonly #announcer = new Announcer();
  readonly #submissions = new Submissions((surfaceId) => this.#transcript.lock(surfaceId));
  readonly #composer = new Composer({
    send: (text, again) => {
      if (again) this.#transcript.withdraw();
      void this.#controller.conversation.say(this.#controller, text);
    },
    stop: () => this.#controller.conversation.stop(),
  });
  #transcript = new Transcript(this);
  readonly #frame = new Frame(this.#pages, this.#composer);
  #persistence: Persistence | undefined;
  /** The conversation whose entries the transcript has. */
  #shown: Conversation | undefined;
  /** Present from a restore that came before the stream opened, until the visitor says or does something. */
  #replay: Replay | undefined;
  #silence: ReturnType<typeof setTimeout> | undefined;
  #lastSaid: string | undefined;
  #look = '';
  #active = false;

  constructor(controller: Controller) {
    this.#controller = controller;
    this.strings = {...controller.strings, ...chatStrings};
    controller.root.append(this.#frame.node, this.#announcer.node);
    controller.element.addEventListener('a2ui-change', () => this.#persistence?.touch());
  }

  get pending(): Promise<void> | undefined {
    return this.#log.pending;
  }

  get limits(): Limits {
    return this.#controller.current.session.limits;
  }

  get running(): boolean {
    return this.#controller.current.turns.running;
  }

  focus(options?: FocusOptions): void {
    this.#composer.focus(options);
  }

  clear(): void {
    this.#controller.conversation.clear();
    this.#persistence?.erase();
  }

  configured(): void {
    const {current, strings, settings, look} = this.#controller;
    this.strings = {...strings, ...chatStrings, ...settings.strings};
    if (current !== this.#shown) {
      this.#shown = current;
      this.#persistence?.stop();
      this.#persistence = undefined;
      this.#load([]);
    }
    const ownLook = `${look} ${this.#controller.attribute('lock')}`;
    if (ownLook !== this.#look) this.#log.invalidateAll();
    this.#look = ownLook;
    this.#choosePersistence();
    this.#draw();
  }

  beforeRequest(): Promise<unknown> | undefined {
    return loadFormat(this.#controller.attribute('format'));
  }

  setActive(active: boolean): void {
    // Should this fail, the first request tries again and reports it.
    if (active) this.beforeRequest()?.catch(() => {});
    this.#active = active;
    if (active) this.#persistence?.start();
    else this.#persistence?.stop();
  }

  hear(event: ConversationEvent): void {
    const {current} = this.#controller;
    if (event.type === 'reset') {
      this.#persistence?.beforeReset();
      this.#transcript = new Transcript(this);
      this.#replay = undefined;
      if (!event.keepsSurfaces) this.#log.clear();
      this.#announcer.forget();
    } else if (event.type === 'restore') {
      const entries = readEntries(event.saved.transcript);
      if (current.status === 'idle' && this.#controller.attribute('src')) this.#replay = new Replay(entries);
      this.#load(entries);
      this.#persistence?.touch();
    } else if (event.type === 'prose' && event.messageId === undefined && this.#replay) {
      event = {...event, text: this.#replay.news(event.text)};
    }
    // The cards of a saved conversation have their places in its transcript.
    if (current.restorer.loading && 'surfaceId' in event) return;
    this.#submissions.hear(event, this.running);
    this.#transcript.hear(event);
    this.#follow(event);
    if (event.type === 'prose' || event.type === 'reasoning' || event.type === 'update') return;
    this.#draw();
  }

  save(): Partial<SavedConversation> {
    const entries = this.#transcript.entries.map((entry): Entry => {
      return entry.kind === 'tool' && entry.state === 'running' ? {...entry, state: 'failed'} : {...entry};
    });
    // The turn will not be running when this is restored.
    if (this.running) entries.push({id: newId(), kind: 'ending', state: 'stopped'});
    return {transcript: entries as unknown as JsonObject[]};
  }

  readonly check = ({transcript}: SavedConversation): void => void readEntries(transcript);

  shows(surfaceId: string): boolean {
    return this.#placeOf(surfaceId) !== undefined;
  }

  place(surfaceId: string, container: HTMLElement): void {
    this.#placeOf(surfaceId)?.append(container);
  }

  makeRoom(inUse: (string | undefined)[]): boolean {
    return this.#transcript.expireCard((card) => inUse.includes(card.surfaceId) || this.#isBeingEdited(card));
  }

  isLocked(surfaceId: string): boolean {
    return this.#transcript.card(surfaceId)?.state === 'locked' && this.#controller.attribute('lock') !== 'never';
  }

  changed(entry: Entry, how: 'added' | 'moved' | 'updated' | 'removed'): void {
    const wasEmpty = !this.#pages.firstChild;
    if (how === 'updated') this.#log.invalidate(entry);
    else if (how === 'removed') this.#log.remove(entry);
    else this.#log.append(entry);
    if (how === 'moved' || how === 'removed') this.#frame.scroller?.contentRemoved();
    if (how === 'added' || entry === this.#transcript.growing) this.#announcer.add(entry);
    if (wasEmpty) this.#draw();
    this.#persistence?.touch();
  }

  discard(surfaceId: string): void {
    this.#controller.current.session.store.delete(surfaceId);
  }

  overflowed(): void {
    this.#controller.current.report(toError(overLimit('stringBytes', this.limits, 'A message of the agent')));
  }

  admits(entry: Entry): boolean {
    const {textBytes} = this.limits;
    if (!('text' in entry) || layoutCost(entry.text) <= textBytes / 10) return true;
    const {current} = this.#controller;
    if (!current.limited) current.report(toError(overLimit('textBytes', this.limits, 'The layout of a message')));
    return false;
  }

  isPartial(entry: Entry): boolean {
    if (this.#transcript.cutShort.has(entry)) return true;
    return entry === this.#transcript.growing && (this.running || this.#silence !== undefined);
  }

  retryFor(entry: Entry): (() => void) | undefined {
    const controller = this.#controller;
    if (entry !== this.#transcript.ending || !controller.current.offersRetry || controller.readonly) return undefined;
    return () => {
      void controller.conversation.retry(controller);
      this.#frame.keepFocus();
    };
  }

  proseHost(entry: Entry): ReturnType<LogHost['proseHost']> {
    const controller = this.#controller;
    return {
      markdown: controller.markdown,
      claim: (nodes) => this.#transcript.claim(entry, nodes),
      report: (code, message) => controller.current.report({code: code as ErrorCode, message}),
      link(url) {
        try {
          return checkUrl(url, 'link', false, controller);
        } catch {
          // A link that the policy refuses is shown as its text.
          return undefined;
        }
      },
    };
  }

  cardDrawn(surfaceId: string): void {
    this.#controller.renderer.refresh(surfaceId);
  }

  caughtUp(): Promise<unknown> {
    return this.#controller.surfacesDrawn();
  }

  #isBeingEdited(card: Entry): boolean {
    const {activeElement} = this.#controller.root;
    return Boolean(activeElement?.matches(':read-write') && this.#log.nodeOf(card)?.contains(activeElement));
  }

  #placeOf(surfaceId: string): HTMLElement | undefined {
    const card = this.#transcript.card(surfaceId);
    return card && this.#log.nodeOf(card);
  }

  #load(entries: Entry[]): void {
    const {surfaces} = this.#controller.current.session.store;
    // Whatever was said while the saved conversation was being read comes after it.
    const all = [...entries, ...this.#transcript.entries];
    this.#transcript = new Transcript(this);
    this.#transcript.load(all, [...surfaces.values().flatMap(({id, creation}) => (creation ? [id] : []))]);
    this.#log.show(this.#transcript.entries);
    this.#frame.scroller?.contentRemoved();
  }

  #choosePersistence(): void {
    const {element, current} = this.#controller;
    const attribute = (name: string) => this.#controller.attribute(name);
    const persist = attribute('persist');
    const area = persist === 'local' || persist === 'session' ? (`${persist}Storage` as const) : undefined;
    const address = attribute('src') ?? attribute('action') ?? location.pathname;
    const key = area && `a2ui-chat ${URL.parse(address, document.baseURI)} ${element.id}`;
    const old = this.#persistence;
    if (old?.area === area && old?.key === key) return;
    old?.stop();
    this.#persistence = undefined;
    if (!area || !key) return;
    // What was said under another id is not this one's.
    if (this.#active && old && old.key !== key) current.clear();
    this.#persistence = this.#persist(area, key, current);
    if (!this.#transcript.isEmpty) this.#persistence.touch();
  }

  #persist(area: Persistence['area'], key: string, conversation: Conversation): Persistence {
    return new Persistence(area, key, {
      get busy() {
        return conversation.turns.running || conversation.restorer.pending !== undefined;
      },
      save: () => ({...conversation.save(), ...this.save()}),
      restore: (saved) => {
        // Two tabs may have more cards between them than either has room for.
        const surfaces = saved.surfaces.slice(-this.limits.surfaces);
        return conversation.restore({...saved, surfaces}, {check: this.check, inPlace: true});
      },
      clear: () => conversation.clear(),
      report: (message) => conversation.report({code: 'STORAGE_FAILED', message}),
      changed: () => this.#draw(),
    });
  }

  /** What an event means for the composer, the scrolling and a screen reader. */
  #follow(event: ConversationEvent): void {
    switch (event.type) {
      case 'resume':
        return this.#frame.scroller?.follow();
      case 'say':
      case 'act':
        this.#replay = undefined;
        this.#lastSaid = event.type === 'say' ? event.text : undefined;
        this.#composer.superseded(false);
        return this.#frame.scroller?.follow();
      case 'turn-start':
        return this.#composer.superseded(event.turn.replaces !== undefined);
      case 'turn-end':
        if (event.end.outcome === 'failed' && !event.end.fault.delivered) this.#composer.failed(event.turn.text);
        return void this.#replyEnded();
      case 'unsent':
        this.#composer.failed(this.#lastSaid);
        return void this.#replyEnded();
      case 'state': {
        // Retry may be on offer no more.
        const {ending} = this.#transcript;
        return ending && this.#log.invalidate(ending);
      }
      case 'error':
        if (this.#controller.current.limited) this.#transcript.noteLimit();
        return;
      case 'prose':
      case 'create':
      case 'update':
        if (event.type === 'update') this.#persistence?.touch();
        if (this.running) return;
        clearTimeout(this.#silence);
        this.#silence = setTimeout(this.#onSilence, SILENCE);
        return;
      case 'end':
        if (this.running) return;
        this.#transcript.finishText();
        void this.#replyEnded();
    }
  }

  /** The message may only have stalled, so whatever comes next still belongs to it. */
  readonly #onSilence = (): void => {
    this.#silence = undefined;
    if (this.running) return;
    const {growing} = this.#transcript;
    if (growing) this.#log.invalidate(growing);
    void this.#replyEnded();
  };

  async #replyEnded(): Promise<void> {
    await this.#controller.updateComplete();
    this.#persistence?.sync();
    const [question] = this.#controller.current.questions;
    this.#announcer.announce((entry) => this.#log.nodeOf(entry), question, this.strings);
  }

  #draw(): void {
    const {current, readonly, questions} = this.#controller;
    const {strings, running} = this;
    const {status, progress} = current;
    this.#composer.update({strings, running, readonly});
    this.#frame.update({
      strings,
      empty: this.#transcript.isEmpty && !running,
      working: running || progress !== undefined,
      delay: status === 'reconnecting' ? strings.reconnecting : progress === 'retrying' ? strings.retrying : undefined,
      question: running ? undefined : questions.template(current.questions, strings, readonly),
      disconnected: status === 'failed' && !running && !current.turns.unfinished,
      notStored: this.#persistence?.failing ?? false,
    });
  }
}
