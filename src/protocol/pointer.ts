/** A place in a JSON value, as its keys from the root. */
export type Path = readonly string[];

/** Splits a JSON Pointer. As in the protocol, empty segments drop out. */
export function parsePointer(pointer: string): string[] {
  const path = pointer.split('/').filter(Boolean);
  return pointer.includes('~') ? path.map((key) => key.replace(/~[01]/g, (code) => (code === '~0' ? '~' : '/'))) : path;
}

export const toPointer = (path: readonly (string | number)[]): string =>
  path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
