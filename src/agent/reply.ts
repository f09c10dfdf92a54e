import type {A2uiError} from '../protocol/errors.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {Checkpoint} from './checkpoint.ts';
import {chunksOf, type ModelText} from './chunks.ts';
import {Mirror} from './mirror.ts';
import {settle, type AgentOptions, type Setup} from './options.ts';
import {ReplyCompiler, type ReplyPart} from './reply-compiler.ts';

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

export interface StreamOptions {
  /** Aborts the macros that are still loading, so that the reply ends with its text. */
  signal?: AbortSignal;
  /** The text goes on with the reply before it, so that `rollback` undoes both. */
  continues?: boolean;
}

export type ReplyText = ModelText;

/** Reads the replies of one conversation, one at a time. It remembers their surfaces, so that later ones can update them. */
export class ReplyParser {
  readonly #setup: Setup;
  readonly #mirror: Mirror;
  #checkpoint?: Checkpoint;

  constructor(options: ReplyOptions = {}) {
    this.#setup = settle(options);
    this.#mirror = new Mirror(this.#setup);
    this.#replay(options.history ?? []);
  }

  /** Gives each piece of a reply as soon as it is known. A slow macro holds up nothing but itself. */
  async *stream(text: ReplyText, {signal, continues}: StreamOptions = {}): AsyncGenerator<ReplyPart> {
    if (!continues || !this.#checkpoint) this.#checkpoint = new Checkpoint(this.#mirror.store);
    const controller = new AbortController();
    const compiler = new ReplyCompiler(this.#setup, this.#mirror, controller.signal);
    const chunks = chunksOf(text);
    const failures: unknown[] = [];
    // Text that breaks off is ended like any other, which takes back what was drawn of its last statement.
    const read = (): Promise<IteratorResult<string>> =>
      chunks.next().catch((thrown) => {
        failures.push(thrown);
        return {done: true, value: undefined};
      });
    signal?.addEventListener('abort', () => compiler.onExpanded?.(), {signal: controller.signal});
    let next: Promise<IteratorResult<string>> | undefined;
    let reading = true;
    try {
      while (reading || (compiler.pending && !signal?.aborted)) {
        if (reading) next ??= read();
        const step = await new Promise<IteratorResult<string> | void>((wake) => {
          compiler.onExpanded = wake;
          void next?.then(wake);
        });
        if (step) {
          next = undefined;
          reading = !step.done;
          if (reading) compiler.reader.push(step.value);
          else compiler.reader.end();
        }
        yield* compiler.parts();
      }
      compiler.audit();
      yield* compiler.parts();
      if (failures.length) throw failures[0];
    } finally {
      controller.abort();
      // Not awaited: the source may be waiting for text that never comes.
      chunks.return(undefined).catch(() => {});
    }
  }

  /** Forgets the last reply. Send the messages that this gives, and the renderer is as it was before that reply. */
  rollback(): AgentMessage[] {
    const messages = this.#checkpoint?.undo() ?? [];
    this.#checkpoint = undefined;
    this.#mirror.store.observer = undefined;
    this.#replay(messages);
    return messages;
  }

  #replay(messages: AgentMessage[]): void {
    for (const message of messages) this.#mirror.pass(message);
    this.#mirror.store.endTurn();
    this.#mirror.takeErrors();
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

/** A message that asks the model to fix its last reply. */
export function repairPrompt(errors: A2uiError[]): string {
  const list = errors.slice(0, ERRORS_TO_TELL).map(({message}) => `- ${message}`);
  return `Parts of your interface were left out:\n${list.join('\n')}\nThe rest is on the screen. Update the same surface with only the corrected parts and those that depend on them, and write nothing else.`;
}
