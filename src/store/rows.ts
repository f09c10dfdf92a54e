import {isContainer, type Container} from '../protocol/data-write.ts';
import {isObject, member, sizeOf, type Json} from '../protocol/json.ts';
import {itemsOf, type DataModel} from './data-model.ts';
import {agentsValue, showingEdit, toldValue, withoutEdits, type Edits} from './edits.ts';
import {compareLists, type ListChange} from './list-change.ts';
import {Place, type Absentee} from './place.ts';
import {
  fingerprint,
  idOf,
  matchRecords,
  namesakeTest,
  rivalsAmong,
  sharesName,
  type Item,
  type KnownRecord,
} from './records.ts';
import type {Secrets} from './secrets.ts';
import {notify} from './topic.ts';

type Row = KnownRecord & {place?: Place; absentee?: Absentee};

/** What a write of one item did to the rows. */
export interface Exchange {
  /** The earlier value of the row that came back to the item's key, if one did. */
  earlier: Json | undefined;
  /** The row that was pushed out, if its record had been written to another key already. It now stands there. */
  arrived: Absentee | undefined;
}

/** How many items on each side, and how many equal absentees, a write of one item is compared with. */
const NEARBY = 32;
/** How many times larger than what is written an item may be, before it is too dear to compare the two. */
const LARGER = 16;

const isTouched = (place: Place | undefined): boolean => place?.details?.touched ?? false;

/** Whether the agent never sent the item, so that only its position says what it is. */
function isVisitors(place: Place | undefined): boolean {
  const edit = showingEdit(place);
  return edit ? edit.base === undefined : (place?.details?.scaffold ?? false);
}

function rowOf({key, value}: Item, place: Place | undefined): Row {
  if (!place?.details?.touched) return {key, value, place};
  const hasId = idOf(value) !== undefined && !place.children?.get('id')?.details?.edit;
  if (hasId || !place.details.edits) return {key, value, place, versions: [value]};
  const [told, agents] = [toldValue, agentsValue].map((pick) => withoutEdits(place, value, pick) ?? value);
  return {key, value, place, versions: [told, value, agents]};
}

/** A plain value that the visitor edited and handed over is the same row still when the agent answers with another. */
const isAnswered = ({value, place}: Row): boolean => !isContainer(value) && Boolean(showingEdit(place)?.handOvers);

/** The absentees of a list that may be among these items. While they are few, one may come back with a change. */
function absenteesLike({details}: Place, items: Item[]): Set<Absentee> {
  const found = new Set<Absentee>();
  if (!details?.absentees) return found;
  const {absentees, inputs} = details;
  const groupOf = (print: string): Iterable<Absentee> => absentees.get(print)?.values().take(items.length) ?? [];
  for (const print of new Set(items.map(({value}) => fingerprint(value, inputs)))) {
    for (const absentee of groupOf(print)) found.add(absentee);
  }
  if (absentees.size > NEARBY) return found;
  const mostBytes = LARGER * items.reduce((sum, {value}) => sum + sizeOf(value), NEARBY);
  for (const print of absentees.keys()) {
    for (const absentee of groupOf(print)) if (absentee.bytes <= mostBytes) found.add(absentee);
  }
  return found;
}

/**
 * Keeps each record's place with the record. One that leaves the data waits as an absentee until the turn ends, for
 * a list may be written item by item, and a replay builds the data up in steps.
 */
export class Rows {
  /** The places that have absentees or sightings. */
  readonly #waiting = new Set<Place>();
  /** Absentees that nobody has touched, with their lists. They wait only until they would be drawn. */
  readonly #untouched = new Map<Absentee, Place>();
  readonly #fingerprints = new WeakMap<Absentee, string[]>();
  readonly #model: DataModel;
  readonly #edits: Edits;
  readonly #secrets: Secrets;

  constructor(model: DataModel, edits: Edits, secrets: Secrets) {
    this.#model = model;
    this.#edits = edits;
    this.#secrets = secrets;
  }

  /** Moves a list's rows to where their records stand in `after`. Gives the value that each moved row had. */
  followList(list: Place, before: Json | undefined, after: Json | undefined): Map<Place, Json> {
    const {removed: oldItems, added: items, unchanged, shifts} = this.#compare(list, before, after);
    const shifted = Array.isArray(after) && items.length < oldItems.length;
    const rows: Row[] = [];
    for (const item of oldItems) {
      const place = list.children?.get(item.key);
      if (isVisitors(place)) continue;
      const row = rowOf(item, place);
      row.shifted = shifted;
      rows.push(row);
    }
    const returning = Array.from(absenteesLike(list, items), (absentee) => ({
      ...absentee,
      absentee,
      shifted: items.length < absentee.listLength,
    }));
    const inputs = list.details?.inputs;
    const neighbours = (): Item[] => {
      const changed = new Set(oldItems.map(({key}) => key));
      return itemsOf(before).filter(({key}) => !changed.has(key));
    };
    const pairs = matchRecords<Row>(rows.concat(returning), items, {inputs, ordered: Array.isArray(after), neighbours});

    const moves: [Row, string][] = shifts;
    for (const [{key}, row] of pairs) if (row.absent || row.key !== key) moves.push([row, key]);
    if (pairs.size < rows.length + returning.length) {
      const paired = new Set(pairs.values());
      const free = new Set(items.filter((item) => !pairs.has(item)).map(({key}) => key));
      let noteRivals: ((record: KnownRecord) => void) | undefined;
      for (const row of rows) {
        if (paired.has(row) || !row.place) continue;
        // A row that nobody has touched can as well show the new record in its position.
        const stays = free.has(row.key) && (!row.versions || (isAnswered(row) && items.length === oldItems.length));
        if (stays) continue;
        if (!row.versions) {
          this.discard(row.place);
          continue;
        }
        noteRivals ??= rivalsAmong([...rows, ...neighbours()], inputs);
        noteRivals(row);
        this.#leave(list, row, oldItems.length + unchanged, false);
      }
    }
    for (const [row] of moves) row.place?.detach();
    const earlier = new Map<Place, Json>();
    for (const [row, key] of moves) {
      if (!row.place) {
        this.discard(list.children?.get(key));
        continue;
      }
      this.#enter(list, row.place, key, row.absentee);
      earlier.set(row.place, row.value);
    }
    return earlier;
  }

  #compare(list: Place, before: Json | undefined, after: Json | undefined): ListChange {
    // A row that is away comes before an equal that stands in for it, and equal v0.8 maps may differ in their order.
    const mayTrim = !list.details?.absentees && !this.#model.mapsOnly;
    if (mayTrim && Array.isArray(before) && Array.isArray(after)) return compareLists(list, before, after);
    return {removed: itemsOf(before), added: itemsOf(after), unchanged: 0, shifts: []};
  }

  /** Follows a write of one item. Undefined if the row at the key stays. */
  followItem(list: Place, container: Container, key: string, written: Json | undefined): Exchange | undefined {
    const place = list.children?.get(key);
    const before = member(container, key) ?? undefined;
    const {inputs, absentees, sightings, touched} = list.details ?? {};
    if (isVisitors(place) || (!(place && before !== undefined) && !absentees && !touched)) return undefined;
    const row = before === undefined ? undefined : rowOf({key, value: before}, place);
    const isRecord = written !== undefined && written !== null;
    if (!touched && !absentees && (!isRecord || idOf(before) === undefined)) return undefined;

    let found: Row | undefined;
    if (isRecord) {
      const print = fingerprint(written, inputs);
      const item = {key, value: written};
      const alike = [...(absentees?.get(print)?.values().take(NEARBY) ?? [])];
      const isNamesake = ({value, versions}: Absentee): boolean =>
        versions !== undefined && idOf(value) === undefined && sharesName(value, written, inputs);
      const returning = alike.length ? alike : [...absenteesLike(list, [item])].filter(isNamesake);
      const known: Row[] = returning.map((absentee) => ({...absentee, absentee, shifted: false}));
      // A touched absentee comes before a row that merely stands in for it.
      if (row && (row.versions || !alike.length)) known.unshift(row);
      // An item that has just stood elsewhere is that one, and no other with a change.
      if (sightings?.has(print)) for (const each of known) each.hadNamesake = true;
      const neighbours = (): Item[] => this.#neighbours(container, item);
      found = matchRecords(known, [item], {inputs, ordered: true, neighbours}).get(item);
      if (row && (found === row || (!found && isAnswered(row)))) return undefined;
      if (!found && (touched || idOf(before) !== undefined)) this.#noteSighting(list, print, key);
    }
    if (touched && row && !row.versions && idOf(before) === undefined) {
      const print = fingerprint(row.value, inputs);
      if (!sightings?.has(print)) this.#noteSighting(list, print, key);
    }
    if (!found && !row?.versions && idOf(before) === undefined) return undefined;

    if (row?.versions) row.hadNamesake = namesakeTest([row, ...this.#neighbours(container, row)], inputs)(row);
    const left = row && this.#leave(list, row, 0, isRecord);
    if (found?.place) this.#enter(list, found.place, key, found.absentee);
    if (row?.place || found) notify(list);
    return {earlier: found?.value, arrived: left && this.#followArrival(list, container, left) ? left : undefined};
  }

  #neighbours(list: Container, {key, value}: Item): Item[] {
    const items: Item[] = [];
    let excess = -LARGER * NEARBY * sizeOf(value);
    for (let offset = -NEARBY; offset <= NEARBY; offset++) {
      const other = key.replace(/\d{1,9}$/, (digits) => String(Number(digits) + offset));
      const neighbour = member(list, other);
      if (!offset || neighbour === undefined) continue;
      items.push({key: other, value: neighbour});
      excess += sizeOf(neighbour);
    }
    if (excess > 0) this.#model.budget.redone(excess);
    return items;
  }

  /** A row that a write has pushed out may have been written to its new position already. True if it went there. */
  #followArrival(list: Place, container: Container, absentee: Absentee): boolean {
    const {inputs, sightings} = list.details ?? {};
    const {edits, sightingsBefore = 0} = absentee.place.details ?? {};
    // What was typed must not pass to an equal that was there before it.
    const since = edits && idOf(absentee.value) === undefined ? sightingsBefore : 0;
    for (const print of this.#fingerprints.get(absentee) ?? []) {
      const sighting = sightings?.get(print);
      if (!sighting || sighting.number <= since) continue;
      const {key} = sighting;
      if (key === absentee.key || list.children?.get(key)?.details?.edits) continue;
      const value = member(container, key);
      if (value === undefined || fingerprint(value, inputs) !== print) continue;
      sightings?.delete(print);
      this.#enter(list, absentee.place, key, absentee);
      return true;
    }
    return false;
  }

  /** An object whose `id` changes is another record. Gives the value that the place's members now stem from. */
  followObject(place: Place, before: Json | undefined, after: Json | undefined): Json | undefined {
    const details = place.makeDetails();
    if (place.children?.get('id')?.details?.edit) return before;
    const oldId = idOf(before) ?? details.recordId;
    details.recordId = isObject(after) ? undefined : oldId;
    const newId = idOf(after);
    if (!isObject(after) || newId === oldId) return before;
    const [returning] = details.absentees?.get(`#${newId}`) ?? [];
    if (oldId === undefined && !returning) return before;

    const holder = new Place(place, place.key);
    for (const child of place.children?.values() ?? []) {
      child.detach();
      child.attach(holder, child.key);
      child.notifyAll();
    }
    const value = before ?? null;
    if (oldId !== undefined && isTouched(holder)) {
      this.#await(place, {key: place.key, value, place: holder, versions: [value]}, 0, [`#${oldId}`]);
    } else this.discard(holder);
    if (!returning) return undefined;
    this.#forget(place, returning);
    for (const child of returning.place.children?.values() ?? []) {
      child.detach();
      child.attach(place, child.key);
    }
    return returning.value;
  }

  /** The visitor has removed an item, so the rows after it move up. */
  removeItem(list: Place, index: number): void {
    this.discard(list.children?.get(String(index)));
    const later = [...(list.children?.values() ?? [])].filter(({key}) => Number(key) > index);
    for (const row of later) row.detach();
    for (const row of later) row.attach(list, String(Number(row.key) - 1));
    notify(list);
  }

  /** Takes a place out of the tree for good, with the edits and secrets in it. */
  discard(place: Place | undefined): void {
    place?.detach();
    if (!place?.details) return;
    place.walk((inner) => {
      this.#secrets.discard(inner);
      this.#stopWaiting(inner);
    });
  }

  /** The records that have not come back by now are gone. */
  endTurn(): void {
    for (const place of this.#waiting) {
      this.#stopWaiting(place);
      place.prune();
    }
  }

  #stopWaiting(place: Place): void {
    if (!this.#waiting.delete(place) || !place.details) return;
    for (const group of place.details.absentees?.values() ?? []) {
      for (const absentee of group) {
        this.#forget(place, absentee);
        this.discard(absentee.place);
      }
    }
    place.details.sightings = undefined;
  }

  #noteSighting(list: Place, print: string, key: string): void {
    const details = list.makeDetails();
    details.sightings ??= new Map();
    const {sightings} = details;
    // These are not counted, so they are few and short.
    if (sightings.size >= 10 * NEARBY) sightings.delete(sightings.keys().next().value ?? '');
    if (print.length <= 4096) sightings.set(print, {key, number: ++details.sightingCount});
    this.#waiting.add(list);
  }

  #enter(list: Place, place: Place, key: string, absentee: Absentee | undefined): void {
    if (absentee) this.#forget(list, absentee);
    this.discard(list.children?.get(key));
    place.attach(list, key);
  }

  #leave(list: Place, row: Row, listLength: number, pushedOut: boolean): Absentee | undefined {
    const {place, value, versions} = row;
    if (!place) return undefined;
    place.detach();
    if (versions) place.makeDetails().expected = pushedOut || this.#edits.replay !== undefined;
    const prints = (versions ?? [value]).map((version) => fingerprint(version, list.details?.inputs));
    return this.#await(list, {...row, place}, listLength, [...new Set(prints)]);
  }

  #await(list: Place, row: KnownRecord & {place: Place}, listLength: number, prints: string[]): Absentee {
    const bytes = sizeOf(row.value) + sizeOf(prints);
    const absentee: Absentee = {...row, absent: true, listLength, bytes};
    const absentees = (list.makeDetails().absentees ??= new Map<string, Set<Absentee>>());
    for (const print of prints) absentees.set(print, (absentees.get(print) ?? new Set()).add(absentee));
    this.#fingerprints.set(absentee, prints);
    this.#model.count(bytes);
    this.#waiting.add(list);
    if (!row.versions) {
      if (!this.#untouched.size) queueMicrotask(this.#dropUntouched);
      this.#untouched.set(absentee, list);
    }
    return absentee;
  }

  readonly #dropUntouched = (): void => {
    for (const [absentee, list] of this.#untouched) {
      this.#forget(list, absentee);
      this.discard(absentee.place);
    }
  };

  #forget(list: Place, absentee: Absentee): void {
    const details = list.makeDetails();
    for (const print of this.#fingerprints.get(absentee) ?? []) {
      const group = details.absentees?.get(print);
      if (group?.delete(absentee) && !group.size) details.absentees?.delete(print);
    }
    if (!details.absentees?.size) details.absentees = undefined;
    this.#untouched.delete(absentee);
    if (absentee.place.details?.expected) {
      absentee.place.details.expected = false;
      notify(absentee.place);
    }
    if (this.#fingerprints.delete(absentee)) this.#model.count(-absentee.bytes);
  }
}
