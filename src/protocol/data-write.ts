// The rules for a write to a path, for a surface's data and for data that a format has not sent yet.
import {Fault, overLimit, quote} from './errors.ts';
import {insert, isIndex, member, remove, type Json, type JsonObject} from './json.ts';
import type {Limits} from './limits.ts';
import {toPointer, type Path} from './pointer.ts';

export type Container = JsonObject | Json[];

export const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;

/** A write that is known to be possible, as a change to one member of one container. */
export interface Write {
  /** The containers on the path that exist already, from the root. The last is `holder`. */
  holders: Json[];
  holder: Container;
  key: string;
  before: Json | undefined;
  /** The value inside the parents that it needs. Undefined deletes. */
  value: Json | undefined;
}

const cannotWrite = (path: Path, problem: string): Fault =>
  new Fault('DATA_ERROR', `Cannot write to ${quote(toPointer(path))}: ${problem}.`);

function checkIndex(key: string, limits: Limits): void {
  if (Number(key) > limits.arrayIndex) throw overLimit('arrayIndex', limits, `The index ${quote(key)}`);
}

/**
 * Works out a write to a path that is not empty, and changes nothing. It throws if the write is impossible, and gives
 * nothing if it would have no effect. Missing parents become arrays where the next key is an index, unless `mapsOnly`.
 */
export function planWrite(
  root: Json,
  path: Path,
  value: Json | undefined,
  limits: Limits,
  mapsOnly = false,
): Write | undefined {
  if (path.length > limits.depth) throw overLimit('depth', limits, 'The length of a path');
  if (path.includes('__proto__')) throw cannotWrite(path, '"__proto__" is not allowed in a path');
  const holders = [root];
  let holder = root;
  let before = member(holder, path[0]);
  while (holders.length < path.length && before !== undefined && before !== null) {
    holder = before;
    before = member(holder, path[holders.length]);
    holders.push(holder);
  }
  const key = path[holders.length - 1];
  if (Array.isArray(holder) && !isIndex(key)) throw cannotWrite(path, `${quote(key)} is not an index of the array`);
  if (value === undefined && (before === undefined || holders.length < path.length)) return undefined;
  if (!isContainer(holder)) throw cannotWrite(path, 'a value on the way is not an object or an array');
  if (Array.isArray(holder) && Number(key) >= holder.length) checkIndex(key, limits);
  for (let depth = path.length - 1; depth >= holders.length; depth--) {
    const parent = {[path[depth]]: value ?? null};
    const isItem = !mapsOnly && isIndex(path[depth]);
    if (isItem) checkIndex(path[depth], limits);
    value = isItem ? Object.assign([], parent) : parent;
  }
  return before === value ? undefined : {holders, holder, key, before, value};
}

export function applyWrite({holder, key, value}: Write): void {
  if (value === undefined) remove(holder, key);
  else if (Array.isArray(holder)) holder[Number(key)] = value;
  else insert(holder, key, value);
}
