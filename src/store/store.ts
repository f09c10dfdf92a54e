import type {Catalog} from '../protocol/catalog.ts';
import {inComponent} from '../protocol/definition.ts';
import {operationOf, readEnvelope, statedVersion, type Envelope} from '../protocol/envelope.ts';
import {Fault, overLimit, quote, toError, type A2uiError} from '../protocol/errors.ts';
import {Intake, member, type Json, type JsonObject} from '../protocol/json.ts';
import {defaultLimits, type Limits} from '../protocol/limits.ts';
import {editionOf, type RendererMessage, type Version} from '../protocol/messages.ts';
import type {Registry} from '../protocol/registry.ts';
import {readTheme} from '../protocol/theme.ts';
import {invalid} from '../protocol/validation.ts';
import {Calls} from './calls.ts';
import {applyDataMessage} from './data-messages.ts';
import type {Environment} from './evaluation.ts';
import {Quota} from './quota.ts';
import {audit} from './structure.ts';
import {Surface} from './surface.ts';

export interface StoreOptions {
  registry: Registry;
  /** `version` is the one in which to tell the agent; `forAgent` is false if it needs no telling. */
  onError(error: A2uiError, version: Version, forAgent: boolean): void;
  /** Delivers a function call or its answer. Throw or reject if that cannot be done. */
  send(message: RendererMessage): Promise<void> | void;
}

type Report = (thrown: unknown) => void;

/** What the pieces of one message share, so that it is judged as if it had come whole. */
interface Progress {
  /** The index of the component after the last piece. */
  next?: number;
  ids: Set<Json | undefined>;
  refused?: boolean;
}

/** Every surface of a conversation. It takes messages of any version, and never throws for what they hold. */
export class Store {
  readonly limits: Limits = {...defaultLimits};
  readonly quota = new Quota(this.limits);
  /** In order of creation. One that has had only updates so far is here too, with no `creation`. */
  readonly surfaces = new Map<string, Surface>();
  /** Told the id of a surface that has come, gone or changed as a whole. */
  readonly listeners = new Set<(id: string) => void>();
  readonly calls = new Calls(this);
  /** Further ids that name the default catalog. */
  aliases: string[] = [];
  /** For functions that the agent calls. */
  environment: Environment = {locale: 'en-US', baseUrl: 'http://localhost/', origin: 'null', open() {}};
  /** The version of the latest message, for errors that belong to no surface. */
  version: Version = 'v0.9';
  readonly #options: StoreOptions;
  /** Surfaces whose next `createSurface` is part of a replay. */
  #replayed = new Set<string>();
  /** Recently deleted ids. A late update to one of them must not reach a new surface of that name. */
  readonly #deleted = new Set<string>();
  /** The latest message that came in pieces. */
  #streamed?: Progress;
  #errors = 0;
  #errorsSince = 0;

  constructor(options: StoreOptions) {
    this.#options = options;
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
        data: surface.model.get([])!,
      }
    );
  }

  report(error: A2uiError, forAgent = true): void {
    const now = Date.now();
    if (now - this.#errorsSince >= 1000) [this.#errors, this.#errorsSince] = [0, now];
    const excess = ++this.#errors - this.limits.errors;
    if (excess > 1) return;
    const {version} = this.surfaces.get(error.surfaceId!) ?? this;
    if (excess > 0) error = toError(overLimit('errors', this.limits, 'The number of errors in a second'), '');
    this.#options.onError(error, version, forAgent);
  }

  async send(message: RendererMessage): Promise<void> {
    return this.#options.send(message);
  }

  /** Takes a message, a list of them or `{messages}`. `firstComponent` offsets the indexes that errors point to. */
  apply(input: unknown, firstComponent?: number): void {
    const list = Array.isArray(input) ? input : member(input, 'messages');
    for (const message of Array.isArray(list) ? list : [input]) {
      const operation = operationOf(message) ?? '';
      const named = member(member(message, operation), 'surfaceId');
      const surfaceId = typeof named === 'string' ? named : undefined;
      this.version = /^(?:begin|surface|data)/.test(operation) ? undefined : (statedVersion(message) ?? this.version);
      const report: Report = (thrown) =>
        this.report({...toError(thrown, 'VALIDATION_FAILED'), ...(surfaceId !== undefined && {surfaceId})});
      const progress: Progress =
        firstComponent && firstComponent === this.#streamed?.next ? this.#streamed : {ids: new Set()};
      if (firstComponent !== undefined) {
        this.#streamed = progress;
        progress.next = firstComponent + (member(member(message, operation), 'components') as Json[])?.length;
      }
      try {
        const envelope = readEnvelope(message, this.surfaces.get(surfaceId!), report, Boolean(firstComponent));
        if (!progress.refused) this.#dispatch(envelope, firstComponent ?? 0, progress, report);
      } catch (thrown) {
        if (!progress.refused) report(thrown);
        progress.refused = true;
      }
    }
  }

  /** Ends the agent's turn, and reports what it left unfinished. */
  endTurn(): void {
    for (const surface of this.surfaces.values()) this.#settle(surface);
  }

  #settle(surface: Surface): void {
    if (!surface.streaming) return;
    surface.streaming = false;
    if (surface.ready) audit(surface);
    else if (!surface.creation && !surface.version) {
      surface.report({code: 'INTEGRITY_ERROR', message: 'The turn ended with no beginRendering for the surface.'});
    }
    this.#changed(surface.id);
  }

  /** The stream starts over, so it will create the live surfaces again. */
  resume(): void {
    this.#replayed = new Set(this.surfaces.keys());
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
    this.quota.take('surfaces', -1);
    this.calls.cancel(surface);
    surface.dispose();
    this.#changed(id);
  }

  #changed(id: string): void {
    for (const listener of this.listeners) listener(id);
  }

  #dispatch({operation, version, body}: Envelope, firstComponent: number, {ids}: Progress, report: Report): void {
    const intake = new Intake(this.limits);
    const id = body.surfaceId as string;
    if (operation === 'callRendererFunction') return void this.calls.serve(intake.copy(body) as JsonObject, version);
    if (operation === 'agentFunctionResponse') return this.calls.answer(intake.copy(body) as JsonObject);
    if (operation === 'deleteSurface') {
      if (this.#deleted.size >= this.limits.surfaces) this.#deleted.clear();
      if (this.surfaces.has(id)) this.#deleted.add(id.slice(0, 200));
      return this.delete(id);
    }

    // All is copied first, so that a message over the size limit changes nothing.
    const {components = [], dataModel, ...rest} = body as JsonObject & {components?: Json[]};
    const settings = intake.copy(rest, -1) as JsonObject;
    const data = dataModel && intake.copy(dataModel);
    const copies: (Json | Fault)[] = [];
    const sizes = [intake.size];
    for (let position = 0; position < components.length; position++) {
      try {
        copies.push(intake.copy(components[position]));
      } catch (fault) {
        if (intake.full) throw fault;
        copies.push(fault as Fault);
      }
      sizes.push(intake.size);
    }

    const creates = operation === 'createSurface' || operation === 'beginRendering';
    const surface = this.#surfaceFor(id, version, creates, report);
    if (creates && firstComponent) {
      // A later piece repeats the surface's id, and the last one adds the members that followed the components.
      if (Object.keys(settings).length > 1) surface.create({...surface.creation, ...settings}, surface.theme);
    } else if (creates) this.#create(surface, settings, report);
    else if (/Model/.test(operation)) applyDataMessage(surface, settings, intake);
    if (data) surface.edits.agentWrites([], data);
    copies.forEach((copy, position) => {
      const sent = components[position];
      const index = firstComponent + position;
      const componentId = member(sent, 'id');
      if (typeof componentId === 'string' && ids.size === ids.add(componentId).size) {
        report(inComponent(invalid(['id'], 'is used twice in one message, and the last one counts'), sent, index));
      }
      try {
        if (copy instanceof Error) throw copy;
        surface.define(copy as Json, index, sizes[position + 1] - sizes[position]);
      } catch (fault) {
        surface.refuse(componentId);
        report(inComponent(fault as Fault, sent, index));
      }
    });
  }

  #surfaceFor(id: string, version: Version, creates: boolean, report: Report): Surface {
    const known = this.surfaces.get(id);
    const edition = editionOf(version);
    if (known?.dialect.edition === edition) return known;
    if (known?.creation) {
      throw new Fault(
        'INTEGRITY_ERROR',
        `The surface speaks A2UI ${known.dialect.edition}, but this message is in ${edition}.`,
      );
    }
    this.delete(id);
    // From v0.9 the agent must hear that it updated before creating. What it sent is kept for the surface all the same.
    if (!creates && version) {
      const fault = new Fault('INTEGRITY_ERROR', `There is no surface ${quote(id)}: send createSurface first.`);
      if (this.#deleted.has(id)) throw fault;
      report(fault);
    }
    this.quota.take('surfaces', 1, 'The number of surfaces');
    const surface = new Surface(this, id, version);
    this.surfaces.set(id, surface);
    this.#deleted.delete(id);
    return surface;
  }

  #create(surface: Surface, settings: JsonObject, report: Report): void {
    const replayed = this.#replayed.delete(surface.id);
    if (surface.creation && surface.version && !replayed) {
      throw new Fault(
        'INTEGRITY_ERROR',
        `The surface ${quote(surface.id)} exists already: update it, or delete it first.`,
      );
    }
    // The order of surfaces is that of their creation, whatever came before it.
    if (!surface.creation && this.surfaces.delete(surface.id)) this.surfaces.set(surface.id, surface);
    surface.create(settings, readTheme(settings, surface.dialect.edition, report));
    const missing = surface.missingCatalog;
    if (missing !== undefined) {
      const message = `The catalog ${quote(missing)} is unknown. Define it, or add its id to the catalog-id attribute.`;
      report(new Fault('CATALOG_NOT_FOUND', message, '/catalogId'));
    }
    this.#changed(surface.id);
  }
}
