import {readEnvelope, operationOf} from '../protocol/envelope.ts';
import {Fault, toError, type A2uiError} from '../protocol/errors.ts';
import {isObject, member, sameJson, type Json, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {parsePointer} from '../protocol/pointer.ts';
import {UNKNOWN} from '../protocol/validation.ts';
import {Store} from '../store/store.ts';
import type {Setup} from './options.ts';

function remove(root: Json, path: string[]): void {
  const parent = path.slice(0, -1).reduce<Json | undefined>(member, root);
  if (isObject(parent)) delete parent[path.at(-1)!];
}

/** Lets through what a renderer would accept, by applying each message to a store like the renderer's own. */
export class Gate {
  readonly store: Store;
  #errors: A2uiError[] = [];

  constructor({registry, limits}: Setup) {
    this.store = new Store({registry, onError: (error) => this.#errors.push(error), send() {}});
    // Errors decide what passes, so none may be held back.
    Object.assign(this.store.limits, limits, {errors: Infinity});
  }

  /** The errors since the last call. */
  takeErrors(): A2uiError[] {
    return this.#errors.splice(0);
  }

  /** The valid part of a message, if it has one. */
  pass(written: unknown, firstComponent = 0): AgentMessage | undefined {
    const surfaceId = member(member(written, operationOf(written) ?? ''), 'surfaceId');
    const report = (thrown: unknown): void =>
      void this.#errors.push({
        ...toError(thrown, 'VALIDATION_FAILED'),
        ...(typeof surfaceId === 'string' && {surfaceId}),
      });
    try {
      const stray: Fault[] = [];
      const known = this.store.surfaces.get(surfaceId as string);
      const {operation, version, body} = readEnvelope(written, known, (fault) => stray.push(fault), firstComponent > 0);
      if (!version) throw new Fault('VALIDATION_FAILED', 'A reply must be in A2UI v0.9 or 1.0, not v0.8.', '');
      const copy = structuredClone(body);
      for (const fault of stray) {
        report(fault);
        // A stray key beside the operation may share its name with a proper one inside.
        const [key] = parsePointer(fault.path!);
        if (member(written, key) === undefined) delete copy[key];
      }
      const message = {version, [operation]: copy} as AgentMessage;
      // A call is for the renderer to run, not for this store.
      if (operation === 'callRendererFunction' || operation === 'agentFunctionResponse') return message;
      return this.#apply(message, copy, firstComponent) ? message : undefined;
    } catch (thrown) {
      report(thrown);
      return undefined;
    }
  }

  /** Applies a message and cuts its body down to what was accepted. False if nothing was. */
  #apply(message: AgentMessage, body: JsonObject, firstComponent: number): boolean {
    const {store} = this;
    const id = body.surfaceId as string;
    const creationBefore = store.surfaces.get(id)?.creation;
    const count = this.#errors.length;
    store.apply(message, firstComponent);
    const errors = this.#errors.slice(count);
    const surface = store.surfaces.get(id);
    if (surface && !surface.ready) store.delete(id);
    // The last piece of a streamed message may have no components left.
    if (!errors.length) return !firstComponent || (body.components as Json[]).length > 0;
    const creates = 'createSurface' in message;
    if (!surface?.ready || (creates && surface.creation === creationBefore)) return false;

    const components = (body.components ?? []) as JsonObject[];
    const accepted = components.filter((one) =>
      sameJson(surface.definitions.get(member(one, 'id') as string)?.source, one),
    );
    for (const {path, message: text} of errors) {
      const [key, index, ...rest] = parsePointer(path ?? '');
      if (key === 'components' && text.endsWith(`${UNKNOWN}.`))
        remove(components[Number(index) - firstComponent], rest);
      else if (key === 'theme') remove(body, parsePointer(path!));
      else if (key !== 'components') delete body.dataModel;
    }
    if (accepted.length) body.components = [...new Map(accepted.map((one) => [one.id, one])).values()];
    else delete body.components;
    return creates || accepted.length > 0;
  }
}
