import {codecFor} from '../protocol/codecs/index.ts';
import {toError, type A2uiError} from '../protocol/errors.ts';
import type {RendererMessage, Version} from '../protocol/messages.ts';
import {Session} from '../session.ts';
import type {Connection, Receiver, Source, Status} from '../transport/connection.ts';
import {connect} from '../transport/index.ts';
import type {Thread} from '../transport/thread.ts';
import {TurnFault, type Interrupt, type InterruptAnswer, type Turn, type TurnEnd} from '../transport/turn.ts';
import {words} from './page.ts';
import type {ConversationEvent, Participant, Target} from './participant.ts';
import {Participants} from './participants.ts';
import {Restorer, type RestoreOptions} from './restorer.ts';
import {readSaved, writeSaved, type SavedConversation} from './saved.ts';
import {watchSurfaces} from './surface-events.ts';
import {TurnLog} from './turn-log.ts';

const wasDelivered = (thrown: unknown): boolean => thrown instanceof TurnFault && thrown.delivered;

/**
 * One exchange with an agent: its surfaces, its connection and the state of its turns. Any number of elements can take
 * part, and none of them owns it.
 */
export class Conversation {
  /** A stream can be read only once, so elements that are given the same one must find the same conversation. */
  static readonly #readers = new WeakMap<object, Conversation>();

  static reading(source: Source | undefined): Conversation | undefined {
    return source && Conversation.#readers.get(source);
  }

  readonly session = new Session({
    onError: (...details) => this.#onError(...details),
    onProse: (text) => this.#onProse(text),
    send: (message) => {
      if (!this.#connection.twoWay) throw new Error('there is no way to reach the agent.');
      return this.#connection.send(message);
    },
  });
  status: Status = 'idle';
  progress: 'building' | 'retrying' | undefined;
  /** Why the connection failed, while it has. */
  failure: A2uiError | undefined;
  /** Whether the agent has shown or said anything. */
  answered = false;
  /** Whether something was refused at a limit since the visitor last spoke or acted. */
  limited = false;
  turns = new TurnLog(this.session.store);
  /** The agent's open questions, unless the page answers them itself. */
  questions: Interrupt[] = [];
  readonly restorer = new Restorer(this.session, {
    startOver: (thread, kept) => this.#startOver(thread, kept),
    muted: (work) => this.#mute('errors', work),
    restored: (saved) => {
      this.#participants.tell({type: 'restore', saved});
      this.#onInterrupts(saved.thread.interrupts);
    },
  });

  readonly #participants = new Participants();
  #target: Target = {};
  #connection: Connection;
  #interrupts: Interrupt[] = [];
  /** What is dropped for now, while the store does work whose errors have been told already or are no fault. */
  #muted: 'errors' | 'all' | undefined;
  /** How many messages the store has taken. */
  #applied = 0;
  /** A failure reaches both the end of its turn and whoever sent the message, and is reported once. */
  readonly #turnFaults = new WeakSet<TurnFault>();
  /** Rises each time that all that was said is forgotten. */
  #generation = 0;
  readonly #noPage = this.session.store.environment;

  constructor() {
    const {store} = this.session;
    const announce = watchSurfaces(store, (event) => this.#participants.tell(event));
    let receiving: string | undefined;
    store.observer = {
      before: (surfaceId) => {
        receiving = surfaceId;
        this.turns.beforeChange(surfaceId);
      },
      after: (surfaceId) => {
        receiving = undefined;
        this.#applied++;
        announce(surfaceId);
      },
    };
    store.budget.makeRoom = (_total, askerId) =>
      this.#participants.all.values().some((participant) => participant.makeRoom([receiving, askerId]));
    this.#connection = this.#connect();
  }

  get canRetry(): boolean {
    return this.turns.unfinished && this.#connection.canRetry;
  }

  /** Retry would send an action's old values, so once those are edited only its own button sends it again. */
  get offersRetry(): boolean {
    return this.canRetry && !this.turns.outdated;
  }

  /** Where the agent is. */
  get addresses(): string[] {
    const actions = this.#participants.ask((participant) => participant.attribute('action'));
    return this.#target.src ? [this.#target.src, ...actions] : actions;
  }

  join(participant: Participant): void {
    this.#participants.all.add(participant);
  }

  leave(participant: Participant): void {
    this.#participants.all.delete(participant);
    this.setActive(participant, false);
  }

  /** Has every participant apply its settings again. */
  invalidate(): void {
    for (const participant of this.#participants.all) participant.invalidate();
  }

  /** Whether this one may point the conversation elsewhere: not while another still asks for what it reads now. */
  mayRetarget(participant: Participant): boolean {
    return [...this.#participants.all].every(
      (other) => other === participant || other.followed || other.settings.source !== this.#target.source,
    );
  }

  /** Connects anew if the target is another one, or if `again` is set and the stream has failed. */
  retarget(target: Target, again: boolean): void {
    const {src, source, protocol} = target;
    const old = this.#target;
    const same = src === old.src && source === old.source && protocol === old.protocol;
    if (same && !(again && this.failure)) return;
    if (old.source) Conversation.#readers.delete(old.source);
    // What is no object at all is for the connection to report.
    if (source) Conversation.#readers.set(Object(source), this);
    this.#target = target;
    const thread = same ? this.#connection.save() : undefined;
    this.#connection.dispose();
    // Another URL is another conversation. Another source is often just the next turn's response.
    if (old.src && src !== old.src) this.#forget();
    this.#reconnect(thread);
  }

  /** Takes the store's settings from the participants, and failing those from `caller`, who may have left. */
  configure(caller: Participant): void {
    const {session} = this;
    const {store} = session;
    const {all} = this.#participants;
    const ask = <Value>(read: (participant: Participant) => Value | undefined) =>
      this.#participants.ask(read, [...all, caller]);
    const limits = JSON.stringify(session.limits);
    session.limits = ask(({settings}) => settings.limits)[0];
    if (limits !== JSON.stringify(session.limits)) this.limited = false;
    session.format = ask((participant) => participant.attribute('format'))[0] ?? 'json';
    store.environment = all.values().next().value ?? this.#noPage;
    const aliases = [...new Set(ask((participant) => words(participant.attribute('catalog-id'))).flat())];
    if (aliases.join() === store.aliases.join()) return;
    store.aliases = aliases;
    store.catalogsChanged();
  }

  setActive(participant: Participant, active: boolean): void {
    const wasOpen = this.#participants.anyActive;
    this.#participants.setActive(participant, active);
    if (wasOpen === this.#participants.anyActive) return;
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

  /** Sends what a visitor said. It hands the agent the edits of all surfaces, unless it is not delivered. */
  say(sender: Participant, text: string): Promise<boolean> {
    return this.#delivers(() => {
      this.#begin(sender, {type: 'say', text});
      return this.#handingOver(() => this.#connection.say(text));
    });
  }

  /** Sends an action. It fails as the connection does, once that has been reported. */
  act(
    sender: Participant,
    message: RendererMessage,
    redacted: RendererMessage,
    event: ConversationEvent & {type: 'act'},
  ): Promise<void> | void {
    const fail = (thrown: unknown): never => {
      this.#onSendFailure(thrown, event.action.surfaceId);
      throw thrown;
    };
    this.#begin(sender, event);
    try {
      return this.#connection.send(message, redacted)?.catch(fail);
    } catch (thrown) {
      return fail(thrown);
    }
  }

  async resume(sender: Participant, answers: InterruptAnswer[]): Promise<boolean> {
    if (this.restorer.pending) await this.restorer.pending;
    if (!this.#interrupts.length) return false;
    return this.#delivers(() => {
      this.#begin(sender, {type: 'resume', interrupts: this.#interrupts, answers});
      return this.#connection.resume(answers);
    });
  }

  async retry(sender: Participant): Promise<boolean> {
    if (!this.canRetry) return false;
    return this.#delivers(() => {
      this.#begin(sender, {type: 'state'});
      // Edits that were made since the turn first ran do not go with an action.
      const {last, outdated} = this.turns;
      const handsOver = (id: string) =>
        last?.turn.cause === 'text' || (id === last?.turn.action?.surfaceId && !outdated);
      return this.#handingOver(() => this.#connection.retry(), handsOver);
    });
  }

  /** Ends what the page has pushed. */
  end(): void {
    this.session.end();
    this.#participants.tell({type: 'end'});
  }

  stop(): void {
    this.#connection.stopTurn();
  }

  /** Starts a new thread, with no surfaces. */
  clear(): void {
    this.#startOver();
  }

  save(): SavedConversation {
    return writeSaved(this.session, this.#connection.save());
  }

  /**
   * Takes the place of all that there is, or of nothing if any part cannot be read.
   * Resolves to undefined if the conversation is cleared meanwhile.
   */
  restore(input: unknown, {check, inPlace}: RestoreOptions): Promise<boolean | undefined> {
    return this.restorer.restore(() => {
      const saved = readSaved(input, this.#target.protocol, this.session.limits);
      check?.(saved);
      return saved;
    }, inPlace);
  }

  /** Tells the page, and not the agent. */
  report(error: A2uiError): void {
    this.session.store.report(error, false);
  }

  edited(surfaceId: string): void {
    if (this.turns.noteEdit(surfaceId)) this.#participants.tell({type: 'state'});
  }

  /** A participant has drawn a surface. */
  shown(): void {
    if (this.answered) return;
    this.answered = true;
    this.#participants.tell({type: 'state'});
  }

  open(url: string): void {
    if (this.#connection.openLink) this.#connection.openLink(url);
    else window.open(url, '_blank', 'noopener,noreferrer');
  }

  readonly #onCatalog = (): void => this.session.store.catalogsChanged();

  #mute(what: 'errors' | 'all', work: () => void): void {
    const before = this.#muted;
    this.#muted = what;
    try {
      work();
    } finally {
      this.#muted = before;
    }
  }

  #begin(sender: Participant, event: ConversationEvent): void {
    this.#participants.sender = sender;
    this.limited = false;
    this.#participants.tell(event);
  }

  async #handingOver(send: () => Promise<void> | void, handsOver = (_surfaceId: string) => true): Promise<void> {
    const surfaces = [...this.session.store.surfaces.values()].filter(({id}) => handsOver(id));
    const undos = surfaces.map((surface) => surface.data.handOver());
    try {
      await send();
    } catch (thrown) {
      if (!wasDelivered(thrown)) for (const undo of undos) undo();
      throw thrown;
    }
  }

  async #delivers(send: () => Promise<void> | void): Promise<boolean> {
    if (this.restorer.pending) await this.restorer.pending;
    const generation = this.#generation;
    try {
      await send();
      return true;
    } catch (thrown) {
      if (generation === this.#generation) this.#onSendFailure(thrown);
      return wasDelivered(thrown);
    }
  }

  #onSendFailure(thrown: unknown, surfaceId?: string): void {
    if (thrown instanceof TurnFault && this.#turnFaults.has(thrown)) return;
    this.#participants.tell({type: 'unsent'});
    this.#reportFailure(thrown, surfaceId);
  }

  #reportFailure(thrown: unknown, surfaceId?: string): void {
    this.report({...toError(thrown, 'CONNECTION_FAILED'), ...(surfaceId && {surfaceId})});
  }

  #startOver(thread?: Thread, kept?: Set<string>): void {
    const {src, protocol} = this.#target;
    // Plain A2UI has no thread, and its stream may not be one that can be opened again.
    const hasThread = src && protocol;
    if (hasThread) this.#connection.dispose();
    else this.#connection.stopTurn();
    this.#forget(kept);
    if (hasThread) this.#reconnect(thread);
  }

  #forget(kept = new Set<string>()): void {
    const {store} = this.session;
    this.#generation++;
    this.restorer.cancel();
    this.#forgetTurns();
    this.answered &&= kept.size > 0;
    this.#participants.tell({type: 'reset', keepsSurfaces: kept.size > 0});
    for (const id of store.surfaces.keys()) if (!kept.has(id)) store.delete(id);
  }

  #forgetTurns(): void {
    this.turns = new TurnLog(this.session.store);
    this.#interrupts = [];
    this.questions = [];
    this.progress = undefined;
    this.limited = false;
  }

  #reconnect(thread?: Thread): void {
    const {store} = this.session;
    this.answered &&= store.surfaces.size > 0;
    store.resume();
    this.#forgetTurns();
    this.#connection = this.#connect(thread);
    this.#setStatus('idle');
    if (this.#participants.anyActive) this.#connection.start();
  }

  #connect(thread?: Thread): Connection {
    const {session} = this;
    const {store} = session;
    const applied = (): number => this.#applied;
    /** A turn winds down after its connection has been replaced, and must not reach into the next. */
    const whileCurrent = (work: () => void): void => {
      if (this.#connection === connection) work();
    };
    const receiver: Receiver = {
      get applied() {
        return applied();
      },
      muted: (what, work) => this.#mute(what, work),
      limits: session.limits,
      channel: (format, messageId) => {
        const onProse = (text: string) => this.#onProse(text, messageId);
        const {push, end} = session.channel(format, {isReply: messageId !== undefined, onProse});
        return {push, end: () => whileCurrent(end)};
      },
      endTurn: () =>
        whileCurrent(() => {
          store.endTurn();
          this.#participants.tell({type: 'end'});
        }),
      resumed: () => store.resume(),
      hold: (bytes) => store.budget.take('dataBytes', bytes, 'The size of the conversation'),
      capabilities: (inline) => session.capabilities(inline),
      catalogs: (edition) => session.registry.schemas(edition),
      dataEcho: (actingSurfaceId) => session.dataEcho(actingSurfaceId),
      error: (error, forAgent = false) => store.report(error, forAgent),
      status: (status, cause) => this.#setStatus(status, cause),
      progress: (state) => {
        this.progress = state;
        this.#participants.tell({type: 'state'});
      },
      prose: (text, messageId) => this.#onProse(text, messageId),
      reasoning: (text, messageId) => this.#participants.tell({type: 'reasoning', text, messageId}),
      toolActivity: (activity) => this.#participants.tell({type: 'tool', activity}),
      turnStarted: (turn) => this.#onTurnStart(turn),
      turnEnded: (turn, end) => this.#onTurnEnd(turn, end),
      interrupted: (interrupts) => whileCurrent(() => this.#onInterrupts(interrupts)),
    };
    const connection = connect(this.#participants.connectionOptions(this.#target), receiver, thread);
    return connection;
  }

  #setStatus(status: Status, cause?: A2uiError): void {
    const changed = status !== this.status;
    this.status = status;
    this.failure = status === 'failed' ? cause : undefined;
    this.#participants.tell(changed ? {type: 'status', status} : {type: 'state'});
  }

  #onTurnStart(turn: Turn): void {
    this.#mute('errors', () => this.turns.start(turn));
    this.#participants.tell({type: 'turn-start', turn});
  }

  #onTurnEnd(turn: Turn, end: TurnEnd): void {
    if (end.outcome === 'failed') this.#turnFaults.add(end.fault);
    if (!this.turns.end(turn, end)) return;
    this.#participants.tell({type: 'turn-end', turn, end});
    if (end.outcome === 'failed') this.#reportFailure(end.fault, turn.action?.surfaceId);
  }

  #onInterrupts(interrupts: Interrupt[]): void {
    this.#interrupts = interrupts;
    this.questions = [];
    const offers = interrupts.length
      ? [...this.#participants.all].map((participant) => participant.offer(interrupts))
      : [];
    // A listener may have answered already.
    if (offers.every(Boolean) && this.#interrupts === interrupts) this.questions = interrupts;
    this.#participants.tell({type: 'state'});
  }

  #onProse(text: string, messageId?: string): void {
    if (this.#muted === 'all') return;
    this.answered = true;
    this.#participants.tell({type: 'prose', text, messageId});
  }

  #onError(error: A2uiError, version: Version, forAgent: boolean): void {
    const {code, message, surfaceId, limit} = error;
    if (this.#muted) return;
    console.warn(`[a2ui-surface] ${code}: ${message}`);
    if (limit && limit !== 'errors' && limit !== 'callTimeout') this.limited = true;
    this.#participants.tell({type: 'error', error}, surfaceId);
    if (forAgent) this.#connection.report(codecFor(version).errorMessage(error), !error.harmless);
  }
}
