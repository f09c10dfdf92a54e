import {Fault, overLimit, quote} from '../protocol/errors.ts';
import {insert, isIndex, mapValues, member, remove, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import {PathTree} from './path-tree.ts';
import type {Quota} from './quota.ts';
import {eachWatcher, notify, type Topic, type Watcher} from './topic.ts';

type Container = JsonObject | Json[];
type WatchTree = PathTree<Watcher | Set<Watcher>>;

export const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;

export const valueAt = (root: Json | undefined, path: Path): Json | undefined => path.reduce(member, root);

function notifyBelow(node: WatchTree, before: Json | undefined, after: Json | undefined): void {
  if (before === after) return;
  notify(node);
  node.children?.forEach((child, key) => notifyBelow(child, member(before, key), member(after, key)));
}

const cannotWrite = (path: Path, problem: string): Fault =>
  new Fault('DATA_ERROR', `Cannot write to ${quote(toPointer(path))}: ${problem}.`);

/** A surface's data. A write costs the size of what it replaces, and tells only the watchers of what changed. */
export class DataModel {
  /** Bytes of the quota that the data holds. */
  size = 0;
  #root: Json = {};
  readonly #watchers: WatchTree = new PathTree();
  readonly #copies = new WeakMap<Container, Json>();
  readonly #quota: Quota;
  readonly #mapsOnly: boolean;

  /** Missing parents become arrays where the next key is an index, unless `mapsOnly`. */
  constructor(quota: Quota, mapsOnly: boolean) {
    this.#quota = quota;
    this.#mapsOnly = mapsOnly;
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
    if (!copy)
      this.#copies.set(
        value,
        (copy = Array.isArray(value) ? Array.from(value, this.#copy) : mapValues(value, this.#copy)),
      );
    return copy;
  };

  topic(path: Path): Topic {
    return this.#watchers.make(path);
  }

  /** Replaces the value at a path, which the model then owns, or deletes it. A write that fails changes nothing. */
  set(path: Path, value: Json | undefined): void {
    if (path.length) return this.#setMember(path, value);
    const before = this.#root;
    this.#grow(sizeOf(value ?? {}) - this.size);
    this.#root = value ?? {};
    notifyBelow(this.#watchers, before, this.#root);
  }

  #setMember(path: Path, value: Json | undefined): void {
    const {limits} = this.#quota;
    if (path.length > limits.depth) throw overLimit('depth', limits, 'The length of a path');
    if (path.includes('__proto__')) throw cannotWrite(path, '"__proto__" is not allowed in a path');
    // The containers on the way that exist already. The write goes into the last of them.
    const holders = [this.#root];
    for (let next; holders.length < path.length && (next = member(holders.at(-1), path[holders.length - 1])) != null;) {
      holders.push(next);
    }
    const holder = holders.at(-1);
    const key = path[holders.length - 1];
    const before = member(holder, key);
    const isList = Array.isArray(holder);
    if (isList && !isIndex(key)) throw cannotWrite(path, `${quote(key)} is not an index of the array`);
    if (value === undefined && (before === undefined || holders.length < path.length)) return;
    if (!isContainer(holder)) throw cannotWrite(path, 'a value on the way is not an object or an array');
    if (isList && +key >= holder.length) this.#checkIndex(key);
    for (let depth = path.length - 1; depth >= holders.length; depth--) value = this.#wrap(path[depth], value!);
    if (before === value) return;

    const isNew = isList ? +key >= holder.length : before === undefined;
    const sizeInHolder = (item?: Json): number =>
      isList ? sizeOf(item) : item === undefined ? 0 : sizeOf(item) + key.length + 3;
    this.#grow(
      sizeInHolder(value) - sizeInHolder(before) + (isList && isNew ? (+key + 1 - holder.length) * sizeOf(null) : 0),
    );
    if (value === undefined) remove(holder, key);
    else if (isList) holder[+key] = value;
    else insert(holder, key, value);

    const itemsChanged = (before == null) !== (value == null);
    let node: WatchTree | undefined = this.#watchers;
    for (let depth = 0; depth < holders.length; depth++) {
      this.#copies.delete(holders[depth] as Container);
      if (node?.value) {
        const direct = itemsChanged && holders[depth] === holder;
        eachWatcher(
          node,
          (watcher) =>
            (direct || !watcher.itemsOnly) &&
            watcher.invalidate(direct && (isNew || value == null) ? key : undefined, value == null),
        );
      }
      node = node?.children?.get(path[depth]);
    }
    if (node) notifyBelow(node, before, value);
  }

  #wrap(key: string, value: Json): Container {
    if (this.#mapsOnly || !isIndex(key)) return {[key]: value};
    this.#checkIndex(key);
    return Object.assign([], {[key]: value});
  }

  #checkIndex(key: string): void {
    const {limits} = this.#quota;
    if (+key > limits.arrayIndex) throw overLimit('arrayIndex', limits, `The index ${quote(key)}`);
  }

  #grow(bytes: number): void {
    this.#quota.take('dataBytes', bytes, 'The data');
    this.size += bytes;
  }
}
