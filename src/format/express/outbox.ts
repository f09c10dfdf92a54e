import {isIndex, isObject, member, put, sizeOf, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Limits} from '../../protocol/limits.ts';
import {parsePointer} from '../../protocol/pointer.ts';
import type {FormatOutput} from '../format.ts';
import type {Component} from './compilation.ts';
import type {Spelling} from './vocabulary.ts';

/** Writes into a model that is not sent yet. It declines whatever a renderer might refuse or treat as a deletion. */
function build(model: JsonObject, path: string[], value: Json): boolean {
  if (value === null || path.some((key) => /^(?:__proto__|constructor|prototype)$/.test(key))) return false;
  let parent: Json = model;
  let depth = 0;
  while (depth < path.length - 1 && member(parent, path[depth]) !== undefined) parent = member(parent, path[depth++])!;
  const key = path[depth];
  const fits = Array.isArray(parent) ? isIndex(key) && Number(key) <= parent.length : isObject(parent);
  const rest = path.slice(depth + 1);
  if (!fits || rest.some((inner) => isIndex(inner) && inner !== '0')) return false;
  const nested = rest.reduceRight((inner: Json, name) => (name === '0' ? [inner] : {[name]: inner}), value);
  put(parent as JsonObject, key, nested);
  return true;
}

/** Gathers the changes to one surface, and sends them as the fewest messages that stay within the limits. */
export class Outbox {
  /** An id with no component is refused. */
  readonly #components = new Map<string, Component | undefined>();
  #writes: {path: string; value?: Json; nests: boolean}[] = [];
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

  put(id: string, component: Component | undefined): void {
    this.#components.set(id, component);
  }

  /** An undefined value deletes. `depth` is that of the value. */
  write(path: string, value: Json | undefined, depth = 0): void {
    this.#writes.push({path, value, nests: parsePointer(path).length + depth < this.#limits.depth / 2});
  }

  /** Sends what was gathered, after a `createSurface` with this body if one is given. */
  send(creation?: JsonObject): void {
    const {modern} = this.#spelling;
    const refused = [...this.#components.keys()].filter((id) => !this.#components.get(id));
    const batches = this.#batches();
    this.#components.clear();
    const model = creation && this.#initialModel();
    const writes = this.#writes;
    this.#writes = [];
    if (creation && modern) {
      const components = batches[0] && sizeOf(batches[0]) <= this.#room ? batches.shift() : undefined;
      this.#message('createSurface', {...creation, ...(components && {components}), ...(model && {dataModel: model})});
    } else if (creation) this.#message('createSurface', creation);
    for (const components of batches) this.#message('updateComponents', {components});
    if (model && !modern) this.#message('updateDataModel', {path: '/', value: model});
    for (const {path, value} of writes) {
      this.#message('updateDataModel', value === undefined && !modern ? {path} : {path, value: value ?? null});
    }
    for (const id of refused) this.#output.refuse?.(this.#surfaceId, id);
  }

  /** What components, or data, may take of one message. */
  get #room(): number {
    return this.#limits.messageBytes / 3;
  }

  #batches(): Component[][] {
    const batches: Component[][] = [];
    let size = Infinity;
    for (const component of this.#components.values()) {
      if (!component) continue;
      const own = sizeOf(component);
      if ((size += own) <= this.#room) {
        batches[batches.length - 1].push(component);
      } else {
        batches.push([component]);
        size = own;
      }
    }
    return batches;
  }

  /** Takes the first writes, as far as they make one plain model. */
  #initialModel(): JsonObject | undefined {
    let model: JsonObject = {};
    let size = 0;
    let taken = 0;
    for (const {path, value, nests} of this.#writes) {
      if (value === undefined || !nests || (size += 2 * path.length + sizeOf(value)) > this.#room) break;
      const keys = parsePointer(path);
      if (!keys.length) model = value as JsonObject;
      else if (!build(model, keys, value)) break;
      taken++;
    }
    this.#writes.splice(0, taken);
    return taken ? model : undefined;
  }

  #message(operation: string, body: JsonObject): void {
    this.#output.message({version: this.#spelling.version, [operation]: {surfaceId: this.#surfaceId, ...body}});
  }
}
