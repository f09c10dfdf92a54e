import {toError} from '../../../src/protocol/errors.ts';
import {matcher} from '../functions/regex/index.ts';
import type {BasicElement} from './basic-element.ts';
import {reportThrown} from './report.ts';

/** Holds a field's value to its `validationRegexp`. */
export class PatternCheck {
  readonly pattern: string;
  /** While the matcher is on its way. It never rejects. */
  loading: Promise<void> | undefined;
  readonly #field: BasicElement;
  #last?: {value: string; matches: boolean};
  /** A pattern that cannot be read is the agent's mistake, and the visitor is not held to it. */
  #broken = false;
  #reported = false;

  constructor(pattern: string, field: BasicElement) {
    this.pattern = pattern;
    this.#field = field;
    this.load();
  }

  /** Fetches the matcher if it is not here, as after a failed attempt. */
  load(): void {
    if (matcher.module || this.loading) return;
    this.loading = matcher
      .load()
      .catch((thrown) => this.#report(thrown))
      .then(() => {
        this.loading = undefined;
        this.#field.a2uiUpdate();
      });
  }

  /** Undefined if that cannot be told: the matcher is not here, or the work is over the limit. */
  matches(value: string): boolean | undefined {
    if (this.#broken) return true;
    if (this.#last?.value === value) return this.#last.matches;
    try {
      const matches = matcher.module?.matches(this.pattern, value, (steps) => this.#field.a2ui.spend(steps));
      if (matches !== undefined) this.#last = {value, matches};
      return matches;
    } catch (thrown) {
      this.#broken = toError(thrown).code === 'EXPRESSION_ERROR';
      this.#report(thrown);
      return this.#broken || undefined;
    }
  }

  #report(thrown: unknown): void {
    if (!this.#reported) reportThrown(this.#field.a2ui, thrown);
    this.#reported = true;
  }
}
