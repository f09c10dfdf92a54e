import type {Limits} from './limits.ts';
import type {Place} from './origin.ts';

/** Every kind of error. A page whose own elements report further codes can add them by declaration merging. */
export interface ErrorCodes {
  /** A message breaks the protocol's schemas or the catalog's. */
  VALIDATION_FAILED: true;
  UNALLOWED_PARENT: true;
  UNALLOWED_CHILD: true;
  /** Surfaces or components do not fit together, such as a child that never came. */
  INTEGRITY_ERROR: true;
  CYCLIC_REFERENCE: true;
  CATALOG_NOT_FOUND: true;
  /** A page's mapping gives an input no `write`, or a button no `fire`. */
  INVALID_MAPPING: true;
  /** A write that the data model cannot take. */
  DATA_ERROR: true;
  /** A binding or a call has no valid result. */
  EXPRESSION_ERROR: true;
  /** An element, an action or a function that the agent called has thrown. */
  EXECUTION_ERROR: true;
  INVALID_FUNCTION_CALL: true;
  URL_BLOCKED: true;
  LIMIT_EXCEEDED: true;
  RECURSION_LIMIT_EXCEEDED: true;
  INVALID_JSON: true;
  /** A mistake in Express. */
  PARSE_ERROR: true;
  /** A format is unknown or has thrown. */
  FORMAT_ERROR: true;
  MACRO_FAILED: true;
  CONNECTION_FAILED: true;
  /** The agent says that its turn failed. */
  AGENT_ERROR: true;
  /** A part of the library that is loaded on demand did not come. */
  LOAD_FAILED: true;
  /** A saved conversation cannot be read, or cannot be stored. */
  STORAGE_FAILED: true;
}

export type ErrorCode = keyof ErrorCodes;

/** What went wrong. One that comes from text has the `line` and `column` of the value at fault. */
export interface A2uiError extends Partial<Place> {
  code: ErrorCode;
  message: string;
  surfaceId?: string;
  /** The component in which the fault lies. */
  componentId?: string;
  /** A JSON Pointer into the body of the message as it was sent. For a missing property, where it should be. */
  path?: string;
  /** The limit that was passed, if that is the fault. */
  limit?: keyof Limits;
  /** The visitor misses nothing. With `VALIDATION_FAILED`, the value at `path` was left out and all else was used. */
  harmless?: true;
}

/** Thrown inside the library and caught where the smallest affected part can be refused. */
export class Fault implements Error {
  // It is an Error, but takes no stack trace: that would be most of the cost of a flood of bad input.
  static {
    Object.setPrototypeOf(this.prototype, Error.prototype);
  }

  declare name: string;
  message: string;
  code: ErrorCode;
  path?: string;
  limit?: keyof Limits;
  componentId?: string;
  harmless?: true;

  constructor(code: ErrorCode, message: string, path?: string, limit?: keyof Limits) {
    this.message = message;
    this.code = code;
    this.path = path;
    this.limit = limit;
  }
}

export const overLimit = (name: keyof Limits, limits: Limits, subject: string): Fault =>
  new Fault(
    name === 'depth' ? 'RECURSION_LIMIT_EXCEEDED' : 'LIMIT_EXCEEDED',
    `${subject} is over the "${name}" limit of ${limits[name]}.`,
    undefined,
    name,
  );

/** The words of anything that was thrown. */
export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

/** Describes anything that was thrown; `code` serves when it was not a `Fault`. */
export function toError(thrown: unknown, code: ErrorCode = 'EXECUTION_ERROR'): A2uiError {
  if (!(thrown instanceof Fault)) return {code, message: messageOf(thrown)};
  const error: A2uiError = {code: thrown.code, message: thrown.message};
  if (thrown.path !== undefined) error.path = thrown.path;
  if (thrown.componentId !== undefined) error.componentId = thrown.componentId;
  if (thrown.limit) error.limit = thrown.limit;
  if (thrown.harmless) error.harmless = true;
  return error;
}

/** Quotes a name from the agent for a message, cut short so that errors stay small. */
export const quote = (name: string): string => JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}…` : name);
