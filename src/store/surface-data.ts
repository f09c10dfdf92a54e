import {isContainer, planWrite} from '../protocol/data-write.ts';
import {Fault, quote} from '../protocol/errors.ts';
import {clone, isObject, member, sizeOf, type Json} from '../protocol/json.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import {AgentWriter} from './agent-writer.ts';
import type {Budget} from './budget.ts';
import {DataModel} from './data-model.ts';
import {
  agentsValue,
  copyOf,
  Edits,
  ENTRY_BYTES,
  SECRET_BYTES,
  showingEdit,
  toldValue,
  withoutEdits,
  withoutInnerEdits,
} from './edits.ts';
import type {Edit, Place} from './place.ts';
import {Rows} from './rows.ts';
import {blankFor, Secrets} from './secrets.ts';
import {notify} from './topic.ts';

/** A write that restores the visitor's layer: an edit, one that was handed over, or a list with other items. */
export interface SavedEdit {
  path: Path;
  value: Json;
  kind: 'edit' | 'handedOver' | 'items';
}

const NOTHING = (): void => {};

/** A surface's data in its layers: the agent's values, the visitor's edits over them, and obscured values apart. */
export class SurfaceData {
  readonly secrets: Secrets;
  readonly #model: DataModel;
  readonly #edits: Edits;
  readonly #rows: Rows;
  readonly #agent: AgentWriter;

  constructor(budget: Budget, mapsOnly: boolean) {
    this.#model = new DataModel(budget, mapsOnly);
    this.#edits = new Edits(this.#model);
    this.secrets = new Secrets(this.#model, this.#edits);
    this.#rows = new Rows(this.#model, this.#edits, this.secrets);
    this.#agent = new AgentWriter(this.#model, this.#edits, this.secrets, this.#rows);
  }

  /** The root of the places, which is also the scope outside all templates. */
  get places(): Place {
    return this.#model.places;
  }

  /** Its share of the budget. */
  get size(): number {
    return this.#model.size;
  }

  /** Rises when the agent changes a value. */
  get revision(): number {
    return this.#agent.revision;
  }

  /** The stored value itself, which later writes change in place. For its structure only: bindings use `read`. */
  get(path: Path): Json | undefined {
    return this.#model.get(path);
  }

  /** A value that never changes. Obscured values are empty strings in it. */
  read(path: Path): Json | undefined {
    this.secrets.update();
    return this.#model.read(path);
  }

  /** The same, with the obscured values. */
  readSecret(path: Path): Json | undefined {
    return this.touchesSecret(path) ? this.secrets.read(path) : this.#model.read(path);
  }

  /** Whether an obscured field is bound at this path, above it or below it. */
  touchesSecret(path: Path): boolean {
    this.secrets.update();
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

  /** Notes that an input is bound here. An obscured field gives its id. */
  noteInput(path: Path, obscuredId?: string): void {
    if (obscuredId === undefined) this.#model.noteInput(path);
    else this.secrets.conceal(path, obscuredId);
  }

  /** The agent's write. The data then owns the value; undefined deletes. One that fails changes nothing. */
  write(path: Path, value: Json | undefined): void {
    this.#agent.noteMessage(path);
    this.#agent.write(path, value);
    this.secrets.invalidate();
  }

  /** Writes what a binding is to hold while nothing is there. */
  seed(path: Path, value: Json): void {
    this.#agent.write(path, value);
  }

  /** The visitor's write. */
  edit(path: Path, value: Json): void {
    this.secrets.update();
    this.#edit(path, value, false);
  }

  /** The visitor adds an item to the end of a list. */
  append(path: Path, value: Json): void {
    this.secrets.update();
    const list = this.get(path);
    if (list === undefined || list === null) return this.#edit(path, [value], true);
    this.#editItems(path, () => this.#model.put([...path, String((list as Json[]).length)], value));
  }

  /** The visitor removes an item from its list, or empties any other value. */
  remove(path: Path): void {
    this.secrets.update();
    const listPath = path.slice(0, -1);
    const list = this.get(listPath);
    const index = Number(path.at(-1));
    if (this.get(path) === undefined) return;
    if (!Array.isArray(list)) return this.#edit(path, null, false);
    this.#editItems(listPath, (place) =>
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
        if (edit.handOvers) edit.handOvers--;
        if (!edit.hidden || place.details?.edit !== edit || place.gone) continue;
        const {path} = place;
        if (this.#edits.outlives(edit, this.readSecret(path))) this.#edit(path, edit.hidden.value, edit.changesItems);
      }
    };
  }

  /** The stream starts over. Until it has caught up, a value that it passes through costs no edit. */
  startReplay(): void {
    this.#agent.startReplay();
  }

  /** What the agent has not written again by the end of its turn is gone, and the visitor's part in it too. */
  endTurn(): void {
    this.#edits.endTurn();
    this.#rows.endTurn();
  }

  /** A copy of the agent's data, and the writes that put the visitor's layer over it. Neither has obscured values. */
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
    this.secrets.update();
    const root = this.get([]);
    visit(this.places, root);
    return clone({data: withoutEdits(this.places, root, agentsValue) ?? {}, edits});
  }

  restore({path, value, kind}: SavedEdit): void {
    this.#edit(path, value, kind === 'items');
    const place = this.places.find(path);
    if (kind === 'handedOver' && place?.details?.edit) this.#edits.handOver(place, place.details.edit, value);
    // Stored snapshots may hold the empty parents that an edit made, as if the agent had sent them.
    let child = place?.details?.edit?.base === undefined ? place : undefined;
    while (child?.parent?.parent && child.parent.details?.edits === 1) {
      const {parent} = child;
      const [holder, object] = [this.get(parent.path.slice(0, -1)), this.get(parent.path)];
      if (Array.isArray(holder) || !isObject(object) || Object.keys(object).length > 1) break;
      parent.makeDetails().scaffold = true;
      child = parent;
    }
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

  #edit(path: Path, value: Json, changesItems: boolean): void {
    if (!path.length) throw new Fault('DATA_ERROR', 'An edit cannot replace the whole data model.');
    const model = this.#model;
    const depth = this.secrets.depthIn(path);
    if (depth < path.length) {
      const outer = path.slice(0, depth);
      return this.#edit(outer, model.withWrite(this.secrets.read(outer), path.slice(depth), value) ?? null, false);
    }
    const known = this.places.find(path);
    const secret = known?.details?.secret;
    const edited = showingEdit(known) !== undefined;
    const shown = secret ? secret.value : model.get(path);
    const base = known && !edited && !secret ? withoutEdits(known, shown, agentsValue) : shown;
    // A path that cannot be written is refused before any place is made for it.
    const write = planWrite(model.get([]) ?? {}, path, value, model.limits, model.mapsOnly);
    const size = sizeOf(value);
    if (!secret || size > SECRET_BYTES) model.reserve(size + (edited ? -sizeOf(shown) : ENTRY_BYTES * path.length));

    this.#changeAt(path, (place) => {
      // An edit of a whole value takes the place of those inside it.
      place.walk((inner) => {
        if (inner !== place && inner.details?.edit && !inner.details.secret) this.#edits.set(inner, undefined);
      });
      const missingParents = path.length - (write?.holders.length ?? path.length);
      model.set(path, secret ? blankFor(value) : value, (_, {before, value: wrapped}) => {
        if (!missingParents && !secret) return this.#agent.rebase.members(place, before, wrapped);
        let outermost = place;
        for (let count = 0; count < missingParents && outermost.parent; count++) {
          outermost = outermost.parent;
          outermost.makeDetails().scaffold = true;
        }
        outermost.notifyAll();
        return wrapped;
      });
      this.#edits.record(place, base, changesItems);
      if (secret) this.secrets.set(place, {...secret, value});
      else if (!edited) notify(place);
    });
    if (!edited && !changesItems) model.noteInput(path);
    if (isContainer(value)) this.secrets.invalidate();
  }

  #editItems(path: Path, change: (place: Place) => void): void {
    const list = this.get(path);
    if (!Array.isArray(list) || !path.length) throw new Fault('DATA_ERROR', `${quote(toPointer(path))} is not a list.`);
    this.#changeAt(path, (place) => {
      // Once the agent has been handed the list, its writes count the items as they stood then.
      const isOpen = showingEdit(place)?.handOvers === 0;
      const base = isOpen ? undefined : copyOf(withoutInnerEdits(place, list, toldValue));
      this.#model.reserve(sizeOf(base));
      change(place);
      this.#edits.record(place, base, true);
    });
    this.secrets.invalidate();
  }

  /** Leaves no place behind if the change fails. */
  #changeAt(path: Path, change: (place: Place) => void): void {
    const place = this.places.make(path);
    place.retain();
    try {
      change(place);
    } finally {
      place.release();
    }
  }
}
