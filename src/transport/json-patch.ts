import {member, put, type Json, type JsonObject} from '../protocol/json.ts';
import {parsePointer} from '../protocol/pointer.ts';

export interface PatchStep {
  op: string;
  path: string;
  value: Json;
}

/** Applies one `add`, `replace` or `remove` of a JSON Patch in place, and gives the keys of its path. */
export function patch(document: unknown, {op, path, value}: PatchStep): string[] {
  const keys = parsePointer(path);
  const key = keys.at(-1)!;
  const parent = keys.slice(0, -1).reduce(member, document);
  const [adds, removes] = [op !== 'remove', op !== 'add'];
  if (!/^(add|replace|remove)$/.test(op) || !(parent instanceof Object)) return [];
  if (Array.isArray(parent)) parent.splice(key === '-' ? parent.length : +key, +removes, ...(adds ? [value] : []));
  else if (adds) put(parent as JsonObject, key, value);
  else delete (parent as JsonObject)[key];
  return keys;
}
