// The server's half of the Vercel AI SDK's UI message stream. It needs only the stream's shape, and not the package.
import {messageOf, type A2uiError} from '../protocol/errors.ts';
import {isObject, member, type Json, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {ReplyParser} from './reply.ts';

/** The members of a `UIMessageChunk` that matter here. */
interface Chunk {
  type: string;
  id?: string;
  delta?: string;
  providerMetadata?: object;
  finishReason?: string;
  errorText?: string;
  data?: {messages: AgentMessage[]; errors?: A2uiError[]};
}

export interface UIMessageStreamOptions {
  /** Whether a turn that fails or is cut short takes back what it drew at once, even a form that is half filled in. */
  rollback?: boolean;
  /** Hears each mistake in the reply. The page hears them too. */
  onError?(error: A2uiError): void;
}

/** A text part that is being compiled. */
interface OpenText {
  input: ReadableStreamDefaultController<string>;
  compiled: Promise<void>;
  /** As the model wrote it. */
  text: string;
  providerMetadata?: object;
}

const PART = 'data-a2ui';
const UNFINISHED = ['error', 'length', 'content-filter'];

/** Whether a message leaves no trace of the one before it, as happens while a text grows. */
function replaces(message: AgentMessage, earlier?: AgentMessage): boolean {
  const bodies = (operation: string): JsonObject[] => {
    const [next, last] = [member(message, operation), member(earlier, operation)];
    return isObject(next) && isObject(last) && next.surfaceId === last.surfaceId ? [next, last] : [];
  };
  const [write, lastWrite] = bodies('updateDataModel');
  if (write) return write.path === lastWrite.path && typeof write.value === 'string';
  const [ids, lastIds] = bodies('updateComponents').map(
    ({components}) => new Set((components as JsonObject[]).map(({id}) => id)),
  );
  return ids?.isSupersetOf(lastIds) ?? false;
}

class StreamCompiler {
  readonly #parser: ReplyParser;
  readonly #options: UIMessageStreamOptions;
  readonly #send: (chunk: Chunk) => void;
  readonly #open = new Map<string | undefined, OpenText>();
  #stop = new AbortController();
  /** Whether the turn has had text, and whether it had any before its present step. */
  #hasText = false;
  #hadText = false;
  #last?: {id: string; message: AgentMessage};

  constructor(parser: ReplyParser, options: UIMessageStreamOptions, send: (chunk: Chunk) => void) {
    this.#parser = parser;
    this.#options = options;
    this.#send = send;
  }

  async take(chunk: Chunk): Promise<void> {
    const {type, id, delta = '', finishReason = ''} = chunk;
    const open = this.#open.get(id);
    if (type === 'text-delta' || type === 'text-end') {
      // The rest of a part that an error has ended.
      if (!open) return;
      open.providerMetadata = chunk.providerMetadata ?? open.providerMetadata;
      if (type === 'text-end') return this.#endText(id, open);
      open.text += delta;
      return open.input.enqueue(delta);
    }
    const failed = type === 'error' || (type === 'finish' && UNFINISHED.includes(finishReason));
    if ((failed && this.#options.rollback) || (type === 'reset-step' && !this.#hadText)) await this.#rollBack();
    else if (failed || type === 'abort') await this.stop();
    else if (type === 'start-step') this.#hadText = this.#hasText;
    else if (type === 'finish-step' || type === 'reset-step' || type === 'finish') await this.end();
    this.#send(chunk);
    if (type === 'text-start') this.#startText(chunk);
  }

  /** Ends the open text parts, once their macros are done. */
  async end(): Promise<void> {
    for (const [id, open] of this.#open) await this.#endText(id, open);
  }

  /** The same, without waiting for macros. */
  async stop(): Promise<void> {
    this.#stop.abort();
    await this.end();
    this.#stop = new AbortController();
  }

  async #rollBack(): Promise<void> {
    await this.stop();
    const messages = this.#hasText ? this.#parser.rollback() : [];
    this.#last = undefined;
    if (messages.length) this.#send({type: PART, data: {messages}});
  }

  #startText({id, providerMetadata}: Chunk): void {
    let input!: OpenText['input'];
    const text = new ReadableStream<string>({
      start(controller) {
        input = controller;
      },
    });
    this.#open.set(id, {input, compiled: this.#compile(id, text), text: '', providerMetadata});
    this.#hasText = true;
  }

  async #compile(id: string | undefined, text: ReadableStream<string>): Promise<void> {
    const options = {signal: this.#stop.signal, continues: this.#hasText};
    const report = (error: A2uiError): void => this.#send({type: PART, data: {messages: [], errors: [error]}});
    try {
      for await (const {prose, message, error} of this.#parser.stream(text.values({preventCancel: true}), options)) {
        if (prose) this.#send({type: 'text-delta', id, delta: prose});
        if (message) this.#sendMessage(message);
        // What a stopped or failed reply leaves unfinished is no fault of the model's.
        if (!error || options.signal.aborted) continue;
        report(error);
        this.#options.onError?.(error);
      }
    } catch (thrown) {
      report({code: 'FORMAT_ERROR', message: messageOf(thrown)});
    }
  }

  /** A part with the id of an earlier one takes its place, which keeps drafts out of the conversation's history. */
  #sendMessage(message: AgentMessage): void {
    const id = this.#last && replaces(message, this.#last.message) ? this.#last.id : crypto.randomUUID();
    this.#last = {id, message};
    this.#send({type: PART, id, data: {messages: [message]}});
  }

  async #endText(id: string | undefined, {input, compiled, text, providerMetadata}: OpenText): Promise<void> {
    this.#open.delete(id);
    input.close();
    await compiled;
    this.#send({type: 'text-end', id, providerMetadata: {...providerMetadata, a2ui: {text}}});
  }
}

/**
 * Compiles the text in a UI message stream. Prose stays text, and the UI becomes `data-a2ui` parts of valid messages
 * with their macros expanded. All other chunks pass as they are.
 */
export function compileUIMessageStream<T extends {type: string}>(
  stream: ReadableStream<T>,
  parser: ReplyParser,
  options: UIMessageStreamOptions = {},
): ReadableStream<T> {
  const reader = stream.getReader();
  let output: ReadableStreamDefaultController<T> | undefined;
  const compiler = new StreamCompiler(parser, options, (chunk) => output?.enqueue(chunk as T));

  async function pump(): Promise<void> {
    try {
      for (let next = await reader.read(); !next.done; next = await reader.read()) await compiler.take(next.value);
      await compiler.end();
    } catch (thrown) {
      // As in the SDK, the cause stays on the server.
      await compiler.take({type: 'error', errorText: 'The reply broke off.'});
      options.onError?.({code: 'AGENT_ERROR', message: messageOf(thrown)});
    }
    output?.close();
  }

  return new ReadableStream<T>({
    start(controller) {
      output = controller;
      pump().catch((thrown) => output?.error(thrown));
    },
    async cancel(reason) {
      output = undefined;
      await Promise.all([compiler.stop(), reader.cancel(reason)]);
    },
  });
}

/** A text part as the model wrote it. One that was stopped before any prose is empty, which model APIs refuse. */
function asWritten(part: JsonObject): JsonObject[] {
  if (part.type !== 'text') return [part];
  const {a2ui, ...providerMetadata} = isObject(part.providerMetadata) ? part.providerMetadata : ({} as JsonObject);
  const text = member(a2ui, 'text');
  if (typeof text === 'string') return [{...part, text, providerMetadata}];
  return part.text ? [part] : [];
}

/**
 * Reads the `messages` of a request whose earlier replies went through `compileUIMessageStream`, so that a route need
 * keep nothing. It gives them as the model wrote them, and the `history` for a `ReplyParser`.
 */
export function fromUIMessages<T extends {role: string; parts: object[]}>(
  sent: T[],
): {messages: T[]; history: AgentMessage[]} {
  const isReply = (message: T): boolean => message.role === 'assistant';
  const history = sent
    .filter(isReply)
    .flatMap(({parts}) => parts.filter((part) => member(part, 'type') === PART))
    .flatMap((part): Json => member(member(part, 'data'), 'messages') ?? []);
  return {
    messages: sent.map((one) => (isReply(one) ? {...one, parts: one.parts.filter(isObject).flatMap(asWritten)} : one)),
    history: history as AgentMessage[],
  };
}
