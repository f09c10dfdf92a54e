import {html} from 'lit/html.js';
import {toError, type A2uiError} from '../protocol/errors.ts';
import {OnDemand} from '../protocol/on-demand.ts';
import type {Interrupt, InterruptAnswer} from '../transport/turn.ts';
import type {Strings} from '../view/strings.ts';

const forms = new OnDemand('The form for questions', () => import('./question-form.ts'));

export interface QuestionsHost {
  readonly root: ShadowRoot;
  answer(answers: InterruptAnswer[]): void;
  /** There is another question to show. */
  redraw(): void;
  failed(error: A2uiError): void;
}

/** Shows the agent's open questions, and answers once the visitor has dealt with them all. */
export class Questions {
  readonly #host: QuestionsHost;
  #interrupts: Interrupt[] = [];
  #answers: InterruptAnswer[] = [];
  #loading: 'started' | 'failed' | undefined;

  constructor(host: QuestionsHost) {
    this.#host = host;
  }

  /** A Lit template of the first question that is still open, if there is one. */
  template(interrupts: Interrupt[], strings: Strings, readonly: boolean): unknown {
    if (interrupts !== this.#interrupts) {
      this.#interrupts = interrupts;
      this.#answers = [];
      this.#loading = undefined;
    }
    const interrupt = interrupts[this.#answers.length];
    if (!interrupt) return undefined;
    if (forms.module) {
      const {questionForm, styleSheet} = forms.module;
      const {adoptedStyleSheets} = this.#host.root;
      if (!adoptedStyleSheets.includes(styleSheet)) adoptedStyleSheets.push(styleSheet);
      return questionForm(interrupt, strings, readonly, this.#answer);
    }
    if (!this.#loading) void this.#load();
    return this.#loading === 'failed'
      ? html`<div class="a2ui-notice" part="notice">${strings.unavailable}</div>`
      : undefined;
  }

  async #load(): Promise<void> {
    this.#loading = 'started';
    try {
      await forms.load();
    } catch (thrown) {
      this.#loading = 'failed';
      this.#host.failed(toError(thrown));
    }
    this.#host.redraw();
  }

  readonly #answer = (answer: InterruptAnswer): void => {
    const answers = [...this.#answers, answer];
    const complete = answers.length === this.#interrupts.length;
    // Should the answers not get through, the questions are asked again from the first.
    this.#answers = complete ? [] : answers;
    if (complete) return this.#host.answer(answers);
    this.#host.redraw();
    this.#host.root.querySelector<HTMLElement>('.a2ui-question')?.focus();
  };
}
