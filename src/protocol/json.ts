import {Fault, overLimit} from './errors.ts';
import type {Limits} from './limits.ts';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isIndex = (key: string): boolean => /^(?:0|[1-9]\d*)$/.test(key);

/** Reads an own member only, so that names such as `constructor` and `length` find nothing built in. */
export function member(container: unknown, key: string): Json | undefined {
  if (typeof container !== 'object' || container === null || !Object.hasOwn(container, key)) return undefined;
  return key === 'length' && Array.isArray(container) ? undefined : (container as JsonObject)[key];
}

/** Sets an own member; plain assignment to `__proto__` would change the prototype. */
export function put<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, {value, enumerable: true, writable: true, configurable: true});
}

/** JavaScript sorts keys that look like indexes, but v0.8 templates walk a map in the order of insertion. */
const insertionOrder = new WeakMap<JsonObject, Set<string>>();

/** Sets a member so that `keysOf` finds it in the order of insertion. */
export function insert(object: JsonObject, key: string, value: Json): void {
  if (isIndex(key) && !insertionOrder.has(object)) insertionOrder.set(object, new Set(Object.keys(object)));
  insertionOrder.get(object)?.add(key);
  put(object, key, value);
}

export function remove(container: JsonObject | Json[], key: string): void {
  insertionOrder.get(container as JsonObject)?.delete(key);
  delete (container as JsonObject)[key];
}

export const keysOf = (container: JsonObject | Json[]): string[] => [
  ...(insertionOrder.get(container as JsonObject) ?? Object.keys(container)),
];

/** A deep copy of a value that is known to be JSON. */
export const clone = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export function mapValues<T, U>(object: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(object)) put(result, key, change(object[key], key));
  return result;
}

export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) {
    // Unlike `every`, `findIndex` does not skip the holes that deleting leaves.
    return Array.isArray(b) && a.length === b.length && a.findIndex((item, i) => !sameJson(item, b[i])) < 0;
  }
  // What is not plain data, such as a node, is the same only as itself.
  if (!isObject(a) || !isObject(b) || Object.getPrototypeOf(a) !== Object.prototype) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameJson(a[key], member(b, key)));
}

/** About the length of the value as JSON text. */
export function sizeOf(value: Json | undefined): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return 4;
  let size = 2;
  if (Array.isArray(value)) for (const item of value) size += sizeOf(item);
  else for (const key in value) size += key.length + 3 + sizeOf(value[key]);
  return size;
}

/** Takes private JSON copies of the parts of one message, within the limits on its size and depth. */
export class Intake {
  /** The size of all copies so far, as `sizeOf` counts it. */
  size = 0;
  readonly #limits: Limits;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get full(): boolean {
    return this.size > this.#limits.messageBytes;
  }

  enter(depth: number): void {
    if (depth > this.#limits.depth) throw overLimit('depth', this.#limits, 'The nesting of a value');
  }

  copy(value: unknown, depth = 0): Json {
    this.size += typeof value === 'string' ? value.length + 2 : typeof value === 'object' && value ? 2 : 4;
    if (this.full) throw overLimit('messageBytes', this.#limits, 'The message');
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (typeof value === 'number') return Number.isFinite(value) ? value : null;
    if (value === null || value === undefined) return null;
    if (typeof value !== 'object') throw new Fault('VALIDATION_FAILED', `A ${typeof value} is not JSON.`);
    this.enter(depth);
    if (value instanceof Date) return value.toJSON();
    if (Array.isArray(value)) {
      const list: Json[] = [];
      for (let index = 0; index < value.length; index++) list.push(this.copy(value[index], depth + 1));
      return list;
    }
    const object: JsonObject = {};
    for (const key in value) {
      const item = (value as JsonObject)[key];
      if (item === undefined) continue;
      this.size += key.length + 3;
      put(object, key, this.copy(item, depth + 1));
    }
    return object;
  }
}

/** The value of some JSON text; undefined if it has none. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
