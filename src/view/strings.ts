/** The words that the library itself shows or gives to assistive technology. A page can replace any of them. */
export const defaultStrings = {
  loading: 'Loading…',
  retrying: 'Trying again…',
  reconnecting: 'Reconnecting…',
  connectionFailed: 'This content could not be loaded.',
  unavailable: 'This part could not be shown.',
  unknownCatalog: 'This content needs the catalog {id}. Define it, or add its id to the catalog-id attribute.',
  actionFailed: 'That could not be sent. Please try again.',
  refused: 'That was not accepted.',
  cutOff: 'The answer was cut off.',
  unanswered: 'No answer came. Please try again.',
  agentFailed: 'Something went wrong. Please try again.',
  working: 'Working…',
  stopped: 'Stopped.',
  retry: 'Retry',
  limitReached: 'Some of this is too large to show.',
  approve: 'Approve',
  decline: 'Decline',
  approval: 'Allow {tool}?',
  showPictures: 'Show pictures from {hosts}',
  showMedia: 'Show media from {hosts}',
};

/** Catalogs add words of their own. */
export type Strings = typeof defaultStrings & Record<string, string>;

const FAILURES = new Map<unknown, keyof typeof defaultStrings>([
  ['unsent', 'actionFailed'],
  ['refused', 'refused'],
  ['declined', 'refused'],
  ['unanswered', 'unanswered'],
  ['cut', 'cutOff'],
]);

/** The visitor's words for a kind of failed turn. */
export const failureWords = (kind: string | undefined, strings: Strings): string =>
  strings[FAILURES.get(kind) ?? 'agentFailed'];
