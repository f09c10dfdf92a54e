import {isContainer, type Write} from '../protocol/data-write.ts';
import {isObject, member, sameJson, sizeOf, type Json} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {DataModel} from './data-model.ts';
import {agentsValue, copyOf, showingEdit, withoutEdits, type Edits} from './edits.ts';
import type {Place} from './place.ts';
import {Rebase} from './rebase.ts';
import {idOf} from './records.ts';
import type {Exchange, Rows} from './rows.ts';
import type {Secrets} from './secrets.ts';

/** The agent's value at a place, obscured or not, under what shows there. */
function agentsAt(place: Place | undefined, shown: Json | undefined): Json | undefined {
  const secret = place?.details?.secret;
  if (!secret) return place ? withoutEdits(place, shown, agentsValue) : shown;
  const edit = showingEdit(place);
  return edit ? edit.base : secret.value;
}

/** Applies the agent's writes beneath the visitor's layer. */
export class AgentWriter {
  /** Rises when a write changes a value. */
  revision = 0;
  readonly rebase: Rebase;
  readonly #model: DataModel;
  readonly #edits: Edits;
  readonly #rows: Rows;
  /** The data messages since the stream began or began again, and the most that there have been. */
  #messages = 0;
  #replayLength = 0;

  constructor(model: DataModel, edits: Edits, secrets: Secrets, rows: Rows) {
    this.#model = model;
    this.#edits = edits;
    this.#rows = rows;
    this.rebase = new Rebase(model, edits, secrets, rows);
  }

  startReplay(): void {
    this.#replayLength = Math.max(this.#replayLength, this.#messages);
    this.#messages = 0;
    this.#edits.replay = {};
  }

  /** A replay has no mark at its end, so it is taken to be as long as the stream was. */
  noteMessage(path: Path): void {
    const edits = this.#edits;
    if (this.#messages++ === this.#replayLength) edits.replay = undefined;
    if (path.length || edits.replay || !this.#model.places.details?.touched) return;
    // A write of the whole model may open a replay that nobody announced. That lasts until the page could show it.
    const replay = {};
    edits.replay = replay;
    queueMicrotask(() => {
      if (edits.replay === replay) edits.replay = undefined;
    });
  }

  write(path: Path, value: Json | undefined): void {
    const model = this.#model;
    const {layered} = model.places;
    if (layered && this.#rewriteOuter(path, value)) return;
    const place = layered ? model.places.find(path) : undefined;
    const before = model.get(path);
    if (isContainer(before)) model.budget.checkRedo();
    if (!sameJson(agentsAt(place, before), value)) this.revision++;
    // Equal maps may still differ in their order.
    else if (!place?.layered && !model.mapsOnly && path.length) return;

    if (!path.length) {
      const root = value ?? {};
      return model.setRoot(root, (old) => this.rebase.value(model.places, old, root) ?? {});
    }
    let arrived: Exchange['arrived'];
    const changed = model.set(path, value, (holder, write) => {
      if (!holder) return write.value;
      const exchange = this.#followItem(holder, write);
      arrived = exchange?.arrived;
      for (let above: Place | undefined = holder; above?.details; above = above.parent) above.details.scaffold = false;
      const child = holder.children?.get(write.key);
      return child ? this.rebase.value(child, exchange ? exchange.earlier : write.before, write.value) : write.value;
    });
    // What shows is the same, but the layers under it may not be.
    if (!changed && place && value !== undefined) this.rebase.value(place, before, value);
    if (arrived) {
      const {path: rowPath} = arrived.place;
      const merged = this.rebase.value(arrived.place, arrived.value, copyOf(model.get(rowPath)));
      model.set(rowPath, merged, (_, write) => write.value);
    }
  }

  #followItem(list: Place, {holder, key, value}: Write): Exchange | undefined {
    const hasRows = list.details?.repeated || list.details?.touched;
    return hasRows && this.#model.isList(list, holder, key)
      ? this.#rows.followItem(list, holder, key, value)
      : undefined;
  }

  /**
   * Turns a write into one of a whole value around it where only that can be judged: inside an edit or a secret, of a
   * record's `id`, or in an item that may be an absent row on its way back. False if there is no such value.
   */
  #rewriteOuter(path: Path, value: Json | undefined): boolean {
    const model = this.#model;
    let place: Place | undefined = model.places;
    let shown = model.get([]);
    let mayReturn = false;
    for (let depth = 0; depth < path.length; depth++) {
      const key = path[depth];
      const details = place?.details;
      const child: Place | undefined = place?.children?.get(key);
      const isCovered = details?.secret !== undefined || showingEdit(place)?.handOvers === 0;
      const writesId = key === 'id' && depth === path.length - 1 && details?.touched && !child?.details?.edit;
      // An object's first id leaves it the same record, unless one with an id is expected back.
      const mayRename = writesId && isObject(shown) && (idOf(shown) !== undefined || details.absentees !== undefined);
      const renames = mayRename && idOf(shown) !== idOf({id: value ?? null});
      if (isCovered || renames || mayReturn) {
        if (model.budget.mayRedo()) {
          const outer = agentsAt(place, shown);
          model.budget.redone(sizeOf(outer));
          this.write(path.slice(0, depth), model.withWrite(outer, path.slice(depth), value));
          return true;
        }
        if (isCovered || renames) model.budget.checkRedo();
      }
      if (!place) break;
      mayReturn = details?.absentees !== undefined && !child?.details?.touched && model.isList(place, shown, key);
      place = child;
      shown = member(shown, key);
    }
    return false;
  }
}
