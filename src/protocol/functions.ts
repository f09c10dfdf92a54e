import type {Json} from './json.ts';
import type {OnDemand} from './on-demand.ts';

/** The value of an argument that the schema marks as a binding to write to: where that binding leads. */
export interface Target {
  readonly path: readonly string[];
}

/** What a catalog function may ask of the renderer while it runs. */
export interface FunctionContext {
  /** The language that the surface inherits from the page. */
  readonly locale: string;
  /** Counts work against the `steps` limit, and throws once that is passed. */
  spend(steps: number): void;
  /** Fills in each `${…}` of a format string, in the caller's scope. */
  interpolate(template: string): string;
  /** Opens a URL in a new tab, or throws if the URL policy refuses it. */
  openUrl(url: string): void;
  /**
   * A part of the library that loads on demand. Until it has, this gives undefined, the result is not used, a submit
   * waits, and the function runs again. Throws if the part cannot be loaded.
   */
  use<Module>(part: OnDemand<Module>): Module | undefined;
  /** Writes a value as the visitor's edit. Like `append` and `remove`, it throws unless the call is an action. */
  set(target: Target, value: Json | undefined): void;
  /** Adds an item to the end of a list, which need not exist yet. */
  append(target: Target, value: Json | undefined): void;
  /** Takes an item out of its list, or a member out of its object. */
  remove(target: Target): void;
}

/**
 * The body of a catalog function. Arguments arrive resolved and coerced to the types in the schema; one whose data
 * is absent, or is not a number where one is wanted, is undefined. Throw to report a fault.
 */
export type CatalogFunction = (
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- the schema, not the compiler, types the arguments
  args: Record<string, any>,
  context: FunctionContext,
) => Json | undefined | void | Promise<Json | undefined | void>;
