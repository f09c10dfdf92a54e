import {isContainer} from '../protocol/data-write.ts';
import {member, put, type Json, type JsonObject} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import {valueAt, type DataModel} from './data-model.ts';
import {copyOf, type Edits} from './edits.ts';
import type {Place, Secret} from './place.ts';
import {notifyOfContent} from './topic.ts';

/** What the data holds in the stead of an obscured value. */
export const blankFor = (value: Json | undefined): Json | undefined =>
  value === undefined || value === null ? value : '';

function withSecrets(place: Place | undefined, value: Json | undefined): Json | undefined {
  if (place?.details?.secret) return copyOf(place.details.secret.value);
  if (!place?.details?.secrets || !isContainer(value)) return value;
  const copy = (Array.isArray(value) ? [...value] : {...value}) as JsonObject;
  for (const [key, child] of place.children ?? []) {
    const inner = child.details?.secrets ? withSecrets(child, member(value, key)) : undefined;
    if (inner !== undefined) put(copy, key, inner);
  }
  return copy;
}

/** Keeps what obscured fields hold out of the data that bindings read. */
export class Secrets {
  /** Gives the paths that obscured fields are bound to, each with its field's id. Set once there is such a field. */
  find: (() => [Path, string][]) | undefined;
  /** The concealed places, by the id of their field. */
  readonly #places = new Map<string, Set<Place>>();
  readonly #model: DataModel;
  readonly #edits: Edits;
  #stale = false;

  constructor(model: DataModel, edits: Edits) {
    this.#model = model;
    this.#edits = edits;
  }

  /** The fields, or the lists that they are repeated over, may have changed. */
  invalidate(): void {
    this.#stale = this.find !== undefined;
  }

  /** Conceals what the fields are bound to by now. Call it before anything is read. */
  update(): void {
    if (!this.#stale) return;
    this.#stale = false;
    const bound = this.find?.() ?? [];
    const wanted = new Set(bound.map(([path]) => this.#model.places.find(path)));
    for (const places of this.#places.values()) {
      for (const place of places)
        if (!wanted.has(place) && !place.details?.touched && !place.gone) this.#release(place);
    }
    for (const [path, fieldId] of bound) this.conceal(path, fieldId);
  }

  /** The length of the part of a path that leads to a secret; that of the whole path if none does. */
  depthIn(path: Path): number {
    let place: Place | undefined = this.#model.places;
    for (let depth = 0; depth < path.length && place?.details?.secrets; depth++) {
      if (place.details.secret) return depth;
      place = place.children?.get(path[depth]);
    }
    return path.length;
  }

  read(path: Path): Json | undefined {
    const depth = this.depthIn(path);
    const outer = path.slice(0, depth);
    return valueAt(withSecrets(this.#model.places.find(outer), this.#model.read(outer)), path.slice(depth));
  }

  conceal(path: Path, fieldId: string): void {
    const model = this.#model;
    const known = model.places.find(path);
    if (!path.length || path.length > model.limits.depth || known?.details?.secret) return;
    if (this.depthIn(path) < path.length) return;
    known?.walk((inner) => {
      if (inner.details?.secret && !inner.details.touched) this.#release(inner);
      else if (inner !== known) this.discard(inner);
    });
    const value = model.get(path);
    this.set(model.places.make(path), {value, fieldId});
    model.noteInput(path);
    if (value !== undefined) model.put(path, blankFor(value));
  }

  /** Changes a secret, which wakes the checks on it though the data stays as it is. */
  set(place: Place, secret: Secret | undefined): void {
    const details = place.makeDetails();
    if (details.secret) this.#places.get(details.secret.fieldId)?.delete(place);
    if (secret) this.#places.set(secret.fieldId, (this.#places.get(secret.fieldId) ?? new Set<Place>()).add(place));
    place.tally(0, Number(secret !== undefined) - Number(details.secret !== undefined));
    details.secret = secret;
    this.#edits.recount(place);
    place.notifyAll();
    for (let above = place.parent; above; above = above.parent) notifyOfContent(above);
  }

  /** Forgets a place's edit and its secret. */
  discard(place: Place): void {
    if (place.details?.edit) this.#edits.set(place, undefined);
    if (place.details?.secret) this.set(place, undefined);
  }

  /** A field has stopped being obscured, so what it held is emptied. */
  forget(fieldId: string): void {
    for (const place of this.#places.get(fieldId) ?? []) {
      this.discard(place);
      place.prune();
    }
    this.#places.delete(fieldId);
  }

  /** Puts the agent's own value back, where no obscured field is bound any more and nothing was ever typed. */
  #release(place: Place): void {
    const value = place.details?.secret?.value;
    this.set(place, undefined);
    if (value !== undefined) this.#model.put(place.path, value);
    place.prune();
  }
}
