import type {Json} from './json.ts';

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
