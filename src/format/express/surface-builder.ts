import {isIndex, member, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Place} from '../../protocol/origin.ts';
import {parsePointer, toPointer} from '../../protocol/pointer.ts';
import type {FormatContext, FormatOutput, KnownSurface} from '../format.ts';
import {Outbox} from './outbox.ts';
import type {SyntaxNode} from './syntax.ts';
import type {Compilation, Component, SymbolTable, Variable, Written} from './compilation.ts';
import type {Vocabulary} from './vocabulary.ts';

const anonymous = (count: number): string => `_inline_${count}`;

/** What one turn has said about a surface, over all of its blocks. */
export class SurfaceBuilder implements SymbolTable {
  readonly id: string;
  readonly limits: Limits;
  readonly variables = new Map<string, Variable>();
  /** Names whose statements were dropped. They have had their error, so their users need none. */
  readonly dropped = new Set<string>();
  /** The children that each name's statement refers to. */
  readonly references = new Map<string, Compilation['references']>();
  /** Bound paths, and whether each is only ever shown as text. */
  readonly shownAsText = new Map<string, boolean>();
  vocabulary: Vocabulary;
  /** The start of the first statement about it in the latest block. */
  place: SyntaxNode;
  /** Whether the renderer has it, so that changes go out at once. Until then they are held. */
  live: boolean;
  /** The body of its `createSurface`. Undefined while that waits for a variable. */
  creation?: JsonObject;
  readonly #known: () => KnownSurface | undefined;
  readonly #outbox: Outbox;
  /** Null for an id that was only drafted, which the renderer may not have forgotten yet. */
  readonly #components = new Map<string, Written | null>();
  #wanted = false;
  readonly #anonymous = new Map<string, string[]>();
  #anonymousCount = 0;
  /** What is drawn of the unfinished statement. */
  readonly #drafts = new Map<string, Component>();
  #dataDraft?: {path: string; before?: Json};

  /** A `fresh` surface was deleted in this turn, whatever the renderer still says. */
  constructor(
    id: string,
    place: SyntaxNode,
    vocabulary: Vocabulary,
    context: FormatContext,
    output: FormatOutput,
    fresh: boolean,
  ) {
    this.id = id;
    this.place = place;
    this.limits = context.limits;
    this.vocabulary = vocabulary;
    this.#known = () => (this.live ? context.surface?.(id) : undefined);
    this.live = !fresh && context.surface?.(id) !== undefined;
    this.#outbox = new Outbox(id, vocabulary.spelling, context.limits, output);
  }

  get holdsChanges(): boolean {
    return !this.#outbox.empty;
  }

  get hasComponents(): boolean {
    return this.#components.size > 0;
  }

  /** The last finished definition of a component, from this turn or an earlier one. */
  component(id: string): JsonObject | undefined {
    const own = this.#components.get(id);
    return own === undefined ? this.#known()?.component(id) : own?.component;
  }

  put(written: Written): void {
    const {id} = written.component;
    this.#components.set(id, written);
    this.#outbox.put(id, written);
    if (id === 'root') this.create();
  }

  /** Marks the place of a dropped component, unless an earlier definition holds it. */
  refuse(id: string): void {
    if (!this.component(id)) this.#outbox.put(id, undefined);
    if (id === 'root') this.create();
  }

  write(path: string, value: Json, place: Place, depth: number): void {
    this.#outbox.write(path, value, place, depth);
  }

  create(): void {
    this.#wanted = true;
  }

  flush(): void {
    if (this.live) {
      if (this.holdsChanges) this.#outbox.send(this.place);
    } else if (this.#wanted && this.creation) {
      this.#outbox.send(this.place, this.creation);
      this.live = true;
    }
  }

  /** Ids for the components in a statement's maps and templates. They stay the same when it is written again. */
  anonymousIds(name: string, draft: boolean): () => string {
    let used = 0;
    let count = 0;
    return () => {
      const ids = this.#anonymous.get(name) ?? this.#anonymousBelow(this.variables.get(name)?.id ?? name, new Set());
      this.#anonymous.set(name, ids);
      if (used < ids.length) return ids[used++];
      while (this.component(anonymous(this.#anonymousCount + 1))) this.#anonymousCount++;
      count = Math.max(count, this.#anonymousCount) + 1;
      while (this.component(anonymous(count))) count++;
      // A draft takes no id for good.
      if (!draft) {
        this.#anonymousCount = count;
        used = ids.push(anonymous(count));
      }
      return anonymous(count);
    };
  }

  /** The anonymous ids that an earlier turn gave to what it wrote inside a component. */
  #anonymousBelow(id: string, seen: Set<string>): string[] {
    const inside = (value: Json): string[] => {
      if (typeof value === 'object') return value ? Object.values(value).flatMap(inside) : [];
      if (typeof value !== 'string' || seen.has(value) || this.variables.has(value)) return [];
      const isAnonymous = /^_inline_\d+$/.test(value);
      if (!(isAnonymous || value.startsWith(`${id}_`)) || !this.component(value)) return [];
      return [...(isAnonymous ? [value] : []), ...this.#anonymousBelow(value, seen)];
    };
    seen.add(id);
    return inside(this.component(id) ?? null);
  }

  /** Draws the components of an unfinished statement. */
  draft(components: Written[], flat: boolean): void {
    if (!this.live && !(this.creation && (this.#wanted || components[0].component.id === 'root'))) return;
    // Half of a container would take down what the whole one shows, and with it the visitor's focus.
    if (!flat && components.some(({component}) => this.component(component.id))) return;
    for (const written of components) {
      const {id} = written.component;
      if (sameJson(this.#drafts.get(id), written.component)) continue;
      if (!this.#components.has(id)) {
        const earlier = this.component(id) as Component | undefined;
        this.#components.set(id, earlier ? {component: earlier} : null);
      }
      this.#drafts.set(id, written.component);
      this.#outbox.put(id, written);
    }
    this.create();
  }

  /** Shows the string of an unfinished assignment, where one write can undo that. */
  draftData(path: string, text: string, place: Place): void {
    if (!this.#dataDraft) {
      this.flush();
      const keys = parsePointer(path);
      let before = this.#known()?.data;
      let depth = 0;
      for (; before !== undefined && depth < keys.length; depth++) {
        const inner = member(before, keys[depth]);
        const creatable = before !== null && typeof before === 'object' && !Array.isArray(before);
        if (inner === undefined && (!creatable || keys.slice(depth + 1).some(isIndex))) return;
        before = inner;
      }
      if (!depth || typeof before === 'object') return;
      this.#dataDraft = {path: toPointer(keys.slice(0, depth)), before};
    }
    this.#outbox.write(path, text, place);
  }

  /** Takes back all that was drawn early, so that the outcome does not depend on where the text was cut. */
  withdrawDraft(): void {
    if (this.#dataDraft) this.#outbox.write(this.#dataDraft.path, this.#dataDraft.before, this.place);
    this.#dataDraft = undefined;
    if (!this.#drafts.size) return;
    for (const id of this.#drafts.keys()) this.#outbox.put(id, this.#components.get(id) ?? undefined);
    this.#drafts.clear();
  }
}
