import {Fault, quote} from './errors.ts';
import {isObject, member, type JsonObject} from './json.ts';
import {editionOf, type Version} from './messages.ts';
import {invalid, locate, UNKNOWN, unknownKeys, validate, wireSpec} from './validation.ts';

/** Each operation, and the first version that has it. */
const OPERATIONS = {
  beginRendering: undefined,
  surfaceUpdate: undefined,
  dataModelUpdate: undefined,
  deleteSurface: undefined,
  createSurface: 'v0.9',
  updateComponents: 'v0.9',
  updateDataModel: 'v0.9',
  callRendererFunction: '1.0',
  agentFunctionResponse: '1.0',
} satisfies Record<string, Version>;

export type Operation = keyof typeof OPERATIONS;

/** A pattern for the name of any operation. */
export const ANY_OPERATION = Object.keys(OPERATIONS).join('|');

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
  version: Version;
  /** The sender's own object: its members are not copied yet. */
  body: JsonObject;
}

/** The operation that a message holds, if it holds exactly one. */
export function operationOf(message: unknown): Operation | undefined {
  const found = isObject(message) ? Object.keys(message).filter((key) => Object.hasOwn(OPERATIONS, key)) : [];
  return found.length === 1 ? (found[0] as Operation) : undefined;
}

/** The version that a message states, in the spelling that replies use. */
export function statedVersion(message: unknown): Version {
  const stated = member(message, 'version');
  return typeof stated === 'object' ? undefined : SPELLINGS.get(String(stated));
}

/** Without a version, a known surface or an official catalog id leaves one possible meaning. */
function impliedVersion(since: Version, body: unknown, known: {version: Version} | undefined): Version {
  const catalogId = member(body, 'catalogId');
  const official = typeof catalogId === 'string' && /\/v(?:(0_9)|1_0)\//.exec(catalogId);
  return since === '1.0' ? since : known ? known.version : official ? (official[1] ? 'v0.9' : '1.0') : undefined;
}

const refuse = (problem: string, path = ''): Fault => new Fault('VALIDATION_FAILED', problem, path);

/**
 * Tells which version a message is in and validates its envelope. `known` is the version of the surface that it
 * names, if there is one. Faults that spare the message go to `report`; others are thrown.
 * `continued` marks a later piece of a message whose first components were handed on already.
 */
export function readEnvelope(
  message: unknown,
  known: {version: Version} | undefined,
  report: (fault: Fault) => void,
  continued = false,
): Envelope {
  const operation = operationOf(message);
  if (!operation || !isObject(message)) {
    const found = isObject(message) ? Object.keys(message).slice(0, 5).map(quote).join(', ') || 'nothing' : 'no object';
    throw refuse(`A message must hold exactly one of ${Object.keys(OPERATIONS).join(', ')}; found ${found}.`);
  }
  const stated = message.version ?? undefined;
  if (stated !== undefined && (typeof stated === 'object' || !SPELLINGS.has(String(stated)))) {
    throw refuse(
      `The version ${typeof stated === 'object' ? 'given' : quote(String(stated))} is not one of v0.8, v0.9, v0.9.1 and 1.0.`,
    );
  }
  const since: Version = OPERATIONS[operation];
  const body = message[operation] as JsonObject;
  const isOld = !since && operation !== 'deleteSurface';
  const version = isOld
    ? undefined
    : stated === undefined
      ? impliedVersion(since, body, known)
      : statedVersion(message);
  const edition = editionOf(version);
  if (edition < editionOf(since)) {
    throw refuse(`${operation} needs a "version" of ${since}${since === '1.0' ? '' : ' or later'}.`);
  }
  const spec = wireSpec(operation === 'surfaceUpdate' ? 'updateComponents' : operation, edition);
  try {
    // The last piece of a streamed message may have no components left.
    validate(spec, continued ? {...body, components: [{}]} : body, []);
  } catch (fault) {
    throw locate(fault as Fault, operation);
  }
  const stray = [
    ...Object.keys(message).filter((key) => key !== 'version' && key !== operation),
    ...unknownKeys(spec, body),
  ];
  for (const key of stray) {
    const fault = locate(invalid([key], UNKNOWN), operation);
    // A misspelt `path` or `value` would overwrite or delete data that the agent did not mean.
    if (/Model/.test(operation) && key in body) throw fault;
    report(fault);
  }
  return {operation, version, body};
}
