// The types and the faults of one exchange with an agent.
import {Fault, messageOf, type ErrorCode} from '../protocol/errors.ts';
import type {Json, JsonObject} from '../protocol/json.ts';
import type {Action} from '../protocol/messages.ts';

/** One message to the agent and its reply. It may take several requests, as when the page's tools are called. */
export interface Turn {
  /** `repair` tells the agent of errors; `resume` answers interrupts. */
  readonly cause: 'text' | 'action' | 'repair' | 'resume';
  readonly text?: string;
  /** Without obscured values. */
  readonly action?: Action;
  /** The turn that this one runs again. What that one drew is to be taken back. */
  readonly replaces?: Turn;
}

/**
 * - `unsent`: the agent could not be reached.
 * - `refused`: its server answered with an error status, a login page or the like.
 * - `unanswered`: nothing came in time, or the reply was empty.
 * - `cut`: the reply broke off, stalled, or reached the model's or our limit.
 * - `declined`: the model or its content filter would not answer.
 * - `failed`: the agent says that it has failed, or could not repair its interface.
 */
export type FailureKind = 'unsent' | 'refused' | 'unanswered' | 'cut' | 'declined' | 'failed';

/** Why a turn failed. `kind` chooses the visitor's words; `message` is for the developer. */
export class TurnFault extends Fault {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string, code: ErrorCode = 'CONNECTION_FAILED') {
    super(code, message);
    this.kind = kind;
  }

  /** Whether the agent may have taken the message, and with it the visitor's edits. */
  get delivered(): boolean {
    return this.kind !== 'unsent' && this.kind !== 'refused';
  }
}

export type TurnEnd = {outcome: 'done' | 'stopped'} | {outcome: 'failed'; fault: TurnFault};

/** A call of a tool, the agent's own or the page's. It is given again each time that its state changes. */
export interface ToolActivity {
  id: string;
  name: string;
  state: 'running' | 'waiting' | 'done' | 'failed' | 'declined';
}

/** A question that the agent waits on. With no `responseSchema` it asks for `{approved: boolean}`. */
export type Interrupt = {
  id: string;
  reason: string;
  message?: string;
  toolCallId?: string;
  /** The name and the arguments of the call that is to be approved. */
  toolName?: string;
  input?: Json;
  responseSchema?: JsonObject;
  expiresAt?: string;
};

/** A refusal is `resolved` too, with a payload such as `{approved: false}`. */
export interface InterruptAnswer {
  interruptId: string;
  /** Default: `resolved`. */
  status?: 'resolved' | 'cancelled';
  payload?: Json;
}

/** A function of the page that the agent may call. */
export interface PageTool {
  description?: string;
  /** JSON Schema, or a Standard JSON Schema object such as zod's. */
  parameters?: object;
  /** The signal aborts when the turn is stopped. The result goes to the agent as JSON. */
  run(input: never, options: {signal: AbortSignal}): unknown;
}

/** The agent was reached, and says that it has failed. */
export const agentFault = (message: string, kind: FailureKind = 'failed'): TurnFault =>
  new TurnFault(kind, message, 'AGENT_ERROR');

/** Adapters name the kind of whatever goes wrong once a request has left, apart from a limit that the reply passes. */
export function asTurnFault(thrown: unknown): TurnFault {
  if (thrown instanceof TurnFault) return thrown;
  if (thrown instanceof Fault) return new TurnFault(thrown.limit ? 'cut' : 'unsent', thrown.message, thrown.code);
  return new TurnFault('unsent', `The agent could not be reached: ${messageOf(thrown)}`);
}
