// The members of AG-UI's messages and events that are read here.
import type {Json, JsonObject} from '../../protocol/json.ts';
import type {Interrupt} from '../turn.ts';
import type {Operation} from './patch.ts';

export type ToolCall = {
  id: string;
  type: 'function';
  function: {name: string; arguments: string};
  encryptedValue?: string;
  metadata?: JsonObject;
};

export type Message = {
  id: string;
  role: string;
  name?: string;
  content?: Json;
  error?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  activityType?: string;
  encryptedValue?: string;
  subagentRunId?: string;
  metadata?: JsonObject;
};

/** Which members are present depends on `type`. */
export type RunEvent = {
  type: string;
  messageId?: string;
  role?: string;
  name?: string;
  delta?: string | Operation[];
  content?: Json;
  toolCallId?: string;
  toolCallName?: string;
  parentMessageId?: string;
  subagentRunId?: string;
  metadata?: JsonObject;
  activityType?: string;
  replace?: boolean;
  patch?: Operation[];
  messages?: Message[];
  input?: {messages?: Message[]};
  snapshot?: Json;
  message?: string;
  subtype?: string;
  entityId?: string;
  encryptedValue?: string;
  outcome?: {type: string; interrupts?: Interrupt[]};
};
