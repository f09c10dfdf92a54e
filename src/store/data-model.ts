import {applyWrite, isContainer, planWrite, type Container, type Write} from '../protocol/data-write.ts';
import {clone, isObject, keysOf, mapValues, member, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Path} from '../protocol/pointer.ts';
import type {Budget} from './budget.ts';
import {Place} from './place.ts';
import type {Item} from './records.ts';
import {notify, notifyOfContent} from './topic.ts';

export const valueAt = (root: Json | undefined, path: Path): Json | undefined => path.reduce(member, root);

/** The items of a list. Holes and nulls, which deleting leaves, are not items. */
export function itemsOf(list: Json | undefined): Item[] {
  const items: Item[] = [];
  const add = (value: Json | undefined, key: string | number): void => {
    if (value !== null && value !== undefined) items.push({key: String(key), value});
  };
  if (Array.isArray(list)) list.forEach(add);
  else if (isObject(list)) for (const key of keysOf(list)) add(list[key], key);
  return items;
}

/**
 * Tells the watchers at and below the member that is being replaced, and gives what is to stand there. `holder` is
 * the place of the container, if it has one.
 */
export type Replace = (holder: Place | undefined, write: Write) => Json | undefined;

/** What a member adds to the size of its container. */
function sizeAsMember({holder, key}: Write, value: Json | undefined): number {
  if (Array.isArray(holder)) return sizeOf(value);
  return value === undefined ? 0 : sizeOf(value) + key.length + 3;
}

/** The data that bindings read. A write costs the size of what it replaces, and tells only those that it concerns. */
export class DataModel {
  readonly places = new Place();
  /** v0.8 has no lists of its own: missing parents are maps, and templates repeat over maps. */
  readonly mapsOnly: boolean;
  readonly budget: Budget;
  readonly limits: Limits;
  /** The share of the budget that the data holds, with what is kept beside it. */
  size = 0;
  #root: Json = {};
  #rootSize = 0;
  readonly #copies = new WeakMap<Container, Json>();

  constructor(budget: Budget, mapsOnly: boolean) {
    this.budget = budget;
    this.limits = budget.limits;
    this.mapsOnly = mapsOnly;
  }

  /** The stored value itself, which later writes change in place. */
  get(path: Path): Json | undefined {
    return valueAt(this.#root, path);
  }

  /** A copy to hand out. Parts that have not changed since the last call are the same objects as then. */
  read(path: Path): Json | undefined {
    const value = this.get(path);
    return isContainer(value) ? this.#copy(value) : value;
  }

  readonly #copy = (value: Json): Json => {
    if (!isContainer(value)) return value ?? null;
    let copy = this.#copies.get(value);
    if (!copy) {
      copy = Array.isArray(value) ? Array.from(value, this.#copy) : mapValues(value, this.#copy);
      this.#copies.set(value, copy);
    }
    return copy;
  };

  /** Whether the value at a place holds records that can move. A map's can only if its keys are numbered. */
  isList(place: Place | undefined, value: Json | undefined, key?: string): boolean {
    if (Array.isArray(value)) return true;
    if (!this.mapsOnly || !place?.details?.repeated || !isObject(value)) return false;
    return (key === undefined ? Object.keys(value) : [key]).every((name) => /\d$/.test(name));
  }

  /** Counts bytes that are kept beside the data. */
  count(bytes: number): void {
    this.budget.count('dataBytes', bytes);
    this.size += bytes;
  }

  /** Throws if the data cannot grow by this much. */
  reserve(bytes: number): void {
    if (!this.budget.fits('dataBytes', bytes)) throw this.budget.exceeded('dataBytes');
  }

  /** `replace` is given the old root, and gives the new one. */
  setRoot(value: Json, replace: (before: Json) => Json): void {
    let size = sizeOf(value);
    this.reserve(size - this.#rootSize);
    const {layered} = this.places;
    this.#root = replace(this.#root);
    if (layered) size = sizeOf(this.#root);
    this.#grow(size - this.#rootSize);
  }

  /**
   * Replaces the value at a path that is not empty, which the model then owns, or deletes it. A write that fails
   * changes nothing. False if there was nothing to change.
   */
  set(path: Path, value: Json | undefined, replace: Replace): boolean {
    const write = planWrite(this.#root, path, value, this.limits, this.mapsOnly);
    if (!write) return false;
    const {holders, holder, key, before} = write;
    const added = Array.isArray(holder) ? Math.max(0, Number(key) + 1 - holder.length) : 0;
    const freed = sizeAsMember(write, before) - added * sizeOf(null);
    let size = sizeAsMember(write, write.value);
    this.reserve(size - freed);

    const {layered} = this.places;
    write.value = replace(this.places.find(path.slice(0, holders.length - 1)), write);
    if (layered) size = sizeAsMember(write, write.value);
    applyWrite(write);
    this.#grow(size - freed);
    this.#notifyAbove(path, write, Array.isArray(holder) ? added > 0 : before === undefined);
    return true;
  }

  /** The same, for a write that moves no row and meets no edit. */
  put(path: Path, value: Json | undefined): void {
    this.set(path, value, (holder, write) => {
      holder?.children?.get(write.key)?.notifyAll();
      return write.value;
    });
  }

  /** A copy of a value with one write applied to it. */
  withWrite(value: Json | undefined, path: Path, written: Json | undefined): Json | undefined {
    const root: JsonObject = value === undefined ? {} : {value: clone(value)};
    const write = planWrite(root, ['value', ...path], written, this.limits, this.mapsOnly);
    if (write) applyWrite(write);
    return root.value;
  }

  /** Notes that an input is bound here, so that the value does not count towards the identity of a record. */
  noteInput(path: Path): void {
    let place: Place | undefined = this.places;
    let value: Json | undefined = this.#root;
    let list: Place | undefined;
    let pointer = '';
    const note = (): void => {
      if (list) (list.makeDetails().inputs ??= new Set()).add(pointer);
    };
    for (const key of path) {
      if (this.isList(place, value, key)) {
        note();
        list = place;
        pointer = '';
      } else pointer += `/${key}`;
      place = place?.children?.get(key);
      value = member(value, key);
    }
    note();
  }

  #grow(bytes: number): void {
    this.#rootSize += bytes;
    this.count(bytes);
  }

  #notifyAbove(path: Path, {holders, holder, key, before, value}: Write, isNew: boolean): void {
    const removed = value === null || value === undefined;
    const itemsChanged = (before === null || before === undefined) !== removed;
    let place: Place | undefined = this.places;
    for (let depth = 0; depth < holders.length; depth++) {
      this.#copies.delete(holders[depth] as Container);
      if (place && itemsChanged && holders[depth] === holder)
        notify(place, isNew || removed ? key : undefined, removed);
      else if (place) notifyOfContent(place);
      place = place?.children?.get(path[depth]);
    }
  }
}
