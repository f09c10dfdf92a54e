import {applyWrite, isContainer, planWrite, type Container} from '../protocol/data-write.ts';
import {Fault, overLimit, quote} from '../protocol/errors.ts';
import {clone, isObject, member, put, sameJson, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import type {Budget} from './budget.ts';
import {DataModel, valueAt} from './data-model.ts';
import {agentsValue, copyOf, Edits, ENTRY_BYTES, showingEdit, withoutEdits, withoutInnerEdits} from './edits.ts';
import type {Absentee, Edit, Place} from './place.ts';
import {Rebase} from './rebase.ts';
import {idOf} from './records.ts';
import {Rows} from './rows.ts';
import {notify, notifyOfContent} from './topic.ts';

/** A write that restores the visitor's layer: an edit, one that was handed over, or a list with items added or removed. */
export interface SavedEdit {
  path: Path;
  value: Json;
  kind: 'edit' | 'handedOver' | 'items';
}

/** Finds where the obscured fields are bound, and gives each path with its field's id. */
export type FindSecrets = (found: (path: Path, fieldId: string) => void) => void;

const NOTHING = (): void => {};

/** A copy of a value with one write applied to it. */
function withWrite(value: Json | undefined, path: Path, written: Json | undefined, model: DataModel): Json | undefined {
  const root: JsonObject = value === undefined ? {} : {value: copyOf(value)};
  const write = planWrite(root, ['value', ...path], written, model.limits, model.mapsOnly);
  if (write) applyWrite(write);
  return root.value;
}

/** A surface's data in its layers: the agent's values, the visitor's edits over them, and obscured values apart. */
export class SurfaceData {
  /** Rises when the agent changes a value. */
  revision = 0;
  /** Set once the surface has an obscured field. */
  findSecrets: FindSecrets | undefined;
  readonly #model: DataModel;
  readonly #edits: Edits;
  readonly #rows: Rows;
  readonly #rebase: Rebase;
  /** Whether an obscured field may be bound to a place that is not concealed yet. */
  #mayExpose = false;
  /** The agent's writes since the stream began or began again, and the most that there have been. */
  #writes = 0;
  #replayLength = 0;
  /** The size of the values that small writes have had to rewrite whole in the present burst. */
  #rewritten = 0;

  constructor(budget: Budget, mapsOnly: boolean) {
    this.#model = new DataModel(budget, mapsOnly);
    this.#edits = new Edits(this.#model);
    this.#rows = new Rows(this.#model, this.#edits);
    this.#rebase = new Rebase(this.#model, this.#edits, this.#rows);
  }

  /** The root of the places, which is also the scope outside all templates. */
  get places(): Place {
    return this.#model.places;
  }

  /** Its share of the budget. */
  get size(): number {
    return this.#model.size;
  }

  /** The stored value itself, which later writes change in place. For its structure only: bindings use `read`. */
  get(path: Path): Json | undefined {
    return this.#model.get(path);
  }

  /** A value that never changes. Obscured values are empty strings in it. */
  read(path: Path): Json | undefined {
    if (this.#mayExpose) this.#concealAll();
    return this.#model.read(path);
  }

  /** The same, with the obscured values. */
  readSecret(path: Path): Json | undefined {
    if (!this.touchesSecret(path)) return this.read(path);
    const reveal = (place: Place | undefined, value: Json | undefined, depth: number): Json | undefined => {
      if (!place?.details?.secrets) return valueAt(value, path.slice(depth));
      if (place.details.secret) return copyOf(valueAt(place.details.secret.value, path.slice(depth)));
      if (depth < path.length) return reveal(place.children?.get(path[depth]), member(value, path[depth]), depth + 1);
      if (!isContainer(value)) return value;
      const copy = (Array.isArray(value) ? [...value] : {...value}) as JsonObject;
      for (const [key, child] of place.children ?? []) {
        const inner = child.details?.secrets ? reveal(child, member(value, key), depth) : undefined;
        if (inner !== undefined) put(copy, key, inner);
      }
      return copy;
    };
    const depth = this.#depthOfSecret(path);
    return reveal(this.places.find(path.slice(0, depth)), this.#model.read(path.slice(0, depth)), depth);
  }

  /** Whether an obscured field is bound at this path, above it or below it. */
  touchesSecret(path: Path): boolean {
    if (this.#mayExpose) this.#concealAll();
    return this.places.overlaps('secrets', path);
  }

  /** Whether a value at one of these paths is the visitor's, in whole or in part. */
  isTyped(paths: readonly Path[]): boolean {
    return paths.some((path) => this.places.overlaps('edits', path));
  }

  /** The place of the list item at a path. It follows the record until it is released. */
  holdItem(path: Path): Place {
    const place = this.places.make(path);
    place.retain();
    place.touch();
    return place;
  }

  /** The agent's write. The data then owns the value; undefined deletes. One that fails changes nothing. */
  write(path: Path, value: Json | undefined): void {
    if (this.#writes++ === this.#replayLength) this.#edits.replay = undefined;
    if (!path.length && this.places.details?.touched && !this.#edits.replay) this.#replayBriefly();
    this.#write(path, value);
    this.#mayExpose = this.findSecrets !== undefined;
  }

  /** Writes what a binding is to hold while nothing is there. */
  seed(path: Path, value: Json): void {
    this.#write(path, value);
  }

  /** The visitor's write. */
  edit(path: Path, value: Json, changesItems = false): void {
    if (!path.length) throw new Fault('DATA_ERROR', 'An edit cannot replace the whole data model.');
    const model = this.#model;
    const secretDepth = this.touchesSecret(path) ? this.#depthOfSecret(path) : path.length;
    if (secretDepth < path.length) {
      const outer = path.slice(0, secretDepth);
      return this.edit(outer, withWrite(this.readSecret(outer), path.slice(secretDepth), value, model) ?? null);
    }
    const known = this.places.find(path);
    const secret = known?.details?.secret;
    const before = secret ? secret.value : known ? this.#takeBackInner(known, model.get(path)) : model.get(path);
    // A path that cannot be written is refused before any place is made for it.
    const write = planWrite(model.get([]) ?? {}, path, value, model.limits, model.mapsOnly);
    const kept = showingEdit(known) ? 0 : sizeOf(before) + ENTRY_BYTES * path.length;
    model.reserve(kept + sizeOf(value) - sizeOf(before));

    const place = this.places.make(path);
    const wasTyped = showingEdit(place);
    place.retain();
    try {
      if (place.children?.size) this.#dropInnerEdits(place);
      model.set(path, secret ? '' : value, (_, {before: old, value: wrapped}) =>
        this.#replaceAsVisitor(place, old, wrapped, write ? write.holders.length : path.length),
      );
      this.#edits.record(place, before, changesItems);
      if (secret) this.#setSecret(place, value, secret.fieldId);
      else if (!wasTyped) notify(place);
    } finally {
      place.release();
    }
    if (!changesItems) this.noteInput(path);
    if (isContainer(value)) this.#mayExpose = this.findSecrets !== undefined;
  }

  /** The visitor adds an item to the end of a list. */
  append(path: Path, value: Json): void {
    const list = this.get(path);
    if (list === undefined || list === null) return this.edit(path, [value], true);
    if (!Array.isArray(list)) throw new Fault('DATA_ERROR', `${quote(toPointer(path))} is not a list.`);
    this.#editItems(path, list, () => this.#model.set([...path, String(list.length)], value, this.#notifying));
  }

  /** The visitor removes an item from its list, or empties any other value. */
  remove(path: Path): void {
    const listPath = path.slice(0, -1);
    const list = this.get(listPath);
    if (this.get(path) === undefined) return;
    if (!Array.isArray(list) || !listPath.length) return this.edit(path, null);
    const index = Number(path.at(-1));
    this.#editItems(listPath, list, (place) =>
      this.#model.set(listPath, list.toSpliced(index, 1), (_, {value}) => {
        this.#rows.removeItem(place, index);
        return value;
      }),
    );
  }

  /** Hands the edits made so far over to the agent, whose writes then win. Gives the way to undo that. */
  handOver(): () => void {
    if (!this.#edits.places.size) return NOTHING;
    const handed: [Place, Edit][] = [];
    for (const place of this.#edits.places) {
      const {edit, secret} = place.makeDetails();
      if (!edit) continue;
      this.#edits.handOver(place, edit, secret ? secret.value : place.gone ? undefined : this.get(place.path));
      handed.push([place, edit]);
    }
    return () => {
      for (const [place, edit] of handed.splice(0)) {
        edit.handOvers--;
        if (!edit.hidden || place.details?.edit !== edit || place.gone) continue;
        const {path} = place;
        if (this.#edits.outlives(edit, this.readSecret(path))) this.edit(path, edit.hidden.value, edit.changesItems);
      }
    };
  }

  /** The stream starts over. Until it has caught up, a value that it passes through costs no edit. */
  startReplay(): void {
    this.#replayLength = Math.max(this.#replayLength, this.#writes);
    this.#writes = 0;
    this.#edits.replay = {};
  }

  /** What the agent has not written again by the end of its turn is gone, and the visitor's part in it too. */
  endTurn(): void {
    this.#edits.replay = undefined;
    this.#edits.dropHidden();
    this.#rows.endTurn();
  }

  /** Notes that an input is bound here, so that the value does not count towards the identity of a record. */
  noteInput(path: Path): void {
    let place: Place | undefined = this.places;
    let value = this.get([]);
    let list: Place | undefined;
    let pointer = '';
    const note = (): void => {
      if (list) (list.makeDetails().inputs ??= new Set()).add(pointer);
    };
    for (const key of path) {
      if (this.#model.isList(place, value, key)) {
        note();
        [list, pointer] = [place, ''];
      } else pointer += `/${key}`;
      place = place?.children?.get(key);
      value = member(value, key);
    }
    note();
  }

  /** The obscured fields, or what they are bound to, may have changed. */
  secretsChanged(): void {
    this.#mayExpose = this.findSecrets !== undefined;
  }

  /** Takes the value at a path out of the data that bindings read. */
  conceal(path: Path, fieldId: string): void {
    if (!path.length || this.#depthOfSecret(path) < path.length || this.places.find(path)?.details?.secret) return;
    const place = this.places.make(path);
    const value = this.get(path);
    place.walk((inner) => inner !== place && this.#empty(inner));
    this.#setSecret(place, value, fieldId);
    if (value !== undefined) this.#model.set(path, '', this.#notifying);
  }

  /** A field has stopped being obscured, so what it held is forgotten. */
  forgetSecrets(fieldId: string): void {
    this.#edits.secretsOf(fieldId).forEach((place) => {
      this.#empty(place);
      this.#notifyUp(place);
      place.prune();
    });
    this.secretsChanged();
  }

  /** A copy of the agent's data, and the writes that put the visitor's layer over it. Obscured values are in neither. */
  save(): {data: Json; edits: SavedEdit[]} {
    const edits: SavedEdit[] = [];
    const visit = (place: Place, value: Json | undefined): void => {
      if (!place.details?.edits || place.details.secret || value === undefined) return;
      const edit = showingEdit(place);
      if (edit) {
        const {path} = place;
        const own = withoutInnerEdits(place, value, agentsValue) ?? null;
        const known = edit.handOvers ? [] : [...(isContainer(own) ? [] : edit.earlier), edit.told];
        for (const old of known) if (old !== undefined) edits.push({path, value: old, kind: 'handedOver'});
        edits.push({path, value: own, kind: edit.handOvers ? 'handedOver' : edit.changesItems ? 'items' : 'edit'});
      }
      place.children?.forEach((child, key) => visit(child, member(value, key)));
    };
    if (this.#mayExpose) this.#concealAll();
    const root = this.get([]);
    visit(this.places, root);
    return clone({data: withoutEdits(this.places, root, agentsValue) ?? {}, edits});
  }

  restore({path, value, kind}: SavedEdit): void {
    this.edit(path, value, kind === 'items');
    const place = this.places.find(path);
    if (kind === 'handedOver' && place?.details?.edit) this.#edits.handOver(place, place.details.edit, value);
  }

  /** Gives the way to put the agent's data back as it is now, while the visitor keeps what they typed. */
  checkpoint(): () => void {
    const {data, edits} = this.save();
    return () => {
      for (const {details} of this.#edits.places) if (details?.edit) details.edit.handOvers = 0;
      this.write([], clone(data));
      for (const edit of edits.filter(({path}) => !this.isTyped([path]))) this.restore(clone(edit));
    };
  }

  #write(path: Path, value: Json | undefined): void {
    const model = this.#model;
    const {details} = this.places;
    const layered = details?.touched || details?.secrets;
    if (layered && this.#rewriteOuter(path, value)) return;
    const place = layered ? this.places.find(path) : undefined;
    const before = model.get(path);
    const known = place?.details?.secret?.value ?? (place ? withoutEdits(place, before, agentsValue) : before);
    if (!sameJson(known, value)) this.revision++;
    // Equal maps may still differ in their order.
    else if (!place?.details && !model.mapsOnly && path.length) return;

    if (!path.length) {
      const root = value ?? {};
      return model.setRoot(root, (old) => this.#rebase.value(this.places, old, root) ?? {});
    }
    let left: [list: Place, container: Container, absentee: Absentee] | undefined;
    const changed = model.set(path, value, (holder, write) => {
      if (!holder) return write.value;
      const isRow =
        (holder.details?.repeated || holder.details?.touched) && model.isList(holder, write.holder, write.key);
      const exchange = isRow ? this.#rows.followItem(holder, write.holder, write.key, write.value) : undefined;
      if (exchange?.left) left = [holder, write.holder, exchange.left];
      for (let above: Place | undefined = holder; above?.details; above = above.parent) above.details.scaffold = false;
      const child = holder.children?.get(write.key);
      return child ? this.#rebase.value(child, exchange ? exchange.earlier : write.before, write.value) : write.value;
    });
    // What shows is the same, but the layers under it may not be.
    if (!changed && place && value !== undefined) this.#rebase.value(place, before, value);
    if (place?.details?.secret) this.#notifyUp(place);
    if (left && this.#rows.followArrival(...left)) {
      const {place: row, value: earlier} = left[2];
      const merged = this.#rebase.value(row, earlier, copyOf(model.get(row.path)));
      model.set(row.path, merged, (_, write) => write.value);
    }
  }

  /**
   * Turns a write into one of a whole value around it where only that can be judged: inside an edit or a secret, of a
   * record's `id`, or in an item that may be an absent row on its way back. False if there is no such value.
   */
  #rewriteOuter(path: Path, value: Json | undefined): boolean {
    const model = this.#model;
    let place: Place | undefined = this.places;
    let holder: Place | undefined;
    let shown = model.get([]);
    for (let depth = 0; depth < path.length; depth++) {
      const details = place?.details;
      const edit = showingEdit(place);
      const isEdited = edit !== undefined && !edit.handOvers;
      const isId = depth === path.length - 1 && path[depth] === 'id' && !place?.children?.get('id')?.details?.edit;
      const renames = isId && details?.touched && isObject(shown) && idOf(shown) !== idOf({id: value ?? null});
      const mayReturn =
        holder?.details?.absentees &&
        !details?.touched &&
        model.isList(holder, holder && model.get(holder.path), path[depth - 1]);
      if (details?.secret || isEdited || renames || mayReturn) {
        const agents = details?.secret
          ? edit
            ? edit.base
            : details.secret.value
          : place
            ? withoutEdits(place, shown, agentsValue)
            : shown;
        if (this.#mayRewrite(sizeOf(agents))) {
          this.#write(path.slice(0, depth), withWrite(agents, path.slice(depth), value, model));
          return true;
        }
        if (!mayReturn) throw overLimit('steps', model.limits, "The work to keep the visitor's edits");
      }
      holder = place;
      place = place?.children?.get(path[depth]);
      shown = member(shown, path[depth]);
      if (!holder) break;
    }
    return false;
  }

  #mayRewrite(size: number): boolean {
    if (!this.#rewritten) queueMicrotask(() => (this.#rewritten = 0));
    const allowed = this.#rewritten < this.#model.limits.steps / 2;
    this.#rewritten += size + 1;
    return allowed;
  }

  /** A write of the whole model may open a replay that nobody announced. It lasts until the page could show it. */
  #replayBriefly(): void {
    const replay = {};
    this.#edits.replay = replay;
    queueMicrotask(() => {
      if (this.#edits.replay === replay) this.#edits.replay = undefined;
    });
  }

  /** For a write that moves no row and meets no edit. */
  readonly #notifying = (holder: Place | undefined, {key, value}: {key: string; value: Json | undefined}) => {
    holder?.children?.get(key)?.notifyAll();
    return value;
  };

  /** `depth` is the length of the path to what is replaced. Between that and the place, parents are made. */
  #replaceAsVisitor(place: Place, before: Json | undefined, value: Json | undefined, depth: number): Json | undefined {
    let outermost = place;
    for (let missing = place.path.length - depth; missing > 0 && outermost.parent; missing--) {
      outermost = outermost.parent;
      outermost.makeDetails().scaffold = true;
    }
    if (outermost === place && !place.details?.secret) return this.#rebase.members(place, before, value);
    outermost.notifyAll();
    return value;
  }

  #takeBackInner(place: Place, value: Json | undefined): Json | undefined {
    return showingEdit(place) ? value : withoutEdits(place, value, agentsValue);
  }

  /** An edit of a whole value takes the place of those inside it. */
  #dropInnerEdits(place: Place): void {
    place.walk((inner) => {
      if (inner !== place && inner.details?.edit && !inner.details.secret) this.#edits.set(inner, undefined);
    });
  }

  #editItems(path: Path, list: Json[], change: (place: Place) => void): void {
    const place = this.places.make(path);
    place.retain();
    try {
      const before = showingEdit(place) ? undefined : copyOf(withoutEdits(place, list, agentsValue));
      this.#model.reserve(sizeOf(before));
      change(place);
      this.#edits.record(place, before, true);
    } finally {
      place.release();
    }
    this.secretsChanged();
  }

  /** The length of the part of a path that leads to a secret; that of the whole path if none does. */
  #depthOfSecret(path: Path): number {
    let place: Place | undefined = this.places;
    for (let depth = 0; depth < path.length && place?.details?.secrets; depth++) {
      if (place.details.secret) return depth;
      place = place.children?.get(path[depth]);
    }
    return path.length;
  }

  #concealAll(): void {
    this.#mayExpose = false;
    this.findSecrets?.((path, fieldId) => this.conceal(path, fieldId));
  }

  #setSecret(place: Place, value: Json | undefined, fieldId: string): void {
    if (!place.details?.secret) this.noteInput(place.path);
    this.#edits.setSecret(place, {value, fieldId});
    this.#notifyUp(place);
  }

  #empty(place: Place): void {
    if (place.details?.edit) this.#edits.set(place, undefined);
    if (place.details?.secret) this.#edits.setSecret(place, undefined);
  }

  /** A secret has changed, though the data has not. */
  #notifyUp(place: Place): void {
    place.notifyAll();
    for (let above = place.parent; above; above = above.parent) notifyOfContent(above);
  }
}
