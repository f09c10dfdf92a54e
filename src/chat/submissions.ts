import type {ConversationEvent} from '../element/participant.ts';

/** Finds when a card's primary action has been answered, by a reply that left the card as it was. */
export class Submissions {
  /** The cards whose last action was primary. Only one that is `waiting` can be answered. */
  readonly #states = new Map<string, 'waiting' | 'changed' | 'failed'>();
  readonly #onAnswered: (surfaceId: string) => void;

  constructor(onAnswered: (surfaceId: string) => void) {
    this.#onAnswered = onAnswered;
  }

  hear(event: ConversationEvent, running: boolean): void {
    const states = this.#states;
    if (event.type === 'act') {
      if (event.primary) states.set(event.action.surfaceId, 'waiting');
      else states.delete(event.action.surfaceId);
    } else if (event.type === 'update') this.#mark(event.surfaceId, 'changed');
    else if (event.type === 'delete') states.delete(event.surfaceId);
    else if (event.type === 'unsent' || event.type === 'reset') states.clear();
    else if (event.type === 'turn-start' && event.turn.replaces) this.#mark(event.turn.action?.surfaceId, 'waiting');
    else if (event.type === 'turn-end' && event.turn.action) {
      if (event.end.outcome === 'done') this.#settle(event.turn.action.surfaceId);
      else this.#mark(event.turn.action.surfaceId, 'failed');
    }
    // Over a socket, or when the page does the sending, there is no turn: whatever comes next is the answer.
    if (!running && (event.type === 'prose' || event.type === 'create' || event.type === 'update')) {
      for (const [surfaceId, state] of states) if (state === 'waiting') this.#settle(surfaceId);
    }
  }

  #mark(surfaceId: string | undefined, state: 'waiting' | 'changed' | 'failed'): void {
    if (surfaceId !== undefined && this.#states.has(surfaceId)) this.#states.set(surfaceId, state);
  }

  #settle(surfaceId: string): void {
    if (this.#states.get(surfaceId) === 'waiting') this.#onAnswered(surfaceId);
    this.#states.delete(surfaceId);
  }
}
