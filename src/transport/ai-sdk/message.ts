// Builds the assistant's message from the chunks of a reply, as the AI SDK's own client does.
import {isObject, mapValues, sizeOf, type Json, type JsonObject} from '../../protocol/json.ts';
import type {UiChunk} from '../ui-chunks.ts';

export type Part = {
  type: string;
  id?: string;
  text?: string;
  state?: string;
  toolCallId?: string;
  toolName?: string;
  input?: Json;
  providerExecuted?: boolean;
  approval?: {id: string; approved?: boolean; reason?: string; requestReason?: string};
  [member: string]: unknown;
};

export type UiMessage = {id: string; role: string; metadata?: Json; parts: Part[]};

export type Chunk = UiChunk & {
  toolCallId?: string;
  toolName?: string;
  approvalId?: string;
  messageMetadata?: Json;
  [member: string]: unknown;
};

export const toolNameOf = ({type, toolName}: Part): string => toolName ?? type.slice('tool-'.length);

/** Copies those of the named members that are present. */
const pick = (source: Record<string, unknown>, ...names: string[]) =>
  Object.fromEntries(names.flatMap((name) => (source[name] === undefined ? [] : [[name, source[name]]])));

function merge(base: Json | undefined, more: Json): Json {
  if (!isObject(base) || !isObject(more)) return more;
  return {...base, ...mapValues(more, (value, key) => merge(base[key], value))};
}

const TOOL_STATES = new Map([
  ['tool-input-start', 'input-streaming'],
  ['tool-input-available', 'input-available'],
  ['tool-input-error', 'output-error'],
  ['tool-approval-request', 'approval-requested'],
  ['tool-approval-response', 'approval-responded'],
  ['tool-output-available', 'output-available'],
  ['tool-output-error', 'output-error'],
  ['tool-output-denied', 'output-denied'],
]);

export class MessageBuilder {
  readonly message: UiMessage;
  /** The size of the data that the last chunk took the place of. */
  replacedSize = 0;
  /** The texts that are open, and the data that can be replaced, by type and id. */
  readonly #parts = new Map<string, Part>();
  /** By the id of the call, and by that of its approval. */
  readonly #tools = new Map<string | undefined, Part>();
  /** Some providers use an id again in a later step. */
  readonly #toolsOfStep = new Set<Part>();

  constructor(message: UiMessage) {
    this.message = message;
    for (const part of message.parts) {
      if (part.toolCallId) this.#tools.set(part.toolCallId, part);
      if (part.approval) this.#tools.set(part.approval.id, part);
      if (part.type.startsWith('data-') && part.id) this.#parts.set(`${part.type} ${part.id}`, part);
    }
  }

  /** Gives the part that a tool's chunk has changed. */
  take(chunk: Chunk): Part | undefined {
    const {type, messageId, messageMetadata} = chunk;
    const {message} = this;
    this.replacedSize = 0;
    if (TOOL_STATES.has(type)) return this.#tool(chunk);
    if (type === 'start' && messageId) message.id = String(messageId);
    if (messageMetadata) message.metadata = merge(message.metadata, messageMetadata);
    if (/^(?:text|reasoning)-(?:start|delta|end)$/.test(type)) this.#text(chunk);
    else if (type.startsWith('data-')) this.#data(chunk);
    else if (/^(?:file|reasoning-file|source-.+|custom|steering-message)$/.test(type)) message.parts.push({...chunk});
    else if (type === 'start-step') {
      message.parts.push({type: 'step-start'});
      this.#toolsOfStep.clear();
    } else if (type === 'reset-step') {
      message.parts.length = message.parts.findLastIndex((part) => part.type === 'step-start') + 1;
      this.#toolsOfStep.clear();
      this.#parts.clear();
    }
    return undefined;
  }

  #add(part: Part): Part {
    this.message.parts.push(part);
    return part;
  }

  #text(chunk: Chunk): void {
    const {id, delta = ''} = chunk;
    const [type, stage] = chunk.type.split('-');
    const key = `${type} ${id}`;
    const open = stage === 'start' ? undefined : this.#parts.get(key);
    const part = open ?? this.#add({type, ...(type === 'reasoning' && {id}), text: '', state: 'streaming'});
    this.#parts.set(key, part);
    part.text += delta;
    if (chunk.providerMetadata) part.providerMetadata = chunk.providerMetadata;
    if (stage === 'end') Object.assign(part, {state: 'done'}, pick(chunk, 'citations'));
  }

  #data(chunk: Chunk): void {
    if (chunk.transient) return;
    const key = `${chunk.type} ${chunk.id}`;
    const known = chunk.id === undefined ? undefined : this.#parts.get(key);
    if (known) this.replacedSize = sizeOf(known as JsonObject);
    if (known) known.data = chunk.data;
    else this.#parts.set(key, this.#add({...chunk}));
  }

  #tool(chunk: Chunk): Part | undefined {
    const {type, toolCallId, toolName, approvalId = '', providerMetadata, reason} = chunk;
    let part = this.#tools.get(toolCallId ?? approvalId);
    if (type.startsWith('tool-input') && !(part && this.#toolsOfStep.has(part))) {
      part = this.#add({
        ...(chunk.dynamic ? {type: 'dynamic-tool', toolName} : {type: `tool-${toolName}`}),
        toolCallId,
      });
      this.#tools.set(toolCallId, part);
      this.#toolsOfStep.add(part);
    }
    if (!part) return undefined;
    part.state = TOOL_STATES.get(type);
    part.preliminary = chunk.preliminary;
    Object.assign(part, pick(chunk, 'input', 'output', 'errorText', 'title', 'toolMetadata', 'providerExecuted'));
    if (providerMetadata) {
      part[part.state?.startsWith('output') ? 'resultProviderMetadata' : 'callProviderMetadata'] = providerMetadata;
    }
    if (type === 'tool-approval-request') {
      const details = {descriptor: chunk.approvalDescriptor, requestReason: reason as string | undefined};
      part.approval = {id: approvalId, ...details, ...pick(chunk, 'inputSchemaInput', 'isAutomatic', 'signature')};
      this.#tools.set(approvalId, part);
    } else if (type === 'tool-approval-response') {
      part.approval = {...part.approval, id: approvalId, ...pick(chunk, 'approved', 'reason')};
    }
    return part;
  }
}
