import type {FormatReader} from '../format/format.ts';
import {operationOf} from '../protocol/envelope.ts';
import {Fault, quote, type A2uiError} from '../protocol/errors.ts';
import {isObject, member, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {locate} from '../protocol/validation.ts';
import type {Gate} from './gate.ts';
import {Expander, withMacros} from './macros.ts';
import type {Setup} from './options.ts';

/** The next piece of a reply. It has exactly one member. */
export interface ReplyPart {
  prose?: string;
  message?: AgentMessage;
  error?: A2uiError;
}

/** Takes one reply from text to valid messages. */
export class Turn {
  readonly reader: FormatReader;
  /** How many macros are being expanded. */
  pending = 0;
  /** Called when one of them is done. */
  onExpanded?: () => void;
  readonly #gate: Gate;
  readonly #signal: AbortSignal;
  readonly #expander: Expander;
  /** The use of a macro that each id waits for, by surface. A later definition of the id takes it out. */
  readonly #awaited = new Map<string, Map<string, JsonObject>>();
  readonly #parts: ReplyPart[] = [];

  constructor(setup: Setup, gate: Gate, signal: AbortSignal) {
    this.#gate = gate;
    this.#signal = signal;
    this.#expander = new Expander(setup, signal);
    // What takes checks is never drawn early, so no macro is called with half of an argument.
    const catalogs = withMacros(setup, {checks: {}});
    const canBlank = setup.schemas.every((schema) => member(schema.components, 'Text'));
    this.reader = setup.format.read(
      {limits: setup.limits, isReply: true, catalogs: () => catalogs, surface: (id) => gate.store.known(id)},
      {
        message: (message, first) => [message].flat().forEach((one) => this.#take(one, first)),
        prose: (prose) => this.#parts.push({prose}),
        error: (error) => this.#parts.push({error}),
        ...(canBlank && {refuse: (surfaceId: string, id: string) => this.#blank(surfaceId, id)}),
      },
    );
  }

  takeParts(): ReplyPart[] {
    return this.#parts.splice(0);
  }

  /** Reports what the reply left unfinished. Call it once nothing is pending. */
  audit(): void {
    this.#gate.store.endTurn();
    this.#collectErrors();
  }

  #take(message: unknown, firstComponent?: number): void {
    const operation = operationOf(message) ?? '';
    const body = member(message, operation);
    if (!isObject(body) || typeof body.surfaceId !== 'string') return this.#pass(message);
    const {surfaceId, components, ...rest} = body;
    if (operation === 'deleteSurface') this.#awaited.delete(surfaceId);
    if (!Array.isArray(components)) return this.#pass(message);

    const awaited = this.#awaited.get(surfaceId) ?? new Map<string, JsonObject>();
    this.#awaited.set(surfaceId, awaited);
    const uses = new Set<JsonObject>();
    for (const component of components as JsonObject[]) {
      const id = member(component, 'id') as string;
      awaited.delete(id);
      if (typeof id !== 'string' || !this.#expander.macroFor(component)) continue;
      awaited.set(id, component);
      uses.add(component);
    }
    const plain = components.filter((component) => !uses.has(component as JsonObject));
    if (!uses.size) this.#pass(message, firstComponent);
    else if (plain.length || operation === 'createSurface') {
      const kept = {surfaceId, ...rest, ...(plain.length && {components: plain})};
      this.#pass({...(message as JsonObject), [operation]: kept}, firstComponent);
    }
    for (const use of uses) {
      this.pending++;
      void this.#expand(surfaceId, use).finally(() => {
        this.pending--;
        this.onExpanded?.();
      });
    }
  }

  async #expand(surfaceId: string, use: JsonObject): Promise<void> {
    const id = use.id as string;
    const outcome = await this.#expander.expand(use, surfaceId).catch((thrown: unknown) => ({thrown}));
    if (this.#signal.aborted || this.#awaited.get(surfaceId)?.get(id) !== use) return;
    if (Array.isArray(outcome)) return this.#update(surfaceId, outcome);
    const {thrown} = outcome;
    const owner = `The macro ${use.component} in ${quote(id)} failed`;
    const message =
      thrown instanceof Fault ? locate(thrown, owner).message : `${owner}: ${(thrown as Error)?.message ?? thrown}`;
    this.#parts.push({error: {code: 'MACRO_FAILED', message, surfaceId}});
    if (!this.#gate.store.known(surfaceId)?.component(id)) this.#blank(surfaceId, id);
  }

  /** No message removes a component, so an empty one stands in for one that was dropped. */
  #blank(surfaceId: string, id: string): void {
    this.#awaited.get(surfaceId)?.delete(id);
    const {store} = this.#gate;
    const {dialect} = store.surfaces.get(surfaceId) ?? {};
    if (!dialect?.catalogId || !store.catalog(dialect.catalogId)?.components(dialect.edition).has('Text')) return;
    this.#update(surfaceId, [{id, component: 'Text', text: ''}]);
  }

  #update(surfaceId: string, components: JsonObject[]): void {
    const surface = this.#gate.store.surfaces.get(surfaceId);
    if (surface) this.#pass({version: surface.version, updateComponents: {surfaceId, components}});
  }

  #pass(written: unknown, firstComponent?: number): void {
    const message = this.#gate.pass(written, firstComponent);
    if (message) this.#parts.push({message});
    this.#collectErrors();
  }

  #collectErrors(): void {
    for (const error of this.#gate.takeErrors()) this.#parts.push({error});
  }
}
