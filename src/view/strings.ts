/** The words that the library itself shows or gives to assistive technology. A page can replace any of them. */
export const defaultStrings = {
  loading: 'Loading…',
  retrying: 'Trying again…',
  reconnecting: 'Reconnecting…',
  connectionFailed: 'This content could not be loaded.',
  unavailable: 'This part could not be shown.',
  unknownCatalog: 'This content needs the catalog {id}. Define it, or add its id to the catalog-id attribute.',
  actionFailed: 'That could not be sent. Please try again.',
  invalid: 'Check this value.',
  wrongFormat: 'This is not in the expected format.',
  outOfRange: 'This is outside the allowed range.',
  mediaFailed: 'This could not be played.',
  filter: 'Filter options',
  noMatches: 'No matches',
  close: 'Close',
  // Names for controls that the agent left without one.
  button: 'Button',
  open: 'Open',
  dialog: 'Dialog',
  field: 'Text',
  checkBox: 'Select',
  choices: 'Options',
  slider: 'Value',
  date: 'Date',
  time: 'Time',
  video: 'Video',
  audio: 'Audio',
};

export type Strings = typeof defaultStrings;
