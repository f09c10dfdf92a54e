/** The words that the basic catalog's elements show or give to assistive technology. A page's `strings` replace them. */
export const basicStrings = {
  invalid: 'Check this value.',
  wrongFormat: 'This is not in the expected format.',
  unchecked: 'This value could not be checked. Please try again.',
  notANumber: 'Enter a number, such as {example}.',
  incompleteDate: 'Enter the whole date, with a year of four digits.',
  incompleteTime: 'Enter the whole time.',
  incompleteDateTime: 'Enter both the date, with a year of four digits, and the time.',
  outOfRange: 'This is outside the allowed range: {range}.',
  rangeBetween: '{min} to {max}',
  rangeFrom: '{min} or later',
  rangeUntil: '{max} or earlier',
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

export type BasicStrings = typeof basicStrings;
