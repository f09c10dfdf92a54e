import type {FormatReader} from '../format/format.ts';
import {operationOf} from '../protocol/envelope.ts';
import {Fault, messageOf, quote, type A2uiError} from '../protocol/errors.ts';
import {isObject, member, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Origin} from '../protocol/origin.ts';
import {parsePointer, toPointer} from '../protocol/pointer.ts';
import {locate} from '../protocol/validation.ts';
import {BLANK} from './catalogs.ts';
import {Expander} from './expander.ts';
import type {Mirror} from './mirror.ts';
import type {Setup} from './options.ts';

/** The next piece of a reply. It has exactly one member. */
export interface ReplyPart {
  prose?: string;
  message?: AgentMessage;
  error?: A2uiError;
}

/** The origin of some of a message's components, given by their indexes in it, once they are a message of their own. */
function originOfPart(origin: Origin | undefined, indexes: number[]): Origin | undefined {
  if (!origin) return undefined;
  return (path) => {
    const [key, index, ...rest] = parsePointer(path);
    return origin(key === 'components' && index ? toPointer([key, indexes[Number(index)], ...rest]) : path);
  };
}

/** Takes one reply from text to valid messages. */
export class ReplyCompiler {
  readonly reader: FormatReader;
  /** How many macros are being expanded. */
  pending = 0;
  /** Called when one of them is done. */
  onExpanded?: () => void;
  readonly #mirror: Mirror;
  readonly #signal: AbortSignal;
  readonly #expander: Expander;
  /** The use of a macro that each id waits for, by surface. A later definition of the id takes it out. */
  readonly #awaited = new Map<string, Map<string, JsonObject>>();
  readonly #parts: ReplyPart[] = [];

  constructor(setup: Setup, mirror: Mirror, signal: AbortSignal) {
    this.#mirror = mirror;
    this.#signal = signal;
    this.#expander = new Expander(setup, signal);
    const canBlank = setup.schemas.every((schema) => member(schema.components, BLANK.component));
    this.reader = setup.format.read(
      {...setup.context, surface: (id) => mirror.store.known(id)},
      {
        message: (message, first, origin) => [message].flat().forEach((one) => this.#take(one, first, origin)),
        prose: (prose) => this.#parts.push({prose}),
        error: (error) => this.#parts.push({error}),
        ...(canBlank && {refuse: (surfaceId: string, id: string) => this.#blank(surfaceId, id)}),
      },
    );
  }

  /** Takes the parts so far, and those of a macro that finishes while the caller is busy with one. */
  *parts(): Generator<ReplyPart> {
    while (this.#parts.length) yield* this.#parts.splice(0);
  }

  /** Reports what the reply left unfinished. Call it once nothing is pending. */
  audit(): void {
    this.#mirror.store.endTurn();
    this.#collectErrors();
  }

  #take(message: unknown, firstComponent: number | undefined, origin: Origin | undefined): void {
    const operation = operationOf(message) ?? '';
    const body = member(message, operation);
    if (!isObject(body) || typeof body.surfaceId !== 'string') return this.#pass(message, undefined, origin);
    const {surfaceId, components, ...rest} = body;
    if (operation === 'deleteSurface') this.#awaited.delete(surfaceId);
    if (!Array.isArray(components)) return this.#pass(message, undefined, origin);

    const awaited = this.#awaited.getOrInsertComputed(surfaceId, () => new Map());
    const first = firstComponent ?? 0;
    const uses = new Map<number, JsonObject>();
    for (const [position, component] of components.entries()) {
      if (!isObject(component) || typeof component.id !== 'string') continue;
      awaited.delete(component.id);
      if (!this.#expander.macroFor(component)) continue;
      awaited.set(component.id, component);
      uses.set(position, component);
    }
    const plain = [...components.keys()].filter((position) => !uses.has(position));
    if (!uses.size) this.#pass(message, firstComponent, origin);
    else if (plain.length || operation === 'createSurface') {
      const kept = {surfaceId, ...rest, ...(plain.length && {components: plain.map((at) => components[at])})};
      const indexes = plain.map((position) => first + position);
      this.#pass({...(message as JsonObject), [operation]: kept}, undefined, originOfPart(origin, indexes));
    }
    for (const [position, use] of uses) {
      this.pending++;
      const inUse: Origin | undefined = origin && ((path) => origin(`/components/${first + position}${path}`));
      void this.#expand(surfaceId, use, inUse).finally(() => {
        this.pending--;
        this.onExpanded?.();
      });
    }
  }

  async #expand(surfaceId: string, use: JsonObject, origin: Origin | undefined): Promise<void> {
    const id = String(use.id);
    const outcome = await this.#expander.expand(use, surfaceId).catch((thrown: unknown) => ({thrown}));
    if (this.#signal.aborted || this.#awaited.get(surfaceId)?.get(id) !== use) return;
    if (Array.isArray(outcome)) return this.#update(surfaceId, outcome, origin && (() => origin('')));
    const {thrown} = outcome;
    const owner = `The macro ${use.component} in ${quote(id)} failed`;
    const message = thrown instanceof Fault ? locate(thrown, owner).message : `${owner}: ${messageOf(thrown)}`;
    const place = origin?.(thrown instanceof Fault ? (thrown.path ?? '') : '');
    this.#parts.push({error: {code: 'MACRO_FAILED', message, surfaceId, componentId: id, ...place}});
    if (!this.#mirror.store.known(surfaceId)?.component(id)) this.#blank(surfaceId, id);
  }

  #blank(surfaceId: string, id: string): void {
    this.#awaited.get(surfaceId)?.delete(id);
    const {store} = this.#mirror;
    const edition = store.surfaces.get(surfaceId)?.codec.edition;
    const catalog = store.catalog(store.known(surfaceId)?.catalogId ?? '');
    if (edition && catalog?.components(edition).has(BLANK.component)) this.#update(surfaceId, [{id, ...BLANK}]);
  }

  #update(surfaceId: string, components: JsonObject[], origin?: Origin): void {
    const surface = this.#mirror.store.surfaces.get(surfaceId);
    if (surface) this.#pass(surface.codec.componentsMessage(surfaceId, components), undefined, origin);
  }

  #pass(written: unknown, firstComponent?: number, origin?: Origin): void {
    const message = this.#mirror.pass(written, firstComponent, origin);
    if (message) this.#parts.push({message});
    this.#collectErrors();
  }

  #collectErrors(): void {
    for (const error of this.#mirror.takeErrors()) this.#parts.push({error});
  }
}
