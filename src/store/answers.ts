import {Fault, toError, type A2uiError} from '../protocol/errors.ts';
import type {Json} from '../protocol/json.ts';
import {notify, type Topic} from './topic.ts';

/** The result of a call that takes time: the agent's, or an async function of the page's. */
export interface Answer extends Topic {
  /** Until the call has ended. It never rejects. */
  pending?: Promise<void>;
  result?: Json;
  error?: A2uiError;
}

/** A call's name and arguments as text, or a part that is being loaded. */
type Key = string | object;

/** How many answers are kept once nothing shows them, and how many calls may be under way. */
const KEPT = 256;
const UNDER_WAY = 1000;

/** Lets equal calls share one request and its answer. */
export class Answers {
  readonly #answers = new Map<Key, Answer>();
  /** Keys of the answers that nothing watches, oldest first. */
  readonly #idle = new Set<Key>();
  #underWay = 0;

  get(key: Key): Answer | undefined {
    return this.#answers.get(key);
  }

  add(key: Key, start: () => Promise<Json | undefined | void>): Answer {
    if (this.#underWay >= UNDER_WAY)
      throw new Fault('LIMIT_EXCEEDED', `The limit of ${UNDER_WAY} calls under way is reached.`);
    const answer: Answer = {
      watchers: undefined,
      clear: () => {
        answer.watchers = undefined;
        // A call that failed is tried again when something next shows it.
        if (answer.error) this.#answers.delete(key);
        else if (!answer.pending) this.#rest(key);
      },
    };
    answer.pending = start()
      .then(
        (result) => (answer.result = result ?? null),
        (thrown) => (answer.error = toError(thrown, 'EXPRESSION_ERROR')),
      )
      .then(() => {
        this.#underWay--;
        answer.pending = undefined;
        if (answer.watchers) notify(answer);
        else this.#rest(key);
      });
    this.#underWay++;
    this.#answers.set(key, answer);
    return answer;
  }

  #rest(key: Key): void {
    this.#idle.add(key);
    if (this.#idle.size <= KEPT) return;
    const [oldest] = this.#idle;
    this.#idle.delete(oldest);
    const answer = this.#answers.get(oldest);
    if (!answer?.watchers && !answer?.pending) this.#answers.delete(oldest);
  }
}
