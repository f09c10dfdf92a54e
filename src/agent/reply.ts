import type {A2uiError} from '../protocol/errors.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {chunksOf, type ModelText} from './chunks.ts';
import {Gate} from './gate.ts';
import {settle, type AgentOptions, type Setup} from './options.ts';
import {Turn, type ReplyPart} from './turn.ts';

export interface ReplyOptions extends AgentOptions {
  /** Messages that the renderer has had already, so that a reply may update their surfaces. */
  history?: AgentMessage[];
}

export interface Reply {
  prose: string;
  /** Valid messages, with macros expanded. */
  messages: AgentMessage[];
  errors: A2uiError[];
}

export type ReplyText = ModelText;

/** Reads the replies of one conversation, one at a time. It remembers their surfaces, so that later ones can update them. */
export class ReplyParser {
  readonly #setup: Setup;
  readonly #gate: Gate;

  constructor(options: ReplyOptions = {}) {
    this.#setup = settle(options);
    this.#gate = new Gate(this.#setup);
    for (const message of options.history ?? []) this.#gate.pass(message);
    this.#gate.store.endTurn();
    this.#gate.takeErrors();
  }

  /** Gives each piece of a reply as soon as it is known. A slow macro holds up nothing but itself. */
  async *stream(text: ReplyText): AsyncGenerator<ReplyPart> {
    const controller = new AbortController();
    const turn = new Turn(this.#setup, this.#gate, controller.signal);
    const chunks = chunksOf(text);
    let next: Promise<IteratorResult<string>> | undefined;
    let reading = true;
    let failure: {thrown: unknown} | undefined;
    try {
      while (reading || turn.pending) {
        // Text that breaks off is ended like any other, which takes back what was drawn of its last statement.
        if (reading) next ??= chunks.next().catch((thrown) => ({done: true, value: (failure = {thrown})}));
        const step = await new Promise<IteratorResult<string> | void>((wake) => {
          turn.onExpanded = wake;
          void next?.then(wake);
        });
        if (step) {
          next = undefined;
          reading = !step.done;
          if (reading) turn.reader.push(step.value);
          else turn.reader.end();
        }
        // A macro may finish while the consumer is busy with a part.
        for (let parts; (parts = turn.takeParts()).length;) yield* parts;
      }
      turn.audit();
      yield* turn.takeParts();
      if (failure) throw failure.thrown;
    } finally {
      controller.abort();
      // Not awaited: the source may be waiting for text that never comes.
      chunks.return(undefined).catch(() => {});
    }
  }

  /** Reads a whole reply. */
  async parse(text: ReplyText): Promise<Reply> {
    const reply: Reply = {prose: '', messages: [], errors: []};
    for await (const {prose, message, error} of this.stream(text)) {
      if (message) reply.messages.push(message);
      else if (error) reply.errors.push(error);
      else reply.prose += prose;
    }
    return reply;
  }
}

/** Reads one reply on its own. */
export const parseReply = async (text: ReplyText, options?: ReplyOptions): Promise<Reply> =>
  new ReplyParser(options).parse(text);

const ERRORS_TO_TELL = 20;

/** A message that asks the model to mend its last reply. */
export function repairPrompt(errors: A2uiError[]): string {
  const list = errors.slice(0, ERRORS_TO_TELL).map(({message}) => `- ${message}`);
  return `Parts of your interface were left out:\n${list.join('\n')}\nThe rest is on the screen. Update the same surface with only the corrected parts and those that depend on them, and write nothing else.`;
}
