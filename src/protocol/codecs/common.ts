// What the editions write alike.
import type {A2uiError} from '../errors.ts';

/** The slashes that end a path in a snapshot. */
export function markOf(pointer: string): string | undefined {
  let start = pointer.length;
  while (pointer[start - 1] === '/') start--;
  // At the root, the first slash is the path itself.
  const slashes = pointer.slice(start === 0 && pointer.length > 3 ? 1 : start);
  return slashes.length >= 3 ? slashes : undefined;
}

/** The schemas want a surface for every error and a path for some, and allow nothing else. */
export function errorBody({code, message, surfaceId = '', path}: A2uiError): A2uiError {
  const needsPath = code === 'VALIDATION_FAILED' || code.startsWith('UNALLOWED_');
  return needsPath || path !== undefined ? {code, message, surfaceId, path: path ?? ''} : {code, message, surfaceId};
}
