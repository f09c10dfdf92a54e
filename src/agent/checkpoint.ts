import {clone, isObject, member, sameJson, type Json, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Path} from '../protocol/pointer.ts';
import {snapshot} from '../store/snapshot.ts';
import type {Observer, Store} from '../store/store.ts';
import type {Surface} from '../store/surface.ts';

/** A surface before a reply first changed it. */
interface Saved {
  surface: Surface;
  messages: AgentMessage[];
  components: Map<string, JsonObject>;
  data: Json | undefined;
}

/** The writes that turn one value into another. Small writes leave alone what the visitor typed beside them. */
function writesBetween(now: Json | undefined, wanted: Json | undefined, path: Path): {path: Path; value?: Json}[] {
  if (sameJson(now, wanted)) return [];
  if (!isObject(now) || !isObject(wanted)) return [{path, value: wanted}];
  const keys = Object.keys({...now, ...wanted});
  return keys.flatMap((key) => writesBetween(member(now, key), member(wanted, key), [...path, key]));
}

/** Remembers how each surface stood before the messages that a store applies from now on. */
export class Checkpoint implements Observer {
  readonly #store: Store;
  readonly #saved = new Map<string, Saved | undefined>();

  constructor(store: Store) {
    this.#store = store;
    store.observer = this;
  }

  before(surfaceId: string): void {
    if (this.#saved.has(surfaceId)) return;
    const surface = this.#store.surfaces.get(surfaceId);
    this.#saved.set(
      surfaceId,
      surface && {
        surface,
        messages: snapshot(surface),
        components: new Map(surface.definitions.values().map(({id, source}) => [id, source])),
        data: clone(this.#store.known(surfaceId)?.data ?? {}),
      },
    );
  }

  after(): void {}

  /** The messages that lead back. Components that were added stay, with nothing to refer to them. */
  undo(): AgentMessage[] {
    return [...this.#saved].flatMap(([surfaceId, saved]) => {
      const surface = this.#store.surfaces.get(surfaceId);
      if (!surface) return saved?.messages ?? [];
      const {codec, definitions} = surface;
      if (surface !== saved?.surface) {
        return [{version: codec.version, deleteSurface: {surfaceId}} as AgentMessage, ...(saved?.messages ?? [])];
      }
      const changed = [...saved.components].filter(([id, source]) => !sameJson(source, definitions.get(id)?.source));
      const writes = writesBetween(this.#store.known(surfaceId)?.data, saved.data, []);
      return [
        ...writes.map(({path, value}) => codec.writeMessage(surfaceId, {path, value})),
        ...changed.map(([, source]) => codec.componentsMessage(surfaceId, [source])),
      ];
    });
  }
}
