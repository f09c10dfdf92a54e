import {clone, type Json} from '../../protocol/json.ts';
import {uuid} from '../uuid.ts';
import type {Message, RunEvent, ToolCall} from './events.ts';

const textOf = ({delta}: RunEvent): string => (typeof delta === 'string' ? delta : '');

function addMetadata(target: Message | ToolCall, {metadata}: RunEvent): void {
  if (metadata) target.metadata = {...target.metadata, ...metadata};
}

/** The messages of a thread during one turn. AG-UI servers keep none: the client sends them all with each run. */
export class History {
  #messages = new Map<string, Message>();
  /** The messages that earlier turns share, which are copied before they are changed. */
  readonly #shared: Set<Message>;
  /** The id of the message that holds each tool call. */
  readonly #callers = new Map<string, string>();
  readonly #answered = new Set<string | undefined>();
  /** The tool calls that this turn has begun. */
  readonly #begun = new Set<string>();
  /** Chunk events after the first may leave out their id. */
  readonly #lastIds: Record<string, string | undefined> = {};

  constructor(messages: Message[]) {
    this.#shared = new Set(messages);
    for (const message of messages) this.add(message);
  }

  /** With each result straight after its call, as model APIs demand. */
  get messages(): Message[] {
    const all = [...this.#messages.values()];
    const callerOf = ({role, toolCallId = ''}: Message) =>
      role === 'tool' ? this.#callers.get(toolCallId) : undefined;
    const results = Map.groupBy(all, callerOf);
    return all.flatMap((message) => (callerOf(message) ? [] : [message, ...(results.get(message.id) ?? [])]));
  }

  /** The calls of this turn that have no result. */
  get unanswered(): ToolCall[] {
    return [...this.#begun].flatMap((id) => (this.#answered.has(id) ? [] : (this.call(id) ?? [])));
  }

  add(message: Message): void {
    if (message.role === 'activity') return;
    this.#messages.set(message.id, message);
    for (const {id} of message.toolCalls ?? []) this.#callers.set(id, message.id);
    if (message.role === 'tool') this.#answered.add(message.toolCallId);
  }

  answer(toolCallId: string, content: Json, more?: Partial<Message>): void {
    this.add({id: uuid(), role: 'tool', toolCallId, content, ...more});
  }

  isAnswered(toolCallId: string): boolean {
    return this.#answered.has(toolCallId);
  }

  call(id = ''): ToolCall | undefined {
    return this.#edit(this.#callers.get(id))?.toolCalls?.find((call) => call.id === id);
  }

  /** Takes out the calls of this turn that have no result, which a model would refuse. */
  dropUnanswered(): void {
    for (const call of this.unanswered) {
      const caller = this.#edit(this.#callers.get(call.id));
      if (!caller) continue;
      caller.toolCalls = caller.toolCalls?.filter((other) => other !== call);
      if (!caller.toolCalls?.length) delete caller.toolCalls;
      if (!caller.toolCalls && !caller.content) this.#messages.delete(caller.id);
    }
  }

  /** Records an event of a text or of reasoning, and gives its message. */
  recordText(event: RunEvent, kind: 'assistant' | 'reasoning'): Message {
    const {name, subagentRunId} = event;
    const id = event.messageId ?? this.#lastIds[kind] ?? uuid();
    const role = kind === 'reasoning' ? kind : (event.role ?? kind);
    const message = this.#edit(id) ?? {id, role, name, subagentRunId};
    this.#messages.set(id, message);
    this.#lastIds[kind] = id;
    message.content = `${message.content ?? ''}${textOf(event)}`;
    addMetadata(message, event);
    return message;
  }

  /** Records an event of a tool call, and gives the call. */
  recordCall(event: RunEvent): ToolCall | undefined {
    const {toolCallId: id = this.#lastIds.call, toolCallName} = event;
    if (id === undefined) return undefined;
    const call = this.call(id) ?? (toolCallName ? this.#addCall(id, toolCallName, event) : undefined);
    if (!call) return undefined;
    // A resumed run may send a call of an earlier turn again.
    if (!this.#begun.has(id) && textOf(event)) call.function.arguments = '';
    if (textOf(event) || !call.function.arguments) this.#begun.add(id);
    this.#lastIds.call = id;
    call.function.arguments += textOf(event);
    addMetadata(call, event);
    return call;
  }

  recordEncrypted({subtype, entityId, encryptedValue}: RunEvent): void {
    const target = subtype === 'tool-call' ? this.call(entityId) : this.#edit(entityId);
    if (target) target.encryptedValue = encryptedValue;
  }

  addMissing(messages: Message[]): void {
    for (const message of messages) if (!this.#messages.has(message.id)) this.add(message);
  }

  /** Known messages keep their places. Reasoning stays unless the server has its own. */
  replace(snapshot: Message[]): void {
    const ids = new Set(snapshot.map(({id}) => id));
    const hasReasoning = snapshot.some(({role}) => role === 'reasoning');
    const stays = ({id, role}: Message) => ids.has(id) || (role === 'reasoning' && !hasReasoning);
    this.#messages = new Map([...this.#messages].filter(([, message]) => stays(message)));
    this.#callers.clear();
    this.#answered.clear();
    for (const message of snapshot) this.add(message);
  }

  #addCall(id: string, name: string, {parentMessageId, subagentRunId}: RunEvent): ToolCall {
    const parent = this.#edit(parentMessageId);
    const callerId = (!parent && parentMessageId) || id;
    const caller = parent?.role === 'assistant' ? parent : {id: callerId, role: 'assistant', subagentRunId};
    const call: ToolCall = {id, type: 'function', function: {name, arguments: ''}};
    this.add({...caller, toolCalls: [...(parent === caller ? (parent.toolCalls ?? []) : []), call]});
    return call;
  }

  #edit(id: string | undefined): Message | undefined {
    const message = id === undefined ? undefined : this.#messages.get(id);
    if (!message || !this.#shared.has(message)) return message;
    const copy = clone(message);
    this.#messages.set(copy.id, copy);
    return copy;
  }
}
