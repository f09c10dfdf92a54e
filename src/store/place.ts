import type {Json} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {KnownRecord} from './records.ts';
import type {Scope} from './scope.ts';
import {notify, type Topic, type Watcher} from './topic.ts';

/** The visitor's layer at one place. The visitor's value stands in the data, and the agent's is kept here. */
export interface Edit {
  /** The agent's value. */
  base: Json | undefined;
  /** The visitor's value as it was last handed over, until the agent next writes here. */
  told: Json | undefined;
  /** Older values of those two, which are no news either. */
  earlier: (Json | undefined)[];
  /** How many actions and messages have handed the present value over. */
  handOvers: number;
  /** The visitor added items to this list or removed some. */
  changesItems: boolean;
  /** Set while the agent's value shows: the visitor's, and the replay in which a new value overrode it, if one did. */
  hidden: {value: Json; replay: object | undefined} | undefined;
}

/** What an obscured field holds. The data has an empty string in its stead. */
export interface Secret {
  value: Json | undefined;
  fieldId: string;
}

/** A record that has left the data and may be written again, with what belongs to it. */
export interface Absentee extends KnownRecord {
  place: Place;
  /** How many items its list had. */
  listLength: number;
  bytes: number;
}

/** What few places have. */
export class Details {
  edit: Edit | undefined;
  secret: Secret | undefined;
  /** The share of the budget that those two hold. */
  bytes = 0;
  /** How many edits that show, and how many secrets, are at this place or below it. */
  edits = 0;
  secrets = 0;
  /** The visitor has edited or used something here or below, so it must never pass to another record. */
  touched = false;
  /** The container here exists only because an edit needed a parent. */
  scaffold = false;
  /** The record has left its list in a way that suggests that it is only on the move. */
  expected = false;
  /** A template repeats over it. */
  repeated = false;
  /** For a list: pointers, from an item, to the values that inputs edit. */
  inputs: Set<string> | undefined;
  /** The records that have left this list or this place, by what they are known by. */
  absentees: Map<string, Set<Absentee>> | undefined;
  /** For a list that is written item by item: where each that came or went was seen. It may be a row on the move. */
  sightings: Map<string, {key: string; number: number}> | undefined;
  sightingCount = 0;
  /** For a row: that count when it was first touched. An item that came before then is not this row on the move. */
  sightingsBefore = 0;
  /** The `id` of the object that was last here, while none is. */
  recordId: string | undefined;
}

/**
 * A place in a surface's data that something watches, renders or has edited. The place of a list item belongs to
 * its record: when that moves, the place takes another key, and its watchers, edits and rows go with it.
 */
export class Place implements Scope, Topic {
  watchers: Watcher | Set<Watcher> | undefined;
  parent: Place | undefined;
  key: string;
  children: Map<string, Place> | undefined;
  details: Details | undefined;
  /** Something depends on where it stands, so a move wakes its watchers. */
  byPosition = false;
  /** How many instances and actions have it as their scope. */
  #users = 0;

  constructor(parent?: Place, key = '') {
    this.parent = parent;
    this.key = key;
  }

  get path(): Path {
    if (!this.parent) return [];
    const path = this.parent.path as string[];
    path.push(this.key);
    return path;
  }

  get index(): number | undefined {
    return this.parent && Number(this.key);
  }

  get gone(): boolean {
    return this.parent !== undefined && (!this.#attached || this.parent.gone);
  }

  /** Whether what shows here may differ from what the agent writes. */
  get layered(): boolean {
    return this.details !== undefined && (this.details.touched || this.details.secrets > 0);
  }

  get #attached(): boolean {
    return this.parent?.children?.get(this.key) === this;
  }

  makeDetails(): Details {
    return (this.details ??= new Details());
  }

  find(path: Path, depth = 0): Place | undefined {
    return depth === path.length ? this : this.children?.get(path[depth])?.find(path, depth + 1);
  }

  child(key: string): Place {
    let child = this.children?.get(key);
    if (!child) {
      child = new Place(this, key);
      (this.children ??= new Map()).set(key, child);
    }
    return child;
  }

  make(path: Path, depth = 0): Place {
    return depth === path.length ? this : this.child(path[depth]).make(path, depth + 1);
  }

  /** The place to watch for a path from here. The path names positions, whichever records stand there. */
  follow(path: Path, depth = 0): Place {
    if (depth === path.length) return this;
    const child = this.child(path[depth]);
    child.byPosition = true;
    return child.follow(path, depth + 1);
  }

  /** What to watch for a move of this row, or for its return. */
  watchPosition(): Topic {
    this.byPosition = true;
    return this;
  }

  /** Whether there is an edit or a secret at a path from here, above it or below it. */
  overlaps(kind: 'edits' | 'secrets', path: Path, depth = 0): boolean {
    const {details} = this;
    if (!details?.[kind]) return false;
    if (depth === path.length || (kind === 'edits' ? details.edit && !details.edit.hidden : details.secret))
      return true;
    return this.children?.get(path[depth])?.overlaps(kind, path, depth + 1) ?? false;
  }

  /** Changes the counts here and above. */
  tally(edits: number, secrets: number): void {
    if (!edits && !secrets) return;
    const details = this.makeDetails();
    details.edits += edits;
    details.secrets += secrets;
    if (this.#attached) this.parent?.tally(edits, secrets);
  }

  touch(): void {
    if (this.details?.touched) return;
    const details = this.makeDetails();
    details.touched = true;
    details.sightingsBefore = this.parent?.details?.sightingCount ?? 0;
    this.parent?.touch();
  }

  detach(): void {
    const {parent, details} = this;
    if (!parent || !this.#attached) return;
    parent.children?.delete(this.key);
    if (details) parent.tally(-details.edits, -details.secrets);
    if (this.byPosition) this.notifyAll();
  }

  attach(parent: Place, key: string): void {
    const {details} = this;
    this.parent = parent;
    this.key = key;
    (parent.children ??= new Map()).set(key, this);
    if (details) parent.tally(details.edits, details.secrets);
    if (details?.touched) parent.touch();
    if (this.byPosition) this.notifyAll();
  }

  /** Visits this place and all below it. */
  walk(visit: (place: Place) => void): void {
    this.children?.forEach((child) => child.walk(visit));
    visit(this);
  }

  notifyAll(): void {
    this.walk((place) => notify(place));
  }

  retain(): void {
    this.#users++;
  }

  release(): void {
    this.#users--;
    this.prune();
  }

  clear(): void {
    this.watchers = undefined;
    this.prune();
  }

  /** Leaves the tree if nothing needs it, and so does each place above that then leads to nothing. */
  prune(): void {
    const {parent, details} = this;
    if (this.watchers || this.#users || this.children?.size || !parent || !this.#attached) return;
    if (details && (details.edit || details.secret || details.absentees)) return;
    parent.children?.delete(this.key);
    parent.prune();
  }
}
