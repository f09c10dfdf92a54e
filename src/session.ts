import type {FormatReader} from './format/format.ts';
import {formatNamed} from './format/registry.ts';
import type {Catalog} from './protocol/catalog.ts';
import {Fault, quote, toError, type A2uiError} from './protocol/errors.ts';
import {clone, put, type Json, type JsonObject} from './protocol/json.ts';
import {defaultLimits, type Limits} from './protocol/limits.ts';
import type {
  AgentMessage,
  Capabilities,
  DataEcho,
  Edition,
  RendererMessage,
  Support,
  Version,
} from './protocol/messages.ts';
import {editionCodecs} from './protocol/codecs/index.ts';
import type {Registry} from './protocol/registry.ts';
import {registry as sharedRegistry} from './catalogs.ts';
import {snapshot} from './store/snapshot.ts';
import {Store} from './store/store.ts';
import type {Channel} from './transport/connection.ts';

export interface SessionOptions {
  /** `version` is the one in which to tell the agent; `forAgent` is false if it needs no telling. */
  onError?(error: A2uiError, version: Version, forAgent: boolean): void;
  /** The next piece of what the agent says outside its UI. */
  onProse?(text: string): void;
  /** Delivers 1.0 function calls and their answers to the agent. */
  send?(message: RendererMessage): Promise<void> | void;
  /** The format of pushed text. Default: `json`. */
  format?: string;
  limits?: Partial<Limits>;
  /** Further ids that name the basic catalog. */
  catalogIds?: string[];
  /** Default: the basic catalog and all that `defineCatalog` has added. */
  registry?: Registry;
}

export interface ChannelOptions {
  /** The text is known to be a model's reply, so prose alone is no error. */
  isReply?: boolean;
  /** Takes this channel's prose, in place of the session's `onProse`. */
  onProse?(text: string): void;
}

/** Reads what an agent sends into validated surfaces. It is all of `<a2ui-surface>` that needs no DOM. */
export class Session {
  /** @internal */
  readonly store: Store;
  readonly registry: Registry;
  format: string;
  readonly #options: SessionOptions;
  readonly #pushed: Channel = this.channel();

  constructor(options: SessionOptions = {}) {
    this.#options = options;
    this.format = options.format ?? 'json';
    this.registry = options.registry ?? sharedRegistry;
    this.store = new Store({
      registry: this.registry,
      onError: (...details) => options.onError?.(...details),
      send: options.send ?? (() => Promise.reject(new Error('there is no way to reach the agent.'))),
    });
    this.store.aliases = options.catalogIds ?? [];
    this.limits = options.limits;
  }

  get limits(): Limits {
    return this.store.limits;
  }

  /** Overrides of the defaults. */
  set limits(overrides: Partial<Limits> | undefined) {
    for (const name of Object.keys(defaultLimits) as (keyof Limits)[]) {
      const value = overrides?.[name];
      this.store.limits[name] = typeof value === 'number' && value >= 0 ? value : defaultLimits[name];
    }
  }

  /** Takes a message, a list of them, or text cut anywhere. Bad input is reported, never thrown. */
  push(input: unknown): void {
    this.#pushed.push(input);
  }

  /** The turn is over: reports what is unfinished. */
  end(): void {
    this.#pushed.end();
    this.store.endTurn();
  }

  /** A separate run of input, whose half-read text does not mix with that of others. */
  channel(format?: string, options: ChannelOptions = {}): Channel {
    let reader: FormatReader | undefined;
    const guard = (work: () => void): void => {
      try {
        work();
      } catch (thrown) {
        this.store.report(toError(thrown, 'FORMAT_ERROR'), false);
      }
    };
    return {
      push: (input) =>
        guard(() =>
          typeof input === 'string'
            ? (reader ??= this.#reader(format ?? this.format, options)).push(input)
            : this.store.apply(input),
        ),
      end: () => {
        guard(() => reader?.end());
        reader = undefined;
      },
    };
  }

  #reader(name: string, {isReply, onProse = this.#options.onProse}: ChannelOptions): FormatReader {
    const format = formatNamed(name);
    const hint = name.startsWith('express') ? 'Load a2ui-express.js' : 'Define it';
    if (!format) throw new Fault('FORMAT_ERROR', `The format ${quote(name)} is unknown. ${hint} first.`);
    return format.read(
      {
        limits: this.limits,
        isReply,
        compiled: (id, edition, section, name) => this.store.catalog(id)?.[section](edition).get(name),
        catalogs: (edition) => this.registry.schemas(edition),
        catalog: (id, edition) => this.store.catalog(id)?.schema(edition),
        surface: (id) => this.store.known(id),
      },
      {
        message: (message, firstComponent, origin) => this.store.apply(message, firstComponent, origin),
        createsInPieces: true,
        prose: (text) => onProse?.(text),
        error: (error) => this.store.report(error),
        refuse: (surfaceId, id) => this.store.surfaces.get(surfaceId)?.withdraw(id),
      },
    );
  }

  /** A copy of a surface's data model. */
  getData(surfaceId: string): Json | undefined {
    const surface = this.store.surfaces.get(surfaceId);
    return surface && clone(surface.data.readSecret([]));
  }

  /** Plain messages that rebuild the present state when pushed, less what obscured fields hold. */
  snapshot(): AgentMessage[] {
    return [...this.store.surfaces.values()].flatMap(snapshot);
  }

  /** The data of the surfaces that asked for it to go with each message. Only an action's own has its obscured values. */
  dataEcho(actingSurfaceId?: string): DataEcho {
    const echo: DataEcho = {};
    for (const {id, codec, creation, data} of this.store.surfaces.values()) {
      if (!creation?.sendDataModel || !codec.echoKey) continue;
      const value = id === actingSurfaceId ? data.readSecret([]) : data.read([]);
      put((echo[codec.echoKey] ??= {version: codec.version, surfaces: {}}).surfaces, id, clone(value ?? {}));
    }
    return echo;
  }

  /** What to tell the agent. Only one that declares `acceptsInlineCatalogs` should be sent those. */
  capabilities(inlineCatalogs = true): Capabilities {
    const {registry} = this;
    const {standard, oldSpellings} = registry.conventions;
    const own = inlineCatalogs ? registry.all.filter(({id}) => !registry.isOfficial(id)) : [];
    const support = (edition: Edition): Support => {
      const supportedCatalogIds = [...registry.ids(edition), ...this.store.aliases];
      const inline = (catalog: Catalog): JsonObject =>
        editionCodecs[edition].inlineCatalog(
          catalog.schema(edition, catalog.id),
          standard?.schema(edition),
          oldSpellings,
        );
      return own.length ? {supportedCatalogIds, inlineCatalogs: own.map(inline)} : {supportedCatalogIds};
    };
    return {
      a2uiClientCapabilities: {...support('0.8'), 'v0.9': support('0.9'), 'v0.9.1': support('0.9')},
      a2uiRendererCapabilities: {'1.0': support('1.0'), 'v1.0': support('1.0')},
    };
  }
}
