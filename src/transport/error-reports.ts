import type {RendererMessage} from '../protocol/messages.ts';

/** How many errors the agent hears before the visitor next acts. It bounds any exchange of errors and bad repairs. */
const MOST_ERRORS = 10;

/** The errors that the agent is to hear, each once. */
export class ErrorReports {
  /** How many errors have cost the visitor something, repeated ones included. */
  losses = 0;
  readonly #told = new Set<string>();
  #pending: {message: RendererMessage; costly: boolean}[] = [];
  #toldOfLoss = false;
  #repaired = false;

  /** Whether an extra turn is called for. The visitor's own turn allows one. */
  get needRepair(): boolean {
    return !this.#repaired && this.#pending.some(({costly}) => costly);
  }

  /** Tells whether the error is news. */
  add(message: RendererMessage, costly: boolean): boolean {
    if (costly) this.losses++;
    const key = `${message.error?.surfaceId} ${message.error?.message}`;
    // Harmless errors must not crowd out the one that calls for a repair.
    const room = costly && !this.#toldOfLoss ? MOST_ERRORS + 1 : MOST_ERRORS;
    if (this.#told.has(key) || this.#told.size >= room) return false;
    this.#told.add(key);
    this.#toldOfLoss ||= costly;
    this.#pending.push({message, costly});
    return true;
  }

  /** The errors for the message that leaves now. */
  take(): RendererMessage[] {
    return this.#pending.splice(0).map(({message}) => message);
  }

  visitorActed(): void {
    this.#told.clear();
    this.#toldOfLoss = false;
    this.#repaired = false;
  }

  /** What is left waits for the visitor's next message. */
  endRepairs(): void {
    this.#repaired = true;
  }
}
