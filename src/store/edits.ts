import {member, sameJson, type Json} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import {valueAt, type DataModel} from './data-model.ts';
import {PathTree} from './path-tree.ts';

export interface Edit {
  path: Path;
  /** The agent's value, which the visitor's replaced. */
  base: Json | undefined;
  /** The deepest container on the path that the agent had sent. If the agent removes that, the edit goes too. */
  anchor: number;
  /** Whether an action has told the agent of it. */
  sent: boolean;
}

/** An input that was drawn before its data came showed the same as for an empty value, so that is nothing new. */
const repeats = (value: Json | undefined, base: Json | undefined): boolean =>
  (base === undefined ? [base, '', false, null, []] : [base]).some((same) => sameJson(same, value));

/** Knows which of a model's values are the visitor's, so that they are neither lost nor leaked. */
export class Edits {
  readonly #edits = new PathTree<Edit>();
  readonly #secrets = new PathTree<Path>();
  /** Containers that exist only because an edit needed a parent. */
  readonly #scaffolding = new WeakSet<object>();
  readonly #model: DataModel;

  constructor(model: DataModel) {
    this.#model = model;
  }

  /** The edits that overlap a path. */
  around(path: Path): Edit[] {
    return this.#edits.around(path);
  }

  get secrets(): Path[] {
    return this.#secrets.all();
  }

  /** Notes, for the life of the surface, that an obscured field is bound here. */
  conceal(path: Path): void {
    if (path.length) this.#secrets.make(path).value = path;
  }

  provenance(paths: Path[]): 'agent' | 'typed' | 'secret' {
    const overlaps = (tree: PathTree<unknown>): boolean => paths.some((path) => tree.overlaps(path));
    return overlaps(this.#secrets) ? 'secret' : overlaps(this.#edits) ? 'typed' : 'agent';
  }

  visitorWrites(path: Path, value: Json): void {
    const parents = (): (Json | undefined)[] => path.map((_, depth) => this.#model.get(path.slice(0, depth)));
    const before = parents();
    const base = this.#model.get(path);
    this.#model.set(path, value);
    parents().forEach((parent, depth) => before[depth] == null && this.#scaffolding.add(parent as object));
    const anchor = before.findLastIndex((parent) => parent != null && !this.#scaffolding.has(parent as object));
    (this.#edits.make(path).value ??= {path, base, anchor, sent: false}).sent = false;
  }

  /** An unsent edit outlives a write that only repeats what the agent had there before. A new value wins. */
  agentWrites(path: Path, value: Json | undefined): void {
    const model = this.#model;
    const edits = this.#edits.find(path)?.all();
    if (!edits?.length) return model.set(path, value);
    const covered = edits.map((edit) => ({
      edit,
      typed: model.get(edit.path),
      place: this.#follow(edit.path, path, value),
    }));
    model.set(path, value);
    for (const edit of edits) this.#edits.find(edit.path)!.clear();
    const kept = covered.filter(
      ({edit, typed, place}) =>
        place &&
        !edit.sent &&
        typed !== undefined &&
        repeats(model.get(place), edit.base) &&
        model.get(place.slice(0, edit.anchor)) != null,
    );
    for (const {edit, typed, place} of kept) {
      try {
        this.visitorWrites(place!, typed!);
        if (this.#secrets.find(edit.path)?.value) this.conceal(place!);
      } catch {
        // The agent has put a plain value where the edit's parent was, and a new value wins.
      }
    }
  }

  /** Where an edit belongs after a write: list items that have an `id` take their edits with them when they move. */
  #follow(edited: Path, written: Path, value: Json | undefined): Path | undefined {
    const place = [...edited];
    for (let depth = written.length; depth < edited.length - 1; depth++) {
      const id = this.#model.get([...edited.slice(0, depth + 1), 'id']);
      const list = valueAt(value, place.slice(written.length, depth));
      if (!Array.isArray(list) || id === undefined || edited[depth + 1] === 'id') continue;
      if (sameJson(valueAt(list, [place[depth], 'id']), id)) continue;
      const index = list.findIndex((item) => sameJson(member(item, 'id'), id));
      if (index < 0) return undefined;
      place[depth] = String(index);
    }
    return place;
  }

  /** Marks the edits under these paths as sent. Returns the way to undo that, should the action not arrive. */
  markSent(paths: Path[]): () => void {
    const edits = paths.flatMap((path) => this.around(path)).filter((edit) => !edit.sent);
    const mark = (sent: boolean): void => edits.forEach((edit) => (edit.sent = sent));
    mark(true);
    return () => mark(false);
  }
}
