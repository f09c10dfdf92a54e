/** A place in text. Both count from 1. */
export interface Place {
  line: number;
  column: number;
}

/**
 * Tells where in a turn's text a message was written. `path` is an error's JSON Pointer into the message's body; the
 * answer is the place of that value, or of the nearest one around it. It is called only for errors.
 */
export type Origin = (path: string) => Place;
