import {applyWrite, planWrite} from '../../protocol/data-write.ts';
import {isIndex, isObject, member, sizeOf, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Origin, Place} from '../../protocol/origin.ts';
import {parsePointer} from '../../protocol/pointer.ts';
import type {FormatOutput} from '../format.ts';
import {retain} from '../retention.ts';
import type {Written} from './compilation.ts';
import {nodeAt, originAt, placeOf, type SyntaxNode} from './syntax.ts';
import type {Spelling} from './vocabulary.ts';

interface Write {
  path: string;
  /** Undefined deletes. */
  value?: Json;
  /** How deep the value lies in the model, at its deepest. */
  depth: number;
  place: Place;
}

/** Components that go in one message. */
interface Batch {
  written: Written[];
  size: number;
}

/** Where a message's components were written. Any other path leads into `opening`, the statement that began it. */
function originOf(opening: SyntaxNode, batch: Batch | undefined, limits: Limits): Origin {
  const calls = batch?.written.map(({call}) => call) ?? [];
  if (batch) retain(limits, {release: () => calls.splice(0)}, batch.size);
  return (path) => {
    const [key, index, ...rest] = parsePointer(path);
    const call = key === 'components' && calls[Number(index)];
    return placeOf(call ? nodeAt(call, rest) : nodeAt(opening, [key]));
  };
}

/** Whether a write would leave unset items in a list. Those have no JSON, and there could be many. */
function leavesGap(model: Json, keys: string[]): boolean {
  let holder: Json | undefined = model;
  for (const key of keys) {
    const length = Array.isArray(holder) ? holder.length : 0;
    if (isIndex(key) && !isObject(holder) && Number(key) > length) return true;
    holder = member(holder, key);
  }
  return false;
}

/** Gathers the changes to one surface, and sends them as the fewest messages that stay within the limits. */
export class Outbox {
  /** An id with no component is refused. */
  readonly #components = new Map<string, Written | undefined>();
  #writes: Write[] = [];
  readonly #surfaceId: string;
  readonly #spelling: Spelling;
  readonly #limits: Limits;
  readonly #output: FormatOutput;

  constructor(surfaceId: string, spelling: Spelling, limits: Limits, output: FormatOutput) {
    this.#surfaceId = surfaceId;
    this.#spelling = spelling;
    this.#limits = limits;
    this.#output = output;
  }

  get empty(): boolean {
    return !this.#components.size && !this.#writes.length;
  }

  put(id: string, written: Written | undefined): void {
    this.#components.set(id, written);
  }

  write(path: string, value: Json | undefined, place: Place, depth = 0): void {
    this.#writes.push({path, value, depth, place});
  }

  /** Sends what was gathered, after a `createSurface` with this body if one is given. */
  send(opening: SyntaxNode, creation?: JsonObject): void {
    const {modern} = this.#spelling;
    const refused = [...this.#components.keys()].filter((id) => !this.#components.get(id));
    const batches = this.#batches();
    this.#components.clear();
    const writes = this.#writes;
    this.#writes = [];
    const dataModel = creation && this.#takeInitialModel(writes);
    if (creation) {
      const batch = modern && batches[0]?.size <= this.#room ? batches.shift() : undefined;
      const body = {...creation};
      if (batch) body.components = batch.written.map(({component}) => component);
      if (dataModel && modern) body.dataModel = dataModel;
      else if (dataModel) writes.unshift({path: '/', value: dataModel, depth: 0, place: opening});
      this.#message('createSurface', body, originOf(opening, batch, this.#limits));
    }
    for (const batch of batches) {
      const components = batch.written.map(({component}) => component);
      this.#message('updateComponents', {components}, originOf(opening, batch, this.#limits));
    }
    for (const {path, value, place} of writes) {
      const body: JsonObject = value === undefined && !modern ? {path} : {path, value: value ?? null};
      this.#message('updateDataModel', body, originAt(place));
    }
    for (const id of refused) this.#output.refuse?.(this.#surfaceId, id);
  }

  /** What components, or data, may take of one message. */
  get #room(): number {
    return this.#limits.messageBytes / 3;
  }

  #batches(): Batch[] {
    const batches: Batch[] = [];
    for (const written of this.#components.values()) {
      if (!written) continue;
      const size = sizeOf(written.component);
      const last = batches.at(-1);
      if (last && last.size + size <= this.#room) {
        last.written.push(written);
        last.size += size;
      } else batches.push({written: [written], size});
    }
    return batches;
  }

  /** Takes out the first writes, as far as they make one model. Deletions and faults are left to the renderer. */
  #takeInitialModel(writes: Write[]): Json | undefined {
    let model: Json = {};
    let size = 0;
    let taken = 0;
    for (const {path, value, depth} of writes) {
      const keys = parsePointer(path);
      size += 2 * path.length + sizeOf(value);
      if (value === undefined || value === null || leavesGap(model, keys)) break;
      if (size > this.#room || keys.length + depth >= this.#limits.depth / 2) break;
      try {
        const write = keys.length ? planWrite(model, keys, value, this.#limits) : undefined;
        if (write) applyWrite(write);
        else if (!keys.length) model = value;
      } catch {
        break;
      }
      taken++;
    }
    writes.splice(0, taken);
    return taken ? model : undefined;
  }

  #message(operation: string, body: JsonObject, origin: Origin): void {
    const message = {version: this.#spelling.version, [operation]: {surfaceId: this.#surfaceId, ...body}};
    this.#output.message(message, undefined, origin);
  }
}
