import type {Codec} from './codec.ts';
import {codecFor} from './codecs/index.ts';
import {Fault, quote} from './errors.ts';
import {isObject, member, type JsonObject} from './json.ts';
import type {Version} from './messages.ts';
import {harmless, invalid, locate, UNKNOWN, validate, wireSpec} from './validation.ts';

/** What an operation does, whichever edition names it. */
export type Effect = 'create' | 'components' | 'data' | 'delete' | 'call' | 'answer';

interface OperationFacts {
  effect: Effect;
  /** The first version that has it. */
  since?: Version;
  /** Later versions lack it. */
  v08Only?: boolean;
}

const OPERATIONS = {
  beginRendering: {effect: 'create', v08Only: true},
  surfaceUpdate: {effect: 'components', v08Only: true},
  dataModelUpdate: {effect: 'data', v08Only: true},
  deleteSurface: {effect: 'delete'},
  createSurface: {effect: 'create', since: 'v0.9'},
  updateComponents: {effect: 'components', since: 'v0.9'},
  updateDataModel: {effect: 'data', since: 'v0.9'},
  callRendererFunction: {effect: 'call', since: '1.0'},
  agentFunctionResponse: {effect: 'answer', since: '1.0'},
} satisfies Record<string, OperationFacts>;

export type Operation = keyof typeof OPERATIONS;

/** A pattern for the name of any operation. */
export const ANY_OPERATION = Object.keys(OPERATIONS).join('|');

/** The surface of v0.8 messages that name none, under the id that the official renderers give it. */
const DEFAULT_SURFACE = '@default';

const SPELLINGS = new Map<string, Version>([
  ['0.8', undefined],
  ['v0.8', undefined],
  ['0.9', 'v0.9'],
  ['v0.9', 'v0.9'],
  ['0.9.1', 'v0.9.1'],
  ['v0.9.1', 'v0.9.1'],
  ['1', '1.0'],
  ['1.0', '1.0'],
  ['v1.0', 'v1.0'],
]);

export interface Envelope {
  operation: Operation;
  effect: Effect;
  codec: Codec;
  /** The sender's own object: its members are not copied yet. */
  body: JsonObject;
}

/** The operation that a message holds, if it holds exactly one. */
export function operationOf(message: unknown): Operation | undefined {
  if (!isObject(message)) return undefined;
  let found: Operation | undefined;
  for (const key in message) {
    if (!Object.hasOwn(OPERATIONS, key)) continue;
    if (found) return undefined;
    found = key as Operation;
  }
  return found;
}

const factsOf = (operation: Operation): OperationFacts => OPERATIONS[operation];

const mayOmitSurface = (message: unknown, operation: Operation): boolean =>
  factsOf(operation).v08Only ?? (!factsOf(operation).since && !statedVersion(message));

/** The surface that a message is about, if it names or implies one. */
export function surfaceOf(message: unknown, operation = operationOf(message)): string | undefined {
  const body = operation && (message as JsonObject)[operation];
  if (!operation || !isObject(body)) return undefined;
  if (body.surfaceId === undefined && mayOmitSurface(message, operation)) return DEFAULT_SURFACE;
  return typeof body.surfaceId === 'string' ? body.surfaceId : undefined;
}

/** The version that a message states, in the spelling that replies use. */
export function statedVersion(message: unknown): Version {
  const stated = member(message, 'version');
  return typeof stated === 'object' ? undefined : SPELLINGS.get(String(stated));
}

/** The codec in which to answer a message, as far as its operation or its `version` tells. */
export function statedCodec(message: unknown, operation: Operation | undefined): Codec | undefined {
  if (operation && factsOf(operation).v08Only) return codecFor(undefined);
  const version = statedVersion(message);
  return version && codecFor(version);
}

/** Without a version, a known surface or an official catalog id leaves one possible meaning. */
function impliedVersion(since: Version, body: unknown, known: {version: Version} | undefined): Version {
  if (since === '1.0') return since;
  if (known) return known.version;
  const catalogId = member(body, 'catalogId');
  if (typeof catalogId !== 'string') return undefined;
  if (catalogId.includes('/v0_9/')) return 'v0.9';
  if (catalogId.includes('/v0_9_1/')) return 'v0.9.1';
  return catalogId.includes('/v1_0/') ? '1.0' : undefined;
}

const refuse = (problem: string): Fault => new Fault('VALIDATION_FAILED', problem, '');

function codecOf(message: JsonObject, operation: Operation, known: {version: Version} | undefined): Codec {
  const stated = message.version ?? undefined;
  const {since, v08Only} = factsOf(operation);
  const version = stated === undefined ? impliedVersion(since, message[operation], known) : statedVersion(message);
  if (!version && stated !== undefined && (typeof stated === 'object' || !SPELLINGS.has(String(stated)))) {
    const given = typeof stated === 'object' ? 'given' : quote(String(stated));
    throw refuse(`The version ${given} is not one of v0.8, v0.9, v0.9.1 and 1.0.`);
  }
  const codec = codecFor(v08Only ? undefined : version);
  if (codec.edition < codecFor(since).edition) {
    throw refuse(`${operation} needs a "version" of ${since}${since === '1.0' ? '' : ' or later'}.`);
  }
  return codec;
}

const stray = (key: string, operation: Operation): Fault => locate(invalid([key], UNKNOWN), operation);

/**
 * Tells which version a message is in and validates its envelope. `known` is the surface that it names, if there is
 * one. Faults that spare the message go to `report`; others are thrown.
 * `continued` marks a later piece of a message whose first components were handed on already.
 */
export function readEnvelope(
  message: unknown,
  operation: Operation | undefined,
  known: {version: Version} | undefined,
  report: (fault: Fault) => void,
  continued: boolean,
): Envelope {
  if (!operation || !isObject(message)) {
    const found = isObject(message) ? Object.keys(message).slice(0, 5).map(quote).join(', ') || 'nothing' : 'no object';
    throw refuse(`A message must hold exactly one of ${Object.keys(OPERATIONS).join(', ')}; found ${found}.`);
  }
  const codec = codecOf(message, operation, known);
  const {effect} = factsOf(operation);
  let body = message[operation] as JsonObject;
  if (isObject(body) && body.surfaceId === undefined && mayOmitSurface(message, operation))
    body = {...body, surfaceId: DEFAULT_SURFACE};
  const spec = wireSpec(effect === 'components' ? 'updateComponents' : operation, codec.edition);
  try {
    // The last piece of a streamed message may have no components left.
    validate(spec, continued ? {...body, components: [{}]} : body, []);
  } catch (fault) {
    throw locate(fault as Fault, operation);
  }
  for (const key in message) {
    if (key === 'version' || key === operation) continue;
    // The pointer would lead to a proper member of the body if that has the same name.
    report(Object.hasOwn(body, key) ? stray(key, operation) : harmless(stray(key, operation)));
  }
  for (const key in body) {
    if (Object.hasOwn(spec.shape.properties, key)) continue;
    // A misspelt `path` or `value` would overwrite or delete data that the agent did not mean.
    if (effect === 'data') throw stray(key, operation);
    report(harmless(stray(key, operation)));
  }
  return {operation, effect, codec, body};
}
