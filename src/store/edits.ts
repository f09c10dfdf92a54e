import {isContainer} from '../protocol/data-write.ts';
import {clone, member, put, remove, sameJson, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import {itemsOf, type DataModel} from './data-model.ts';
import type {Edit, Place} from './place.ts';
import {matchRecords, type KnownRecord} from './records.ts';

/** What an edit or a secret costs beside its values, and each step of the path to it. */
export const ENTRY_BYTES = 100;
export const SECRET_BYTES = 1024;
const MOST_EARLIER = 8;
/** What an input shows while it has no data. */
const BLANKS = ['', false, null, []];

export const copyOf = <Value extends Json | undefined>(value: Value): Value =>
  isContainer(value) ? clone(value) : value;

export const showingEdit = (place: Place | undefined): Edit | undefined =>
  place?.details?.edit?.hidden ? undefined : place?.details?.edit;

/** What to put where an edit stands. */
type Pick = (edit: Edit, shown: Json | undefined) => Json | undefined;

export const agentsValue: Pick = (edit) => edit.base;
export const toldValue: Pick = (edit) => edit.told ?? edit.base;

/** A place's value with each edit inside it taken back. It shares the parts that have none. */
export function withoutInnerEdits(place: Place, value: Json | undefined, pick: Pick): Json | undefined {
  if (!place.details?.edits || !place.children || !isContainer(value)) return value;
  const copy = (Array.isArray(value) ? value.slice() : {...value}) as JsonObject;
  for (const [key, child] of place.children) {
    if (!child.details?.edits) continue;
    const inner = withoutEdits(child, member(value, key), pick);
    if (inner === undefined) remove(copy, key);
    else put(copy, key, inner);
  }
  return copy;
}

/** The same, with the place's own edit too. Obscured values stay out. */
export function withoutEdits(place: Place, value: Json | undefined, pick: Pick): Json | undefined {
  const edit = showingEdit(place);
  if (edit && place.details?.secret) return edit.base === undefined ? undefined : '';
  if (edit) return pick(edit, value);
  const inner = withoutInnerEdits(place, value, pick);
  return place.details?.scaffold && isContainer(inner) && !Object.keys(inner).length ? undefined : inner;
}

function isNews({base, told, earlier}: Edit, value: Json | undefined): boolean {
  const known = [base, ...earlier, ...(told === undefined ? [] : [told]), ...(base === undefined ? BLANKS : [])];
  // A field sends a number as text, which a server may well echo as a number.
  return !known.some((same) => sameJson(same, value) || (typeof value === 'number' && same === String(value)));
}

function remembering(earlier: Edit['earlier'], ...values: Edit['earlier']): Edit['earlier'] {
  const fresh = values.filter((value) => value !== undefined && !earlier.some((same) => sameJson(same, value)));
  return [...earlier, ...fresh].slice(-MOST_EARLIER);
}

/** The agent's new list, less the items that the visitor removed from the old one and with those that they added. */
function mergeItems(place: Place, old: Json | undefined, visitors: Json | undefined, agents: Json[]): Json[] {
  const options = {inputs: place.details?.inputs, ordered: true};
  const recordsOf = (list: Json | undefined): KnownRecord[] =>
    itemsOf(list).map((item) => ({...item, versions: [item.value]}));
  const [known, mine, theirs] = [recordsOf(old), recordsOf(visitors), itemsOf(agents)];
  const kept = matchRecords(known, mine, options);
  const keptRecords = new Set(kept.values());
  const resent = matchRecords(known, theirs, options);
  const added = mine.filter((item) => !kept.has(item));
  const fresh = theirs.filter((item) => !resent.has(item));
  const echoed = new Set(matchRecords(added, fresh, options).values());
  const remaining = theirs.filter((item) => {
    const record = resent.get(item);
    return !record || keptRecords.has(record);
  });
  return clone([...remaining, ...added.filter((item) => !echoed.has(item))].map(({value}) => value));
}

/** The visitor's layer over a surface's data, and the rules for what the agent's writes do to it. */
export class Edits {
  /** Stands for the replay that is under way, if one is. */
  replay: object | undefined;
  readonly #edited = new Set<Place>();
  readonly #model: DataModel;

  constructor(model: DataModel) {
    this.#model = model;
  }

  get places(): ReadonlySet<Place> {
    return this.#edited;
  }

  /** Puts an edit at a place, or takes it away, and keeps the counts and the budget in step. */
  set(place: Place, edit: Edit | undefined): void {
    const showed = Number(showingEdit(place) !== undefined);
    place.makeDetails().edit = edit;
    place.tally(Number(showingEdit(place) !== undefined) - showed, 0);
    if (edit) this.#edited.add(place);
    else this.#edited.delete(place);
    this.recount(place);
  }

  /** Notes that the visitor has replaced the value `before`. */
  record(place: Place, before: Json | undefined, changesItems: boolean): void {
    const edit = showingEdit(place);
    const restarts = !edit || (changesItems && edit.handOvers > 0);
    const earlier = edit && restarts ? remembering(edit.earlier, edit.base, edit.told) : [];
    const kept = restarts ? {base: copyOf(before), told: undefined, earlier} : edit;
    this.set(place, {...kept, handOvers: 0, changesItems, hidden: undefined});
    place.touch();
  }

  /** Notes that the agent has been told of an edit. Its counter is shared with whoever may undo that. */
  handOver(place: Place, edit: Edit, value: Json | undefined): void {
    if (edit.handOvers++ || edit.hidden) return;
    edit.earlier = remembering(edit.earlier, edit.told);
    edit.told = copyOf(value);
    this.recount(place);
  }

  /**
   * What stands at an edited place once the agent has written there. `shown` is what stood there, and `hasParent`
   * says whether a value can.
   */
  merge(
    place: Place,
    edit: Edit,
    shown: Json | undefined,
    written: Json | undefined,
    hasParent: boolean,
  ): Json | undefined {
    const visitors = edit.hidden ? edit.hidden.value : shown;
    const keep = (): void => {
      const earlier = sameJson(edit.base, written) ? edit.earlier : remembering(edit.earlier, edit.base, edit.told);
      const told = earlier === edit.earlier ? edit.told : undefined;
      this.#change(place, edit, {base: copyOf(written), told, earlier, hidden: undefined});
    };
    const overridden = edit.hidden?.replay !== undefined && edit.hidden.replay !== this.replay;
    if (overridden || visitors === undefined) {
      this.set(place, undefined);
      return written;
    }
    const news = isNews(edit, written);
    if (!news && !edit.handOvers && hasParent) {
      keep();
      return visitors;
    }
    // The agent has the visitor's value, so its next write wins. The value is still one that was typed.
    if (sameJson(visitors, written)) {
      edit.handOvers++;
      keep();
      return written;
    }
    const ownValue = (): Json => (edit.hidden ? visitors : (withoutInnerEdits(place, visitors, toldValue) ?? null));
    if (edit.changesItems && !edit.handOvers && Array.isArray(written)) {
      const merged = mergeItems(place, toldValue(edit, visitors), ownValue(), written);
      keep();
      return merged;
    }
    // A value that is missing may be written in a later step, and a replay may pass through older values.
    const wins = news && written !== undefined;
    if (wins && !this.replay) this.set(place, undefined);
    else {
      const replay = wins ? this.replay : edit.hidden?.replay;
      this.#change(place, edit, {hidden: {value: copyOf(ownValue()), replay}});
    }
    return written;
  }

  /** Whether a hidden edit would show again, were the agent to repeat the value that stands over it. */
  outlives(edit: Edit, value: Json | undefined): boolean {
    return !edit.handOvers && value !== undefined && !isNews(edit, value);
  }

  /** Forgets the edits that the agent's values have come to hide. */
  endTurn(): void {
    this.replay = undefined;
    for (const place of this.#edited) {
      if (!place.details?.edit?.hidden) continue;
      this.set(place, undefined);
      place.prune();
    }
  }

  /** Changes an edit in place, since an action that is under way may hold it. */
  #change(place: Place, edit: Edit, changes: Partial<Edit>): void {
    this.set(place, undefined);
    this.set(place, Object.assign(edit, changes));
  }

  /** Charges the budget for what a place's edit and secret keep. */
  recount(place: Place): void {
    const details = place.makeDetails();
    const {edit, secret} = details;
    const values = edit ? [edit.base, edit.told, edit.hidden?.value, ...edit.earlier] : [];
    if (secret) values.push(secret.value);
    let bytes = 0;
    // A flat charge for each, or the limit would tell the agent how long a password is.
    for (const value of values) bytes += secret ? Math.max(sizeOf(value), SECRET_BYTES) : sizeOf(value);
    if (values.length) for (const key of place.path) bytes += ENTRY_BYTES + key.length;
    this.#model.count(bytes - details.bytes);
    details.bytes = bytes;
  }
}
