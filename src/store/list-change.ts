import {sameJson, type Json} from '../protocol/json.ts';
import {toldValue, withoutEdits} from './edits.ts';
import type {Place} from './place.ts';
import type {Item} from './records.ts';

/** What is left to match of two lists, once the items that are plainly the same have been set aside. */
export interface ListChange {
  removed: Item[];
  added: Item[];
  /** How many were set aside. */
  unchanged: number;
  /** Those of them that now have another key, with that key. */
  shifts: [Item & {place: Place | undefined}, string][];
}

function addItem(items: Item[], list: Json[], index: number): void {
  const value = list[index];
  if (value !== null && value !== undefined) items.push({key: String(index), value});
}

/**
 * Most writes leave most items where they were, counted from the start of the list or from its end. `after` gets the
 * old objects for those, so that nothing in them is compared again. A row with a layer over it is never set aside.
 */
export function compareLists(list: Place, before: Json[], after: Json[]): ListChange {
  const change: ListChange = {removed: [], added: [], unchanged: 0, shifts: []};
  const {layered} = list;
  const leave = (from: number, to: number): void => {
    addItem(change.removed, before, from);
    addItem(change.added, after, to);
  };
  /** Deals with two items if they are equal. */
  const pass = (from: number, to: number): boolean => {
    const value = before[from];
    const place = layered || from !== to ? list.children?.get(String(from)) : undefined;
    if (!sameJson(place?.layered ? withoutEdits(place, value, toldValue) : value, after[to])) return false;
    if (place?.layered) leave(from, to);
    else if (value !== null && value !== undefined) {
      after[to] = value;
      change.unchanged++;
      if (from !== to) change.shifts.push([{key: String(from), value, place}, String(to)]);
    }
    return true;
  };

  if (before.length === after.length) {
    for (let index = 0; index < after.length; index++) if (!pass(index, index)) leave(index, index);
    return change;
  }
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shorter && pass(start, start)) start++;
  while (start + end < shorter && pass(before.length - 1 - end, after.length - 1 - end)) end++;
  for (let index = start; index < before.length - end; index++) addItem(change.removed, before, index);
  for (let index = start; index < after.length - end; index++) addItem(change.added, after, index);
  for (const items of [change.removed, change.added]) items.sort((a, b) => Number(a.key) - Number(b.key));
  return change;
}
