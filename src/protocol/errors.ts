import type {Limits} from './limits.ts';

/** What went wrong, as the page and the agent hear it. */
export interface A2uiError {
  code: string;
  message: string;
  surfaceId?: string;
  /** A JSON Pointer into the body of the message as it was sent. */
  path?: string;
}

/** Thrown inside the library and caught where the smallest affected part can be refused. */
export class Fault implements Error {
  // It is an Error, but takes no stack trace: that would be most of the cost of a flood of bad input.
  static {
    Object.setPrototypeOf(this.prototype, Error.prototype);
  }

  declare name: string;
  message: string;
  code: string;
  path?: string;
  /** The limit that was passed, if that is the fault. */
  limit?: keyof Limits;

  constructor(code: string, message: string, path?: string, limit?: keyof Limits) {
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

/** Describes anything that was thrown; `code` serves when it was not a `Fault`. */
export function toError(thrown: unknown, code: string): A2uiError {
  if (!(thrown instanceof Fault)) return {code, message: thrown instanceof Error ? thrown.message : String(thrown)};
  return {code: thrown.code, message: thrown.message, ...(thrown.path !== undefined && {path: thrown.path})};
}

/** Quotes a name from the agent for a message, cut short so that errors stay small. */
export const quote = (name: string): string => JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}…` : name);
