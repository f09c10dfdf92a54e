import type {Codec} from '../protocol/codec.ts';
import {inComponent, readDefinition, type Definition} from '../protocol/definition.ts';
import {createDialect, type Dialect} from '../protocol/dialect.ts';
import {Fault, toError, type A2uiError} from '../protocol/errors.ts';
import type {Call} from '../protocol/expression.ts';
import {member, sameJson, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import type {Version} from '../protocol/messages.ts';
import type {Theme} from '../protocol/theme.ts';
import {Answers} from './answers.ts';
import {DataModel} from './data-model.ts';
import {Edits} from './edits.ts';
import {PathTree} from './path-tree.ts';
import type {Store} from './store.ts';
import {notify, type Topic, type Watcher} from './topic.ts';

/** One surface's components and data. */
export class Surface {
  readonly id: string;
  readonly codec: Codec;
  readonly version: Version;
  readonly limits: Limits;
  readonly dialect: Dialect;
  readonly model: DataModel;
  readonly edits: Edits;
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
  readonly held: [source: Json, index: number][] = [];
  readonly #store: Store;
  readonly #watchers = new PathTree<Watcher | Set<Watcher>>();
  /** What has been reported of each definition, so that a thousand instances of it make one error. */
  readonly #reported = new WeakMap<Definition, Set<string>>();
  #bytes = 0;
  #count = 0;

  constructor(store: Store, id: string, codec: Codec) {
    this.#store = store;
    this.id = id;
    this.codec = codec;
    this.version = codec.version;
    this.limits = store.limits;
    this.dialect = createDialect(codec, store);
    this.model = new DataModel(store.quota, codec.mapsAreLists);
    this.edits = new Edits(this.model);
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
    const {code, message, path, limit} = toError(thrown, 'EXPRESSION_ERROR');
    const reported = this.#reported.get(definition) ?? new Set();
    if (!again && (reported.has(message) || reported.size > this.limits.errors)) return;
    this.#reported.set(definition, reported.add(message));
    const error = toError(
      inComponent(new Fault(code, message, undefined, limit), definition.source, definition.index, path),
    );
    this.report({...error, ...definition.origin?.(error.path ?? '')});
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
  define(source: Json, index: number, size = sizeOf(source)): void {
    if (!this.ready) {
      this.#take(1, size);
      this.held.push([source, index]);
      return;
    }
    const id = member(source, 'id');
    const earlier = this.definitions.get(id as string);
    if (earlier && sameJson(earlier.source, source)) return;
    const definition = readDefinition(source, index, this.dialect, this.#onFault);
    if (!definition) return this.refuse(id);
    this.#take(earlier || this.refused.has(definition.id) ? 0 : 1, size - (earlier ? sizeOf(earlier.source) : 0));
    this.refused.delete(definition.id);
    this.definitions.set(definition.id, definition);
    const {value} = definition.properties;
    // Paths inside template items are concealed by the view, which knows the items.
    if (definition.traits.obscured && value?.kind === 'binding') this.edits.conceal(value.path);
    this.#changed(definition.id);
  }

  /** Marks the place of a component that was refused. An earlier valid definition stays. */
  refuse(id: Json | undefined): void {
    if (typeof id !== 'string' || this.definitions.has(id) || this.refused.has(id)) return;
    const {quota} = this.#store;
    if (quota.room('components') < 1 || quota.room('dataBytes') < id.length) return;
    this.#take(1, id.length);
    this.refused.add(id);
    this.#changed(id);
  }

  /** Refuses a component even though a definition of it was valid: a format drew that before it had read all. */
  withdraw(id: string): void {
    const definition = this.definitions.get(id);
    if (definition) this.#take(-1, -sizeOf(definition.source));
    this.definitions.delete(id);
    this.refuse(id);
  }

  /** Validates the components that waited for the catalog, if it is known by now. */
  release(): void {
    if (!this.ready) return;
    for (const [source, index] of this.held.splice(0)) {
      this.#take(-1, -sizeOf(source));
      this.define(source, index);
    }
  }

  callAgent(call: Call, args: JsonObject): Promise<Json> {
    return this.#store.calls.callAgent(this, call, args);
  }

  /** Gives back all that the surface holds of the quota. */
  dispose(): void {
    this.#take(-this.#count, -this.#bytes - this.model.size);
  }

  readonly #onFault = (fault: Fault): void => this.report(toError(fault));

  #changed(id: string): void {
    this.streaming = true;
    const own = this.#watchers.children?.get(id);
    if (own) notify(own);
    notify(this.#watchers);
  }

  #take(count: number, bytes: number): void {
    const {quota} = this.#store;
    quota.take('components', count, 'The number of components');
    this.#count += count;
    try {
      quota.take('dataBytes', bytes, 'The size of the data and components');
      this.#bytes += bytes;
    } catch (fault) {
      this.#take(-count, 0);
      throw fault;
    }
  }
}
