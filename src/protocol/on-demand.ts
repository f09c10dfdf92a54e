import {Fault} from './errors.ts';

const loading = new Set<Promise<unknown>>();

/** Resolves once the parts that are on their way now have loaded or failed. Undefined if none is. */
export const partsLoading = (): Promise<unknown> | undefined =>
  loading.size ? Promise.allSettled(loading) : undefined;

/** Counts work as part of loading, so that whoever waits for the parts waits for it too. */
export function whileLoading<Result>(work: Promise<Result>): Promise<Result> {
  const tracked = work.finally(() => loading.delete(tracked));
  loading.add(tracked);
  return tracked;
}

/** A part of the library that is loaded when it is first needed. */
export class OnDemand<Module> {
  /** Present once it has loaded. */
  module: Module | undefined;
  readonly #name: string;
  readonly #importModule: () => Promise<Module>;
  #request: Promise<Module> | undefined;

  constructor(name: string, importModule: () => Promise<Module>) {
    this.#name = name;
    this.#importModule = importModule;
  }

  /** Rejects with a `LOAD_FAILED` fault. A later call then tries again. */
  load(): Promise<Module> {
    this.#request ??= whileLoading(this.#fetch());
    return this.#request;
  }

  async #fetch(): Promise<Module> {
    try {
      this.module = await this.#importModule();
      return this.module;
    } catch (thrown) {
      this.#request = undefined;
      const cause = thrown instanceof Error ? thrown.message : String(thrown);
      throw new Fault('LOAD_FAILED', `${this.#name} could not be loaded: ${cause}`);
    }
  }
}
