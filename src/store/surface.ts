import type {Codec} from '../protocol/codec.ts';
import {inComponent, readDefinition, type Definition} from '../protocol/definition.ts';
import {createDialect, type Catalogs, type Dialect} from '../protocol/dialect.ts';
import {Fault, toError, type A2uiError} from '../protocol/errors.ts';
import type {Binding, Call} from '../protocol/expression.ts';
import {member, sameJson, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Version} from '../protocol/messages.ts';
import type {Origin} from '../protocol/origin.ts';
import type {Theme} from '../protocol/theme.ts';
import {Answers} from './answers.ts';
import type {Budget} from './budget.ts';
import {findSecretPaths, secretBinding} from './secret-paths.ts';
import {SurfaceData} from './surface-data.ts';
import {Place} from './place.ts';
import {notify, type Topic} from './topic.ts';

/** What a surface needs of the store. */
export interface SurfaceOwner extends Catalogs {
  readonly budget: Budget;
  readonly calls: {callAgent(surface: Surface, call: Call, args: JsonObject): Promise<Json>};
  report(error: A2uiError): void;
}

/** One surface's components and data. */
export class Surface {
  readonly id: string;
  readonly codec: Codec;
  readonly version: Version;
  readonly limits: Limits;
  readonly dialect: Dialect;
  readonly budget: Budget;
  readonly data: SurfaceData;
  readonly answers = new Answers();
  readonly definitions = new Map<string, Definition>();
  /** Ids that were sent, but never validly. */
  readonly refused = new Set<string>();
  /** The body of the message that created the surface, less any components and data. Absent until that comes. */
  creation: JsonObject | undefined;
  theme: Theme | undefined;
  rootId = 'root';
  /** Stands in for a root that had not come by the end of the turn. */
  fallbackRootId: string | undefined;
  /** Whether components have come since the last end of a turn. */
  streaming = true;
  /** Components that cannot be validated until the catalog is known, with their index in their message. */
  readonly held: [source: Json, index: number, origin?: Origin][] = [];
  readonly #store: SurfaceOwner;
  /** Has a child for each component id that something watches. */
  readonly #watchers = new Place();
  /** What has been reported of each definition, so that a thousand instances of it make one error. */
  readonly #reported = new WeakMap<Definition, Set<string>>();
  /** What each obscured field is bound to. */
  readonly #obscured = new Map<string, Binding>();
  #revision = 0;
  #bytes = 0;
  #count = 0;

  constructor(store: SurfaceOwner, id: string, codec: Codec) {
    this.#store = store;
    this.id = id;
    this.codec = codec;
    this.version = codec.version;
    this.limits = store.budget.limits;
    this.budget = store.budget;
    this.dialect = createDialect(codec, store);
    this.data = new SurfaceData(store.budget, codec.mapsAreLists);
  }

  /** Rises when the agent changes a component or a value, and not when it repeats one. */
  get revision(): number {
    return this.#revision + this.data.revision;
  }

  /** The id of the surface's catalog while no such catalog is defined. */
  get missingCatalog(): string | undefined {
    const {catalogId, catalog} = this.dialect;
    return catalogId === undefined || catalog(catalogId) ? undefined : catalogId;
  }

  get drawnRootId(): string {
    return this.definitions.has(this.rootId) ? this.rootId : (this.fallbackRootId ?? this.rootId);
  }

  get ready(): boolean {
    return !!this.creation && this.missingCatalog === undefined;
  }

  /** Changes when the component with this id comes, changes or is refused; with no id, when any does. */
  topic(id?: string): Topic {
    return id === undefined ? this.#watchers : this.#watchers.child(id);
  }

  report(error: A2uiError): void {
    this.#store.report({...error, surfaceId: this.id});
  }

  /** Reports a fault that shows only when a component is used, once for each definition unless `again`. */
  reportIn(definition: Definition, thrown: unknown, again = false): void {
    const {code, message, path, limit, harmless} = toError(thrown, 'EXPRESSION_ERROR');
    const reported = this.#reported.get(definition) ?? new Set();
    if (!again && (reported.has(message) || reported.size > this.limits.errors)) return;
    this.#reported.set(definition, reported.add(message));
    const error = toError(
      inComponent(new Fault(code, message, undefined, limit), definition.source, definition.index, path),
    );
    this.report({...error, ...(harmless && {harmless}), ...definition.origin?.(error.path ?? '')});
  }

  /** Takes the settings of `createSurface` or `beginRendering`. */
  create(settings: JsonObject, theme: Theme | undefined, catalogId: string): void {
    this.#take(0, sizeOf(settings) - (this.creation ? sizeOf(this.creation) : 0));
    this.creation = settings;
    this.theme = theme;
    this.rootId = this.codec.rootId(settings);
    this.dialect.catalogId = catalogId;
    this.release();
  }

  /** Adds or replaces a component. `source` is a private copy of what the agent sent. */
  define(source: Json, index: number, size = sizeOf(source), origin?: Origin): void {
    if (!this.ready) {
      this.#take(1, size);
      this.held.push([source, index, origin]);
      return;
    }
    const id = member(source, 'id');
    const earlier = this.definitions.get(id as string);
    if (earlier && sameJson(earlier.source, source)) {
      // Later errors point at its latest place.
      if (origin) Object.assign(earlier, {origin, index});
      return;
    }
    const definition = readDefinition(source, index, this.dialect, (fault) =>
      this.report({...toError(fault), ...origin?.(fault.path ?? '')}),
    );
    if (!definition) return this.refuse(id);
    if (origin) definition.origin = origin;
    this.#take(earlier || this.refused.has(definition.id) ? 0 : 1, size - (earlier ? sizeOf(earlier.source) : 0));
    this.refused.delete(definition.id);
    this.#setDefinition(definition.id, definition);
  }

  /** Marks the place of a component that was refused. An earlier valid definition stays. */
  refuse(id: Json | undefined): void {
    if (typeof id !== 'string' || this.definitions.has(id) || this.refused.has(id)) return;
    if (this.budget.room('components') < 1 || this.budget.room('dataBytes') < id.length) return;
    this.#take(1, id.length);
    this.refused.add(id);
    this.#changed(id);
  }

  /** Refuses a component even though a definition of it was valid: a format drew that before it had read all. */
  withdraw(id: string): void {
    const definition = this.definitions.get(id);
    if (definition) this.#take(-1, -sizeOf(definition.source));
    if (definition) this.#setDefinition(id, undefined);
    this.refuse(id);
  }

  /** Validates the components that waited for the catalog, if it is known by now. */
  release(): void {
    if (!this.ready) return;
    for (const [source, index, origin] of this.held.splice(0)) {
      const size = sizeOf(source);
      this.#take(-1, -size);
      this.define(source, index, size, origin);
    }
  }

  /** Gives the way to put the agent's components and data back as they are now. The visitor keeps what they typed. */
  checkpoint(): () => void {
    const definitions = new Map(this.definitions);
    const restoreData = this.data.checkpoint();
    return () => {
      for (const id of new Set([...this.definitions.keys(), ...definitions.keys()])) {
        const [present, earlier] = [this.definitions.get(id), definitions.get(id)];
        if (present === earlier) continue;
        if (earlier) this.define(earlier.source, earlier.index);
        else if (present) {
          this.#take(-1, -sizeOf(present.source));
          this.#setDefinition(id, undefined);
        }
      }
      restoreData();
    };
  }

  callAgent(call: Call, args: JsonObject): Promise<Json> {
    return this.#store.calls.callAgent(this, call, args);
  }

  /** Gives back all that the surface holds of the budget. */
  dispose(): void {
    this.#take(-this.#count, -this.#bytes - this.data.size);
  }

  #setDefinition(id: string, definition: Definition | undefined): void {
    const {secrets} = this.data;
    const before = this.#obscured.get(id);
    const binding = secretBinding(definition);
    if (before && !(binding?.from === before.from && sameJson(binding.path, before.path))) {
      // What the agent gave the field is emptied too, though nothing may have read it yet.
      if (this.budget.mayRedo()) secrets.update();
      secrets.forget(id);
      this.#obscured.delete(id);
    }
    if (definition) this.definitions.set(id, definition);
    else this.definitions.delete(id);
    if (binding) {
      this.#obscured.set(id, binding);
      secrets.find ??= () => findSecretPaths(this, this.#obscured);
    }
    secrets.invalidate();
    this.#changed(id);
  }

  #changed(id: string): void {
    this.#revision++;
    this.streaming = true;
    const own = this.#watchers.children?.get(id);
    if (own) notify(own);
    notify(this.#watchers);
  }

  #take(count: number, bytes: number): void {
    this.budget.take('components', count);
    this.#count += count;
    try {
      this.budget.take('dataBytes', bytes, 'The size of the data and components');
      this.#bytes += bytes;
    } catch (fault) {
      this.#take(-count, 0);
      throw fault;
    }
  }
}
