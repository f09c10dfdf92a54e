export type ScreenErrorCode =
  /** The grammar is faulty; the message names the line. */
  | 'INVALID_GRAMMAR'
  /** No kind of screen fits. Nothing was yielded, so the caller can fall back to Express. */
  | 'NO_SCREEN_FITS'
  | 'DECIDER_FAILED'
  | 'WRITER_FAILED'
  | 'TIMEOUT'
  | 'ABORTED';

/** Why `generateScreen` stopped. Whatever it yielded before is a usable surface. */
export class ScreenError extends Error {
  override name = 'ScreenError';
  readonly code: ScreenErrorCode;

  constructor(code: ScreenErrorCode, message: string, cause?: unknown) {
    super(message, cause === undefined ? undefined : {cause});
    this.code = code;
  }
}

export const grammarError = (line: number, cause: string): ScreenError =>
  new ScreenError('INVALID_GRAMMAR', `Line ${line} of the grammar: ${cause}`);
