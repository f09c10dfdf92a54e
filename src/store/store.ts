import type {Catalog} from '../protocol/catalog.ts';
import type {Codec} from '../protocol/codec.ts';
import {codecFor} from '../protocol/codecs/index.ts';
import {operationOf, readEnvelope, statedCodec, surfaceOf, type Envelope} from '../protocol/envelope.ts';
import {Fault, overLimit, quote, toError, type A2uiError} from '../protocol/errors.ts';
import {Intake, member, type Json, type JsonObject} from '../protocol/json.ts';
import {defaultLimits, type Limits} from '../protocol/limits.ts';
import type {RendererMessage, Version} from '../protocol/messages.ts';
import type {Origin} from '../protocol/origin.ts';
import type {Conventions, Registry} from '../protocol/registry.ts';
import {readTheme, type Theme} from '../protocol/theme.ts';
import {Budget} from './budget.ts';
import {Calls} from './calls.ts';
import {applyDataMessage} from './data-messages.ts';
import {Delivery, type Progress} from './delivery.ts';
import type {Environment} from './evaluation.ts';
import type {Outcome} from './outcome.ts';
import {Rate} from './rate.ts';
import {audit} from './structure.ts';
import {Surface} from './surface.ts';

export interface StoreOptions {
  registry: Registry;
  /** `version` is the one in which to tell the agent; `forAgent` is false if it needs no telling. */
  onError(error: A2uiError, version: Version, forAgent: boolean): void;
  /** Delivers a function call or its answer. Throw or reject if that cannot be done. */
  send(message: RendererMessage): Promise<void> | void;
  /** For a store that only checks messages on their way to a renderer: calls are accepted, but not run. */
  relay?: boolean;
}

/** Told of each message that names a surface. `after` comes also if the message was refused. */
export interface Observer {
  before(surfaceId: string): void;
  after(surfaceId: string): void;
}

/** Every surface of a conversation. It takes messages of any version, and never throws for what they hold. */
export class Store {
  readonly limits: Limits = {...defaultLimits};
  readonly budget = new Budget(this.limits);
  /** In order of creation. One that has had only updates so far is here too, with no `creation`. */
  readonly surfaces = new Map<string, Surface>();
  /** Told the id of a surface that has come, gone or changed as a whole. */
  readonly listeners = new Set<(id: string) => void>();
  readonly calls: Calls = new Calls(this);
  /** Further ids that name the default catalog. */
  aliases: string[] = [];
  /** For functions that the agent calls. */
  environment: Environment = {locale: 'en-US', baseUrl: 'http://localhost/', origin: 'null', open() {}};
  observer: Observer | undefined;
  /** That of the latest message, for errors that belong to no surface. */
  #codec = codecFor('v0.9');
  #delivery: Delivery | undefined;
  /** Where each surface's latest message stood, for the errors at the end of its turn. */
  readonly #origins = new WeakMap<Surface, Origin>();
  readonly #options: StoreOptions;
  /** Surfaces whose next `createSurface` is part of a replay. */
  #replayed = new Set<string>();
  /** Recently deleted ids. A late update to one of them must not reach a new surface of that name. */
  readonly #deleted = new Set<string>();
  /** The latest surface that a limit kept out. Its updates need no second explanation. */
  #keptOut: string | undefined;
  /** The latest message that came in pieces. */
  #streamed?: Progress;
  /** Apart, so that errors which the agent must not hear of cannot bring about one that it does. */
  readonly #errorRates = {agent: new Rate(), page: new Rate()};

  constructor(options: StoreOptions) {
    this.#options = options;
  }

  get conventions(): Conventions {
    return this.#options.registry.conventions;
  }

  catalog(id: string): Catalog | undefined {
    const {registry} = this.#options;
    return registry.get(id) ?? (this.aliases.includes(id) ? registry.first : undefined);
  }

  /** What a format may read of a surface that has been created. */
  known(id: string): {catalogId?: string; component(id: string): JsonObject | undefined; data: Json} | undefined {
    const surface = this.surfaces.get(id);
    return (
      surface?.creation && {
        catalogId: surface.dialect.catalogId,
        component: (name) => surface.definitions.get(name)?.source,
        data: surface.data.get([]) ?? {},
      }
    );
  }

  report(error: A2uiError, forAgent = true): void {
    const delivery = this.#delivery;
    if (delivery?.origin && error.line === undefined) error = {...error, ...delivery.origin(error.path ?? '')};
    delivery?.outcome.errors.push(error);

    const excess = this.#errorRates[forAgent ? 'agent' : 'page'].count() - this.limits.errors;
    if (excess > 1) return;
    const {version} = this.surfaces.get(error.surfaceId!) ?? this.#codec;
    if (excess > 0) error = toError(overLimit('errors', this.limits, 'The number of errors in a second'));
    this.#options.onError(error, version, forAgent);
  }

  async send(message: RendererMessage): Promise<void> {
    return this.#options.send(message);
  }

  /**
   * Takes a message, a list of them or `{messages}`, and tells what became of each. `firstComponent` offsets the
   * indexes that errors point to, and `origin` gives errors their place in the text.
   */
  apply(input: unknown, firstComponent?: number, origin?: Origin): Outcome[] {
    const list = Array.isArray(input) ? input : member(input, 'messages');
    if (!Array.isArray(list)) return [this.#applyOne(input, firstComponent, origin)];
    return list.map((message) => this.#applyOne(message, firstComponent, origin));
  }

  #applyOne(message: unknown, piece: number | undefined, origin: Origin | undefined): Outcome {
    const operation = operationOf(message);
    const surfaceId = surfaceOf(message, operation);
    const firstComponent = piece ?? 0;
    this.#codec = statedCodec(message, operation) ?? this.#codec;
    const progress: Progress = piece && piece === this.#streamed?.next ? this.#streamed : {};
    if (piece !== undefined) {
      const components = member(member(message, operation ?? ''), 'components');
      progress.next = Array.isArray(components) ? piece + components.length : undefined;
      this.#streamed = progress;
    }

    // A listener for errors may push another message.
    const outer = this.#delivery;
    const delivery = new Delivery(surfaceId, firstComponent, origin, progress, this.#reportError);
    if (surfaceId !== undefined) this.observer?.before(surfaceId);
    this.#delivery = delivery;
    try {
      const known = surfaceId === undefined ? undefined : this.surfaces.get(surfaceId);
      const envelope = readEnvelope(message, operation, known, this.#reportFault, firstComponent > 0);
      if (!progress.refused && this.#dispatch(envelope, delivery)) delivery.outcome.envelope = envelope;
    } catch (thrown) {
      if (!progress.refused) this.#reportFault(thrown);
      progress.refused = true;
    } finally {
      this.#delivery = outer;
    }
    if (surfaceId !== undefined) this.observer?.after(surfaceId);
    return delivery.outcome;
  }

  readonly #reportError = (error: A2uiError): void => this.report(error);
  readonly #reportFault = (thrown: unknown): void => this.#delivery?.report(thrown);

  /** Ends the agent's turn, and reports what it left unfinished. */
  endTurn(): void {
    for (const surface of this.surfaces.values()) {
      surface.data.endTurn();
      this.#settle(surface);
    }
  }

  #settle(surface: Surface): void {
    if (!surface.streaming) return;
    surface.streaming = false;
    const origin = this.#origins.get(surface);
    this.#origins.delete(surface);
    if (surface.ready) audit(surface, origin);
    else if (!surface.creation && surface.codec.createsLast) {
      const message = 'The turn ended with no beginRendering for the surface.';
      surface.report({code: 'INTEGRITY_ERROR', message, ...origin?.('')});
    }
    this.#changed(surface.id);
  }

  /** The stream starts over, so it will create the live surfaces again. */
  resume(): void {
    this.#replayed = new Set(this.surfaces.keys());
    // Where the data comes before the creation, there is no later sign of a replay.
    for (const {codec, data} of this.surfaces.values()) if (codec.createsLast) data.startReplay();
  }

  /** Draws the surfaces that waited for a catalog, if it has been defined. */
  catalogsChanged(): void {
    for (const surface of this.surfaces.values()) {
      const {streaming} = surface;
      surface.release();
      // The turn that sent its components may be over.
      if (!streaming) this.#settle(surface);
      this.#changed(surface.id);
    }
  }

  delete(id: string): void {
    const surface = this.surfaces.get(id);
    if (!surface) return;
    this.surfaces.delete(id);
    this.#replayed.delete(id);
    this.budget.take('surfaces', -1);
    this.calls.cancel(surface);
    surface.dispose();
    this.#changed(id);
  }

  #changed(id: string): void {
    for (const listener of this.listeners) listener(id);
  }

  /** False if the message has to wait for its surface or its catalog. */
  #dispatch({effect, codec, body}: Envelope, delivery: Delivery): boolean {
    const intake = new Intake(this.limits);
    const id = body.surfaceId as string;
    switch (effect) {
      case 'call':
        if (!this.#options.relay) void this.calls.serve(intake.copy(body) as JsonObject, codec);
        return true;
      case 'answer':
        this.calls.answer(intake.copy(body) as JsonObject);
        return true;
      case 'delete':
        if (this.#deleted.size >= this.limits.surfaces) this.#deleted.clear();
        if (this.surfaces.has(id)) this.#deleted.add(id.slice(0, 200));
        this.delete(id);
        return true;
    }

    // All is copied first, so that a message over the size limit changes nothing.
    const settings = delivery.copy(body, intake);
    const surface = this.#surfaceFor(id, codec, effect === 'create');
    if (delivery.origin) this.#origins.set(surface, delivery.origin);
    if (effect === 'data') applyDataMessage(surface, settings, intake);
    else if (effect === 'create' && !delivery.outcome.firstComponent) this.#create(surface, settings, codec);
    else if (effect === 'create' && Object.keys(settings).length > 1) {
      // A later piece repeats the surface's id, and the last one adds the members that followed the components.
      this.#configure(surface, {...surface.creation, ...settings}, surface.theme);
    }
    delivery.fill(surface);
    return surface.ready || (codec.createsLast && !surface.creation);
  }

  #surfaceFor(id: string, codec: Codec, creates: boolean): Surface {
    const known = this.surfaces.get(id);
    const knownEdition = known?.codec.edition;
    if (known && knownEdition === codec.edition) return known;
    if (known?.creation) {
      throw new Fault(
        'INTEGRITY_ERROR',
        `The surface speaks A2UI ${knownEdition}, but this message is in ${codec.edition}.`,
      );
    }
    this.delete(id);
    // The agent must hear that it updated before creating. What it sent is kept for the surface all the same.
    if (!creates && !codec.createsLast) {
      const fault = new Fault('INTEGRITY_ERROR', `There is no surface ${quote(id)}: send createSurface first.`);
      if (this.#deleted.has(id)) throw fault;
      if (this.#keptOut !== id) this.#reportFault(fault);
    }
    try {
      this.budget.take('surfaces', 1);
    } catch (fault) {
      this.#keptOut = id;
      throw fault;
    }
    this.#keptOut = undefined;
    const surface = new Surface(this, id, codec);
    this.surfaces.set(id, surface);
    this.#deleted.delete(id);
    return surface;
  }

  #create(surface: Surface, settings: JsonObject, codec: Codec): void {
    const replayed = this.#replayed.delete(surface.id);
    if (surface.creation && !codec.createsLast && !replayed) {
      throw new Fault(
        'INTEGRITY_ERROR',
        `The surface ${quote(surface.id)} exists already: update it, or delete it first.`,
      );
    }
    if (replayed && !codec.createsLast) surface.data.startReplay();
    // The order of surfaces is that of their creation, whatever came before it.
    if (!surface.creation && this.surfaces.delete(surface.id)) this.surfaces.set(surface.id, surface);
    this.#configure(surface, settings, readTheme(settings, codec.themeKey, this.#reportFault));
    const missing = surface.missingCatalog;
    if (missing !== undefined) {
      const message = `The catalog ${quote(missing)} is unknown. Define it, or add its id to the catalog-id attribute.`;
      this.#reportFault(new Fault('CATALOG_NOT_FOUND', message, '/catalogId'));
    }
    this.#changed(surface.id);
  }

  #configure(surface: Surface, settings: JsonObject, theme: Theme | undefined): void {
    const {registry} = this.#options;
    const catalogId =
      (settings.catalogId as string | undefined) ?? registry.idOf(registry.first, surface.codec.edition);
    surface.create(settings, theme, catalogId);
  }
}
