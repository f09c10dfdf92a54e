import {applyWrite, isContainer, type Container} from '../protocol/data-write.ts';
import {isIndex, member, sameJson, type Json} from '../protocol/json.ts';
import type {DataModel} from './data-model.ts';
import {showingEdit, type Edits} from './edits.ts';
import type {Place} from './place.ts';
import type {Rows} from './rows.ts';
import {blankFor, type Secrets} from './secrets.ts';
import {notify} from './topic.ts';

/** What an edit or a secret costs a write that says nothing of it. */
const LAYER_STEPS = 16;

/** Carries the rows, edits and secrets of a value over to the one that replaces it, and tells the watchers. */
export class Rebase {
  readonly #model: DataModel;
  readonly #edits: Edits;
  readonly #secrets: Secrets;
  readonly #rows: Rows;

  constructor(model: DataModel, edits: Edits, secrets: Secrets, rows: Rows) {
    this.#model = model;
    this.#edits = edits;
    this.#secrets = secrets;
    this.#rows = rows;
  }

  /** Gives what is to stand at the place, which may be `written` with changes. `hasParent` says whether a value can. */
  value(place: Place, before: Json | undefined, written: Json | undefined, hasParent = true): Json | undefined {
    const {details} = place;
    if (details?.secret) {
      const {edit, secret} = details;
      const value = edit ? this.#edits.merge(place, edit, secret.value, written, hasParent) : written;
      this.#secrets.set(place, {...secret, value});
      return blankFor(value);
    }
    if (!details?.edit) return this.members(place, before, written, hasParent);
    const showed = showingEdit(place);
    const after = this.#edits.merge(place, details.edit, before, written, hasParent);
    // Whether a value was typed decides whether it may be a URL.
    if (showed !== showingEdit(place)) place.notifyAll();
    return after === before ? before : this.members(place, before, after, hasParent);
  }

  /** The same, for all but the place's own edit. */
  members(place: Place, before: Json | undefined, after: Json | undefined, hasParent = true): Json | undefined {
    const {details} = place;
    if (before === after && !place.layered) return after;
    if (before !== after) notify(place);
    if (!place.children?.size && !details?.absentees) return after;

    const model = this.#model;
    const wasList = model.isList(place, before);
    const isList = model.isList(place, after);
    let moved: Map<Place, Json> | undefined;
    if (details?.touched && !isList) {
      if (wasList) this.#rows.followList(place, before, undefined);
      else before = this.#rows.followObject(place, before, after);
    } else if ((wasList || isList) && (details?.touched || details?.repeated)) {
      moved = this.#rows.followList(place, wasList ? before : undefined, isList ? after : undefined);
    }

    const canScaffold = hasParent && after === undefined && details?.scaffold === true;
    if (details && !canScaffold) details.scaffold = false;
    const keepsEqualRows = isList && !model.mapsOnly;
    for (const [key, child] of place.children ?? []) {
      const old = moved?.get(child) ?? member(before, key);
      const given = member(after, key);
      if (given === undefined) model.budget.redone(child.details ? LAYER_STEPS : 1);
      const fits = Array.isArray(after) ? isIndex(key) : canScaffold || isContainer(after);
      // The old object serves for an equal row, so that nothing in it is looked at again.
      const isSame = keepsEqualRows && !child.layered && sameJson(old, given);
      const value = isSame ? old : this.value(child, old, given, fits);
      if (value === given || !fits) continue;
      after ??= !model.mapsOnly && isIndex(key) ? [] : {};
      applyWrite({holders: [], holder: after as Container, key, before: given, value});
    }
    return after;
  }
}
