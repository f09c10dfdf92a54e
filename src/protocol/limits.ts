/** Bounds on what an agent can make a page do. Sizes are counted in characters of JSON or of text. */
export interface Limits {
  /** One message. */
  messageBytes: number;
  /** One rendered string. */
  stringBytes: number;
  /** Nesting of components, of JSON and of calls. */
  depth: number;
  /** The highest array index that a path may write. */
  arrayIndex: number;
  /** Work to compute the values of one component, such as steps of a regular expression. */
  steps: number;
  /** Errors reported in one second; the rest of that second's are dropped. */
  errors: number;
  /** Milliseconds to wait for the answer to a function that the agent runs. */
  callTimeout: number;
  /** Milliseconds that an agent may be silent during a turn. */
  replyTimeout: number;
  /** The rest are totals over all of an element's surfaces. */
  surfaces: number;
  components: number;
  instances: number;
  textBytes: number;
  dataBytes: number;
}

const MB = 2 ** 20;

export const defaultLimits: Readonly<Limits> = {
  messageBytes: 8 * MB,
  stringBytes: MB,
  depth: 128,
  arrayIndex: 100_000,
  steps: 5_000_000,
  errors: 100,
  callTimeout: 30_000,
  replyTimeout: 60_000,
  surfaces: 1000,
  components: 100_000,
  instances: 100_000,
  textBytes: 10 * MB,
  dataBytes: 64 * MB,
};
