import type {ConversationEvent} from '../element/participant.ts';
import type {Limits} from '../protocol/limits.ts';
import type {ToolActivity, Turn, TurnEnd} from '../transport/turn.ts';
import {newId, type CardEntry, type EndingEntry, type Entry, type TextEntry, type ToolEntry} from './entries.ts';

export interface TranscriptHost {
  readonly limits: Limits;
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
  #lastMessage: TextEntry | undefined;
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
    const isKept = (entry: Entry): entry is CardEntry => entry.kind === 'card' && entry.state !== 'expired';
    for (const entry of entries) if (isKept(entry) && cards.has(entry.surfaceId)) cards.set(entry.surfaceId, entry);
    const placed = entries.filter((entry) => !isKept(entry) || cards.get(entry.surfaceId) === entry);
    const others = surfaceIds.filter((id) => !cards.get(id)).map(newCard);
    for (const [index, entry] of [...placed, ...others].entries()) {
      if (placed[index + 1]?.kind === 'ending') this.cutShort.add(entry);
      this.#weigh(entry);
      if (isKept(entry)) this.#cards.set(entry.surfaceId, entry);
    }
  }

  hear(event: ConversationEvent): void {
    switch (event.type) {
      case 'say':
        this.#lastMessage = {id: newId(), kind: 'message', text: event.text};
        return this.addVisitors(this.#lastMessage);
      case 'act': {
        const {userMessage, name} = event.action;
        return this.addVisitors({
          id: newId(),
          kind: 'action',
          text: String(userMessage || event.label || name).slice(0, LONGEST_ACTION),
        });
      }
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
        return this.#endTurn(event.end);
      case 'unsent':
        return this.#end('unsent');
    }
  }

  addVisitors(entry: Entry): void {
    this.#fresh.clear();
    this.#limited = false;
    this.#add(entry);
  }

  /** Says, once in a reply, that some of it was refused at a limit. */
  noteLimit(): void {
    if (this.#limited) return;
    this.#limited = true;
    this.#addAgents({id: newId(), kind: 'ending', state: 'limited'});
  }

  /** Takes back the last message, which was not delivered and is about to be sent anew. */
  withdraw(): void {
    this.#remove(this.#lastMessage);
    this.#remove(this.ending);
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
    const entry = this.#tools.get(id) ?? {id: newId(), kind: 'tool', name: name.slice(0, 200), state};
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
      this.#limited = false;
    }
    this.#ofTurn.clear();
    const {ending} = this;
    this.ending = undefined;
    // It offers Retry no more.
    if (ending) this.#host.changed(ending, 'updated');
  }

  #endTurn(end: TurnEnd): void {
    if (this.growing && end.outcome !== 'done') this.cutShort.add(this.growing);
    this.finishText();
    if (end.outcome === 'done') return;
    for (const [id, {name, state}] of this.#tools) if (state === 'running') this.#noteTool({id, name, state: 'failed'});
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
    if (entry.kind === 'card' && entry.state !== 'expired') this.#release(entry);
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
      if (entry.kind === 'card' && entry.state !== 'expired') this.#host.discard(entry.surfaceId);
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

const newCard = (surfaceId: string): CardEntry => ({id: newId(), kind: 'card', surfaceId, state: 'live'});
