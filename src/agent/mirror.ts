import {operationOf, statedCodec, surfaceOf} from '../protocol/envelope.ts';
import type {A2uiError} from '../protocol/errors.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Origin} from '../protocol/origin.ts';
import {Store} from '../store/store.ts';
import type {Setup} from './options.ts';

/** Holds what the renderer holds, in a store like its own, and so lets through only what that would accept. */
export class Mirror {
  readonly store: Store;
  readonly #errors: A2uiError[] = [];

  constructor({registry, limits}: Setup) {
    this.store = new Store({registry, relay: true, onError: (error) => this.#errors.push(error), send() {}});
    Object.assign(this.store.limits, limits, {errors: Infinity});
  }

  /** The errors since the last call. */
  takeErrors(): A2uiError[] {
    return this.#errors.splice(0);
  }

  /** Applies a message, and gives its valid part if it has one. */
  pass(message: unknown, firstComponent?: number, origin?: Origin): AgentMessage | undefined {
    const {store} = this;
    const surfaceId = surfaceOf(message);
    if (statedCodec(message, operationOf(message))?.createsLast) {
      const cause = 'A reply must be in A2UI v0.9 or 1.0, not v0.8.';
      this.#errors.push({code: 'VALIDATION_FAILED', message: cause, path: '', surfaceId, ...origin?.('')});
      return undefined;
    }
    const [outcome] = store.apply([message], firstComponent, origin);
    // A page keeps what waits for a surface or a catalog. Here it was not passed on, so it must not count later.
    if (surfaceId !== undefined && !store.surfaces.get(surfaceId)?.ready) store.delete(surfaceId);
    return outcome.accepted();
  }
}
