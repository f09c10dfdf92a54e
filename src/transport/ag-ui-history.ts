import type {Json} from '../protocol/json.ts';
import {uuid} from './http.ts';
import type {PatchStep} from './json-patch.ts';

export interface ToolCall {
  id: string;
  type: 'function';
  function: {name?: string; arguments: string};
}

export interface Message {
  id: string;
  role: string;
  content?: Json;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  activityType?: string;
}

/** The members of AG-UI's events that are read here. Which are present depends on `type`. */
export interface RunEvent {
  type: string;
  messageId?: string;
  role?: string;
  delta?: string | PatchStep[];
  content?: Json;
  toolCallId?: string;
  toolCallName?: string;
  parentMessageId?: string;
  activityType?: string;
  replace?: boolean;
  patch: PatchStep[];
  messages: Message[];
  snapshot: Json;
  message: string;
}

/** The messages of a thread. AG-UI servers keep none: the client sends them all with each run. */
export class History {
  #messages = new Map<string, Message>();
  /** The tool calls of this run that have no result yet. */
  readonly #calls = new Map<string, ToolCall>();
  /** Chunk events after the first may leave out their id. */
  #lastMessage?: Message;
  #lastCall?: ToolCall;

  constructor(messages: Message[]) {
    this.#replace(messages);
  }

  get messages(): Message[] {
    return [...this.#messages.values()];
  }

  /** Finds a message, or adds it. */
  message(id = uuid(), role = 'assistant'): Message {
    if (!this.#messages.has(id)) this.#messages.set(id, {id, role});
    return this.#messages.get(id)!;
  }

  unanswered(tool: string): ToolCall[] {
    return [...this.#calls.values()].filter((call) => call.function.name === tool);
  }

  /** Gives the tool call that the event is about, if any. */
  record(event: RunEvent): ToolCall | undefined {
    const {type, messageId, toolCallId, delta = ''} = event;
    let call = this.#calls.get(toolCallId!);
    if (type === 'MESSAGES_SNAPSHOT') this.#replace(event.messages);
    else if (type === 'TOOL_CALL_RESULT') {
      this.#calls.delete(toolCallId!);
      Object.assign(this.message(messageId, 'tool'), {toolCallId, content: event.content});
    } else if (/^TEXT_MESSAGE_[SC]/.test(type)) {
      const message = (this.#lastMessage = (!messageId && this.#lastMessage) || this.message(messageId, event.role));
      message.content = `${message.content ?? ''}${delta}`;
    } else if (/^TOOL_CALL_[SAC]/.test(type)) {
      if (!toolCallId) call = this.#lastCall;
      if (!call) {
        call = {id: toolCallId!, type: 'function', function: {name: event.toolCallName, arguments: ''}};
        this.#calls.set(call.id, call);
        (this.message(event.parentMessageId ?? call.id).toolCalls ??= []).push(call);
      }
      (this.#lastCall = call).function.arguments += delta;
    }
    return call;
  }

  #replace(messages: Message[]): void {
    this.#messages = new Map(messages.filter(({role}) => role !== 'activity').map((message) => [message.id, message]));
    for (const {toolCallId} of messages) this.#calls.delete(toolCallId!);
  }
}
