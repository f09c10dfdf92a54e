import {messageOf} from '../../protocol/errors.ts';
import {ScreenError} from './error.ts';

/** Waits for a model, but no longer than the timeout or the caller's signal allows, even if the model ignores it. */
export class Waiting {
  readonly #stop = new AbortController();
  readonly #timeout: number;
  readonly #caller?: AbortSignal;

  constructor(timeout: number, caller?: AbortSignal) {
    this.#timeout = timeout;
    this.#caller = caller;
  }

  /** For the models: aborted once their work is no longer wanted, for whatever reason. */
  get signal(): AbortSignal {
    return this.#caller ? AbortSignal.any([this.#caller, this.#stop.signal]) : this.#stop.signal;
  }

  async for<T>(who: 'decider' | 'writer', work: () => T | PromiseLike<T>): Promise<T> {
    const caller = this.#caller;
    const {promise: stopped, reject} = Promise.withResolvers<never>();
    const abort = () => reject(new ScreenError('ABORTED', 'The screen was aborted.', caller?.reason));
    const late = () => reject(new ScreenError('TIMEOUT', `The ${who} gave nothing for ${this.#timeout} ms.`));
    const timer = this.#timeout < 2 ** 31 ? setTimeout(late, this.#timeout) : undefined;
    caller?.addEventListener('abort', abort);
    if (caller?.aborted) abort();
    try {
      return await (caller?.aborted ? stopped : Promise.race([stopped, work()]));
    } catch (thrown) {
      if (thrown instanceof ScreenError) throw thrown;
      throw new ScreenError(
        who === 'writer' ? 'WRITER_FAILED' : 'DECIDER_FAILED',
        `The ${who} failed: ${messageOf(thrown)}`,
        thrown,
      );
    } finally {
      clearTimeout(timer);
      caller?.removeEventListener('abort', abort);
    }
  }

  stop(): void {
    this.#stop.abort();
  }
}
