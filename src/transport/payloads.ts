import {member, parseJson, type Json} from '../protocol/json.ts';
import type {Receiver} from './connection.ts';

/** The media type of A2UI, in its present and its older spelling. */
export const isA2uiType = (type: unknown): boolean =>
  typeof type === 'string' && /^application\/(a2ui\+json|json\+a2ui)\b/i.test(type);

export const listOf = (value: unknown): Json[] => (Array.isArray(value) ? value : []);

/** The A2UI in an MCP resource, unless it is meant for the model alone. */
export function resourcePayloads(resource: unknown, annotations = member(resource, 'annotations')): unknown[] {
  const audience = listOf(member(annotations, 'audience'));
  if (!isA2uiType(member(resource, 'mimeType')) || (audience.length && !audience.includes('user'))) return [];
  const text = member(resource, 'text') as string;
  // It is JSON, whatever format the element reads text in.
  return [parseJson(text) ?? text ?? null];
}

/** The A2UI payloads of an MCP tool result, with or without its JSON-RPC envelope; undefined for anything else. */
export function unwrapToolResult(input: unknown): unknown[] | undefined {
  const content = member(member(input, 'result') ?? input, 'content');
  if (!Array.isArray(content)) return undefined;
  return content.flatMap((block) => resourcePayloads(member(block, 'resource'), member(block, 'annotations')));
}

function mayCreate(payload: unknown): boolean {
  if (typeof payload === 'string') return payload.includes('createSurface');
  const list = member(payload, 'messages') ?? payload;
  return Array.isArray(list) ? list.some(mayCreate) : member(payload, 'createSurface') !== undefined;
}

/** Applies messages, lists of them or their text. Agents behind a protocol create a surface again to update it. */
export function pushUpdates(receiver: Receiver, payloads: unknown[]): void {
  for (const payload of payloads) {
    if (mayCreate(payload)) receiver.resumed();
    const channel = receiver.channel('json');
    channel.push(payload);
    channel.end();
  }
}

/** The A2UI that an agent's tool has returned: as JSON, encoded once or twice, or in parts of text. */
export function operationsIn(result: unknown): Json[] {
  if (typeof result === 'string') return result.includes('a2ui_operations') ? operationsIn(parseJson(result)) : [];
  if (Array.isArray(result)) return result.flatMap((part) => operationsIn(member(part, 'text')));
  return listOf(member(result, 'a2ui_operations'));
}
