// What a chunk of the AI SDK's UI message stream means, whether it comes in a turn or from a source.
import type {A2uiError} from '../protocol/errors.ts';
import {isObject, member, type Json} from '../protocol/json.ts';
import type {Receiver} from './connection.ts';
import {listOf, operationsIn, pushUpdates} from './payloads.ts';
import {agentFault, type TurnFault} from './turn.ts';

/** The members that are read here. Which are present depends on `type`. */
export type UiChunk = {
  type: string;
  id?: string;
  messageId?: string;
  delta?: string;
  data?: Json;
  output?: Json;
  errorText?: string;
  finishReason?: string;
};

const CHUNK_TYPE =
  /^(?:(?:start|finish|reset)(?:-step)?|abort|error|file|custom|message-metadata|(?:text|reasoning|tool|source|data|steering)-.+)$/;

export const isUiChunk = (value: unknown): value is UiChunk => isObject(value) && CHUNK_TYPE.test(String(value.type));

/** Why the reply is not whole, if the chunk says so. */
export function faultIn({type, errorText, finishReason}: UiChunk): TurnFault | undefined {
  if (type === 'error') return agentFault(`The agent failed: ${errorText}`);
  if (type === 'abort') return agentFault('The server ended the reply early.', 'cut');
  switch (finishReason) {
    case 'length':
      return agentFault("The reply was cut off at the model's limit on length.", 'cut');
    case 'interrupted':
      return agentFault("The model's reply broke off.", 'cut');
    case 'content-filter':
      return agentFault("The model's content filter stopped the reply.", 'declined');
    case 'error':
      return agentFault('The model ended its reply with an error.');
  }
}

/** Applies the A2UI that a server has compiled, or that a tool has returned. */
export function drawChunk({type, data, output}: UiChunk, receiver: Receiver): void {
  if (type === 'tool-output-available') pushUpdates(receiver, operationsIn(output));
  if (type !== 'data-a2ui') return;
  pushUpdates(receiver, listOf(member(data, 'messages') ?? [data].flat()));
  for (const error of listOf(member(data, 'errors'))) {
    if (typeof member(error, 'message') === 'string') receiver.error(error as unknown as A2uiError, true);
  }
}
