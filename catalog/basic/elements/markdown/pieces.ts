/** A longer run of text is drawn in pieces, so that those which are off screen can skip layout. */
export const LONGEST_RUN = 50_000;

/** Cuts after a line or a word where it can. */
export const piecesOf = (text: string): string[] =>
  text.match(/[^]{1,20000}$|[^]{10000,20000}\n|[^]{1,20000}\s|[^]{1,20000}/gu) ?? [];
