import {html, nothing, render} from 'lit/html.js';
import type {Controller} from '../element/controller.ts';
import type {Conversation} from '../element/conversation.ts';
import type {ConversationEvent} from '../element/participant.ts';
import type {Presenter} from '../element/presenter.ts';
import {questionTitle} from '../element/question-title.ts';
import type {SavedConversation, Strings} from '../index.ts';
import {overLimit, toError} from '../protocol/errors.ts';
import {member, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import {checkUrl} from '../protocol/url-policy.ts';
import {Announcer, spokenText} from './announcer.ts';
import {Composer} from './composer.ts';
import {newId, readEntries, type Entry} from './entries.ts';
import {endingWords} from './entry-view.ts';
import {glyph} from './glyphs.ts';
import {Log, type LogHost} from './log.ts';
import {Persistence} from './persistence.ts';
import {Scroller} from './scroller.ts';
import {chatStrings} from './strings.ts';
import {Submissions} from './submissions.ts';
import {Transcript, type TranscriptHost} from './transcript.ts';

/** Where there are no turns, a reply has ended after this many milliseconds of silence. */
const SILENCE = 1500;
/** A screen reader hears this many characters of a new card, and this many entries of one reply. */
const CARD_SUMMARY = 200;
const MOST_ANNOUNCED = 20;

/** Shows a conversation as a transcript and a composer. */
export class Chat implements Presenter, TranscriptHost, LogHost {
  strings: Strings;
  readonly #controller: Controller;
  readonly #frame = document.createElement('div');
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
  #scroller: Scroller | undefined;
  #persistence: Persistence | undefined;
  /** The conversation whose entries the transcript has. */
  #shown: Conversation | undefined;
  /** What a screen reader has yet to hear. */
  readonly #unheard = new Set<Entry>();
  #heardQuestion: unknown;
  #silence: ReturnType<typeof setTimeout> | undefined;
  #lastSaid: string | undefined;
  #look = '';

  constructor(controller: Controller) {
    this.#controller = controller;
    this.strings = {...controller.strings, ...chatStrings};
    this.#frame.className = 'chat';
    controller.root.append(this.#frame, this.#announcer.node);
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
      this.#load([]);
      current.makeRoom = (inUse) => this.#transcript.expireCard(inUse);
    }
    const ownLook = `${look} ${this.#controller.attribute('lock')}`;
    if (ownLook !== this.#look) this.#log.invalidateAll();
    this.#look = ownLook;
    this.#draw();
  }

  setActive(active: boolean): void {
    const {element, current} = this.#controller;
    const attribute = (name: string) => this.#controller.attribute(name);
    const persist = attribute('persist');
    const area = persist === 'local' || persist === 'session' ? (`${persist}Storage` as const) : undefined;
    const key = `a2ui-chat ${URL.parse(attribute('src') ?? attribute('action') ?? '', document.baseURI)} ${element.id}`;
    const old = this.#persistence;
    if (old?.area !== area || old?.key !== key) {
      old?.stop();
      // What was said under another id is not this one's.
      if (old && area && old.key !== key) current.clear();
      this.#persistence = area && this.#persist(area, key, current);
      if (!this.#transcript.isEmpty) this.#persistence?.touch();
    }
    if (active) this.#persistence?.start();
    else this.#persistence?.stop();
  }

  hear(event: ConversationEvent): void {
    const {current} = this.#controller;
    if (event.type === 'reset') {
      this.#persistence?.flush();
      this.#transcript = new Transcript(this);
      this.#log.clear();
      this.#unheard.clear();
    } else if (event.type === 'restore') {
      this.#load(readEntries(event.saved.transcript));
      this.#persistence?.touch();
    }
    // The cards of a saved conversation have their places in its transcript.
    if (current.loading && 'surfaceId' in event) return;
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

  check({transcript}: SavedConversation): void {
    readEntries(transcript);
  }

  shows(surfaceId: string): boolean {
    return this.#placeOf(surfaceId) !== undefined;
  }

  place(surfaceId: string, container: HTMLElement): void {
    this.#placeOf(surfaceId)?.append(container);
  }

  isLocked(surfaceId: string): boolean {
    return this.#transcript.card(surfaceId)?.state === 'locked' && this.#controller.attribute('lock') !== 'never';
  }

  changed(entry: Entry, how: 'added' | 'moved' | 'updated' | 'removed'): void {
    const wasEmpty = !this.#pages.firstChild;
    if (how === 'updated') this.#log.invalidate(entry);
    else if (how === 'removed') this.#log.remove(entry);
    else this.#log.append(entry);
    if (how === 'moved' || how === 'removed') this.#scroller?.contentRemoved();
    if (how === 'removed') this.#unheard.delete(entry);
    else if (how === 'added' && this.#unheard.size < MOST_ANNOUNCED) this.#unheard.add(entry);
    if (wasEmpty) this.#draw();
    this.#persistence?.touch();
  }

  discard(surfaceId: string): void {
    this.#controller.current.session.store.delete(surfaceId);
  }

  overflowed(): void {
    this.#controller.current.report(toError(overLimit('stringBytes', this.limits, 'A message of the agent')));
  }

  isGrowing(entry: Entry): boolean {
    return entry === this.#transcript.growing;
  }

  retryFor(entry: Entry): (() => void) | undefined {
    const controller = this.#controller;
    if (entry !== this.#transcript.ending || !controller.current.canRetry || controller.readonly) return undefined;
    return () => {
      void controller.conversation.retry(controller);
      this.#keepFocus();
    };
  }

  proseHost(entry: Entry): ReturnType<LogHost['proseHost']> {
    const controller = this.#controller;
    return {
      markdown: controller.markdown,
      claim: (nodes) => this.#transcript.claim(entry, nodes),
      report: (code, message) => controller.current.report({code, message}),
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
    this.#controller.stage.refresh(surfaceId);
  }

  caughtUp(): Promise<unknown> {
    return this.#controller.stageSettled();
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
    this.#log.clear();
    for (const entry of this.#transcript.entries) this.#log.append(entry);
    this.#scroller?.contentRemoved();
  }

  #persist(area: Persistence['area'], key: string, conversation: Conversation): Persistence {
    return new Persistence(area, key, {
      get busy() {
        return conversation.turns.running || conversation.restoring !== undefined;
      },
      save: () => ({...conversation.save(), ...this.save()}),
      restore: (saved) => conversation.restore(saved, (read) => this.check(read)),
      clear: () => conversation.clear(),
      report: (message) => conversation.report({code: 'STORAGE_FAILED', message}),
      changed: () => this.#draw(),
    });
  }

  /** What an event means for the composer, the scrolling and a screen reader. */
  #follow(event: ConversationEvent): void {
    switch (event.type) {
      case 'resume':
        for (const interrupt of event.interrupts) {
          const answer = event.answers.find(({interruptId}) => interruptId === interrupt.id);
          const verdict = member(answer?.payload, 'approved') ?? answer?.payload;
          const state = !answer || answer.status === 'cancelled' || verdict === false ? 'declined' : 'approved';
          const text = questionTitle(interrupt, this.strings);
          this.#transcript.addVisitors({id: newId(), kind: 'answer', text, state});
        }
        return this.#scroller?.follow();
      case 'say':
      case 'act':
        this.#lastSaid = event.type === 'say' ? event.text : undefined;
        this.#composer.superseded(false);
        return this.#scroller?.follow();
      case 'turn-start':
        return this.#composer.superseded(event.turn.replaces !== undefined);
      case 'turn-end':
        if (event.end.outcome === 'failed' && !event.end.fault.delivered) this.#composer.failed(event.turn.text);
        return void this.#replyEnded();
      case 'unsent':
        this.#composer.failed(this.#lastSaid);
        return void this.#replyEnded();
      case 'error':
        if (this.#controller.current.limited) this.#transcript.noteLimit();
        return;
      case 'prose':
      case 'create':
      case 'update':
        if (event.type === 'update') this.#persistence?.touch();
        if (this.running) return;
        clearTimeout(this.#silence);
        this.#silence = setTimeout(() => this.running || this.#replyEnded(), SILENCE);
    }
  }

  async #replyEnded(): Promise<void> {
    const entries = [...this.#unheard];
    this.#unheard.clear();
    await this.#controller.updateComplete();
    this.#persistence?.sync();
    for (const entry of entries) {
      const node = this.#log.nodeOf(entry);
      const text = () => (node ? spokenText(node).replace(/\s+/g, ' ').trim() : '');
      if (entry.kind === 'prose') this.#announcer.say(text());
      else if (entry.kind === 'card') this.#announcer.say(text().slice(0, CARD_SUMMARY));
      else if (entry.kind === 'ending') this.#announcer.say(endingWords(entry, this.strings));
    }
    const [question] = this.#controller.current.questions;
    if (question && question !== this.#heardQuestion) this.#announcer.say(questionTitle(question, this.strings));
    this.#heardQuestion = question;
  }

  /** The control that had the focus has gone. On a touch screen, the composer would bring the keyboard up. */
  #keepFocus(): void {
    if (matchMedia('(pointer: fine)').matches) this.#composer.focus({preventScroll: true});
    else this.#frame.querySelector<HTMLElement>('.transcript')?.focus({preventScroll: true});
  }

  #draw(): void {
    const {current, readonly, questions, root} = this.#controller;
    const {strings, running} = this;
    const {status, progress} = current;
    const waiting =
      status === 'reconnecting' ? strings.reconnecting : progress === 'retrying' ? strings.retrying : undefined;
    const hadFocus = this.#frame.contains(root.activeElement);
    this.#composer.update({strings, running, readonly});
    const notice = (text: string) => html`<div class="a2ui-notice" part="notice" role="status">${text}</div>`;
    const isEmpty = this.#transcript.isEmpty && !running;
    render(
      html`<slot name="header"></slot>
        <div class="transcript ${this.#scroller?.following === false ? '' : 'following'}" part="transcript" role="log"
          aria-live="off" aria-label=${strings.conversation} tabindex="0">
          <div class="content">
            ${isEmpty ? html`<div class="empty" part="empty"><slot name="empty"><p>${strings.greeting}</p></slot></div>` : nothing}
            ${this.#pages}
            <div class="tail">
              ${running ? nothing : questions.template(current.questions, strings, readonly)}
              ${
                running || progress || waiting
                  ? html`<slot name="loading"><div class="working" part="loading"><i></i><i></i><i></i><span class=${waiting ? '' : 'unseen'}>${waiting ?? strings.working}</span></div></slot>`
                  : nothing
              }
              ${
                status === 'failed' && !running && !current.turns.unfinished
                  ? html`<slot name="error"><div class="a2ui-outcome failed" part="error" role="alert">${strings.connectionFailed}</div></slot>`
                  : nothing
              }
              ${this.#persistence?.failing ? notice(strings.notStored) : nothing}
            </div>
          </div>
        </div>
        <div class="footer">
          <button class="latest" type="button" part="latest" aria-label=${strings.latest} title=${strings.latest}
            ?hidden=${this.#scroller?.following !== false} @click=${() => this.#scroller?.follow()}>${glyph('down')}</button>
          ${this.#composer.node}
        </div>`,
      this.#frame,
    );
    const content = this.#pages.parentElement!;
    this.#scroller ??= new Scroller(content.parentElement!, content, () => this.#draw());
    const focused = root.activeElement;
    if (hadFocus && (!focused || (focused as HTMLElement).hidden)) this.#keepFocus();
  }
}
