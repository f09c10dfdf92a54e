import type {ConversationEvent} from '../element/participant.ts';
import {questionTitle} from '../element/question-title.ts';
import type {Strings} from '../index.ts';
import {member} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Interrupt, InterruptAnswer, ToolActivity, Turn, TurnEnd} from '../transport/turn.ts';
import {
  isKeptCard,
  newId,
  type AnswerEntry,
  type CardEntry,
  type EndingEntry,
  type Entry,
  type TextEntry,
  type ToolEntry,
} from './entries.ts';

export interface TranscriptHost {
  readonly limits: Limits;
  readonly strings: Strings;
  /** Whether a turn runs. */
  readonly running: boolean;
  /** `moved`: it now stands last. */
  changed(entry: Entry, how: 'added' | 'moved' | 'updated' | 'removed'): void;
  /** Deletes the surface of a card that has given up its room. */
  discard(surfaceId: string): void;
  /** Reports that what the agent says does not fit. */
  overflowed(): void;
}

/** What one element of the page counts for against `textBytes`, in characters. */
const NODE_SIZE = 50;
/** The words for an action come from the agent, and are meant to be a line. */
const LONGEST_ACTION = 1000;

/** What was said and shown, in the order in which it came. It knows nothing of the DOM. */
export class Transcript {
  /** The prose or reasoning that may still grow. */
  growing: TextEntry | undefined;
  /** How the last turn ended, if it did not finish. */
  ending: EndingEntry | undefined;
  /** The entries at which a reply broke off. */
  readonly cutShort = new WeakSet<Entry>();
  readonly #host: TranscriptHost;
  /** Every entry in order, with the size that it counts for. */
  readonly #sizes = new Map<Entry, number>();
  #size = 0;
  /** The cards that have a surface, oldest first. */
  readonly #cards = new Map<string, CardEntry>();
  /** The calls that have not ended. */
  readonly #tools = new Map<string, ToolEntry>();
  /** The cards that stand below what the visitor last said or did. */
  readonly #fresh = new Set<string>();
  /** What the latest turn has added, apart from its cards. */
  readonly #ofTurn = new Set<Entry>();
  /** The locked cards that the latest turn has opened again. */
  readonly #reopened = new Set<string>();
  /** What the visitor last said or did, and whether that failed to reach the agent. */
  #latest: (TextEntry | AnswerEntry)[] = [];
  #undelivered = false;
  #messageId: string | undefined;
  #limited = false;

  constructor(host: TranscriptHost) {
    this.#host = host;
  }

  get entries(): Entry[] {
    return [...this.#sizes.keys()];
  }

  get isEmpty(): boolean {
    return this.#sizes.size === 0;
  }

  card(surfaceId: string): CardEntry | undefined {
    return this.#cards.get(surfaceId);
  }

  /** Fills an empty transcript, and tells nobody. Each of the surfaces gets one card. */
  load(entries: Entry[], surfaceIds: string[]): void {
    const cards = new Map<string, CardEntry | undefined>(surfaceIds.map((id) => [id, undefined]));
    for (const card of entries.filter(isKeptCard)) {
      if (cards.has(card.surfaceId)) cards.set(card.surfaceId, card);
      else card.state = 'expired';
    }
    const placed = entries.filter((entry) => !isKeptCard(entry) || cards.get(entry.surfaceId) === entry);
    const others = surfaceIds.filter((id) => !cards.get(id)).map(newCard);
    for (const [index, entry] of [...placed, ...others].entries()) {
      if (placed[index + 1]?.kind === 'ending') this.cutShort.add(entry);
      this.#weigh(entry);
      if (isKeptCard(entry)) this.#cards.set(entry.surfaceId, entry);
      else if (entry.kind === 'tool' && entry.state === 'waiting') this.#tools.set(entry.callId, entry);
    }
  }

  hear(event: ConversationEvent): void {
    switch (event.type) {
      case 'say':
        return this.#addVisitors({id: newId(), kind: 'message', text: event.text});
      case 'act': {
        const {userMessage, name} = event.action;
        return this.#addVisitors({
          id: newId(),
          kind: 'action',
          text: String(userMessage || event.label || name).slice(0, LONGEST_ACTION),
        });
      }
      case 'resume':
        return this.#addVisitors(
          ...event.interrupts.map((asked) => answerEntry(asked, event.answers, this.#host.strings)),
        );
      case 'prose':
      case 'reasoning':
        return this.#write(event.type, event.text, event.messageId);
      case 'tool':
        return this.#noteTool(event.activity);
      case 'create':
      case 'update':
        return this.#raise(event.surfaceId);
      case 'delete':
        return this.#remove(this.#cards.get(event.surfaceId));
      case 'turn-start':
        return this.#startTurn(event.turn);
      case 'turn-end':
        return this.#endTurn(event.turn, event.end);
      case 'unsent':
        this.#undelivered = true;
        return this.#end('unsent');
    }
  }

  /** Doing again what was not delivered takes the place of the first attempt, as Retry does. */
  #addVisitors(...entries: (TextEntry | AnswerEntry)[]): void {
    const [[first], [earlier]] = [entries, this.#latest];
    if (this.#undelivered && first.kind === earlier?.kind && first.text === earlier.text) this.withdraw();
    this.#latest = entries;
    this.#undelivered = false;
    this.#fresh.clear();
    this.#limited = false;
    for (const entry of entries) this.#add(entry);
  }

  /** Says, once in a reply, that some of it was refused at a limit. */
  noteLimit(): void {
    if (this.#limited) return;
    this.#limited = true;
    this.#addAgents({id: newId(), kind: 'ending', state: 'limited'});
  }

  /** Takes back what the visitor last said or did, which was not delivered and is about to be sent anew. */
  withdraw(): void {
    for (const entry of [...this.#latest, this.ending]) this.#remove(entry);
  }

  /** Ends the prose that was growing. */
  finishText(): void {
    const {growing} = this;
    this.growing = undefined;
    if (growing) this.#host.changed(growing, 'updated');
  }

  lock(surfaceId: string): void {
    const card = this.#cards.get(surfaceId);
    if (!card) return;
    card.state = 'locked';
    this.#host.changed(card, 'updated');
  }

  /** Has the oldest card that is not in use give up its room. False if there is none. */
  expireCard(isInUse: (card: CardEntry) => boolean): boolean {
    const card = this.#cards.values().find((candidate) => !isInUse(candidate));
    if (!card) return false;
    card.state = 'expired';
    this.#release(card);
    this.#host.changed(card, 'updated');
    this.#host.discard(card.surfaceId);
    return true;
  }

  /** Counts the elements that an entry's Markdown needs. False if that is too many. */
  claim(entry: Entry, nodes: number): boolean {
    if (nodes * NODE_SIZE > this.#host.limits.textBytes / 10) return false;
    if (this.#sizes.has(entry)) this.#weigh(entry, nodes);
    return true;
  }

  #write(kind: 'prose' | 'reasoning', text: string, messageId: string | undefined): void {
    const continued = this.growing?.kind === kind && messageId === this.#messageId ? this.growing : undefined;
    const {stringBytes, textBytes} = this.#host.limits;
    const room = Math.max(0, Math.min(stringBytes, textBytes / 2) - (continued?.text.length ?? 0));
    const piece = text.slice(0, room);
    if (continued) {
      continued.text += piece;
      this.#resize(continued, this.#sizes.get(continued)! + piece.length);
      if (piece) this.#host.changed(continued, 'updated');
    } else if (piece.trim()) {
      const entry = {id: newId(), kind, text: piece.trimStart()};
      this.#addAgents(entry);
      this.growing = entry;
      this.#messageId = messageId;
    }
    if (piece.length < text.length && !this.#limited) {
      // It stays the one that grows, so that the rest of it is dropped as well.
      const {growing} = this;
      this.#host.overflowed();
      this.growing = growing;
    }
    this.#trim();
  }

  #noteTool({id, name, state}: ToolActivity): void {
    const entry = this.#tools.get(id) ?? {id: newId(), kind: 'tool', callId: id, name: name.slice(0, 200), state};
    entry.state = state;
    if (state === 'running' || state === 'waiting') this.#tools.set(id, entry);
    else this.#tools.delete(id);
    if (this.#sizes.has(entry)) this.#host.changed(entry, 'updated');
    else this.#addAgents(entry);
  }

  /** A card that the agent changes is open again, and stands in the present reply. */
  #raise(surfaceId: string): void {
    const known = this.#cards.get(surfaceId);
    if (known?.state === 'locked') {
      known.state = 'live';
      this.#reopened.add(surfaceId);
      this.#host.changed(known, 'updated');
    }
    if (known && this.#fresh.has(surfaceId)) return;
    const card = known ?? newCard(surfaceId);
    this.#cards.delete(surfaceId);
    this.#cards.set(surfaceId, card);
    this.#fresh.add(surfaceId);
    if (known) {
      this.#unweigh(known);
      // To another tab, it is a new entry in a new place.
      known.id = newId();
    }
    this.finishText();
    this.#add(card, known ? 'moved' : 'added');
  }

  #startTurn({replaces}: Turn): void {
    this.finishText();
    if (replaces) {
      for (const entry of this.#ofTurn) this.#remove(entry);
      for (const surfaceId of this.#reopened) this.lock(surfaceId);
      this.#limited = false;
    }
    this.#ofTurn.clear();
    this.#reopened.clear();
    this.#undelivered = false;
    const {ending} = this;
    this.ending = undefined;
    // It offers Retry no more.
    if (ending) this.#host.changed(ending, 'updated');
  }

  #endTurn({cause}: Turn, end: TurnEnd): void {
    this.#undelivered = cause !== 'repair' && end.outcome === 'failed' && !end.fault.delivered;
    if (this.growing && end.outcome !== 'done') this.cutShort.add(this.growing);
    this.finishText();
    if (end.outcome === 'done') return;
    this.#end(end.outcome === 'failed' ? end.fault.kind : 'stopped');
  }

  #end(state: EndingEntry['state']): void {
    if (this.ending) this.#host.changed(this.ending, 'updated');
    this.ending = {id: newId(), kind: 'ending', state};
    this.#addAgents(this.ending);
  }

  #addAgents(entry: Entry): void {
    this.finishText();
    this.#ofTurn.add(entry);
    this.#add(entry);
  }

  #add(entry: Entry, how: 'added' | 'moved' = 'added'): void {
    // A turn goes on writing above what the visitor does meanwhile.
    if (!this.#host.running) this.finishText();
    this.#weigh(entry);
    this.#host.changed(entry, how);
    this.#trim();
  }

  #remove(entry: Entry | undefined): void {
    if (!entry || !this.#sizes.has(entry)) return;
    this.#unweigh(entry);
    this.#ofTurn.delete(entry);
    if (entry === this.growing) this.growing = undefined;
    if (entry === this.ending) this.ending = undefined;
    if (isKeptCard(entry)) this.#release(entry);
    this.#host.changed(entry, 'removed');
  }

  #release({surfaceId}: CardEntry): void {
    this.#cards.delete(surfaceId);
    this.#fresh.delete(surfaceId);
  }

  /** The oldest entries go once the transcript is over its size. */
  #trim(): void {
    const {textBytes} = this.#host.limits;
    if (this.#size <= textBytes) return;
    for (const entry of this.#sizes.keys()) {
      if (this.#size <= textBytes * 0.9 || this.#sizes.size === 1) return;
      this.#remove(entry);
      if (isKeptCard(entry)) this.#host.discard(entry.surfaceId);
    }
  }

  #weigh(entry: Entry, nodes = 0): void {
    this.#resize(entry, ('text' in entry ? entry.text.length : 0) + (nodes + 4) * NODE_SIZE);
  }

  #unweigh(entry: Entry): void {
    this.#resize(entry, 0);
    this.#sizes.delete(entry);
  }

  #resize(entry: Entry, size: number): void {
    this.#size += size - (this.#sizes.get(entry) ?? 0);
    this.#sizes.set(entry, size);
  }
}

function answerEntry(interrupt: Interrupt, answers: InterruptAnswer[], strings: Strings): AnswerEntry {
  const answer = answers.find(({interruptId}) => interruptId === interrupt.id);
  const verdict = member(answer?.payload, 'approved') ?? answer?.payload;
  const state = !answer || answer.status === 'cancelled' || verdict === false ? 'declined' : 'approved';
  return {id: newId(), kind: 'answer', text: questionTitle(interrupt, strings), state};
}

const newCard = (surfaceId: string): CardEntry => ({id: newId(), kind: 'card', surfaceId, state: 'live'});
