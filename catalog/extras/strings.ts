import type {ComponentHost} from '../../src/index.ts';

/** The words of the extras. A page replaces any of them through the element's `strings`. */
const defaults = {
  table: 'Table',
  chart: 'Chart',
  progress: 'Progress',
  chartData: 'Data',
  noData: 'No data',
  other: 'Other',
  yes: 'Yes',
  no: 'No',
  slider: 'Value',
  chooseOption: 'Choose one of the options.',
  removeItem: 'Remove {name}',
  rating: 'Rating',
  stars: '{value} of {max}',
  chooseFile: 'Choose a file, or drop it here',
  chooseFiles: 'Choose files, or drop them here',
  maxSize: 'Up to {size}',
  uploading: 'Uploading {name}',
  uploaded: '{name} is attached.',
  cancelUpload: 'Cancel {name}',
  uploadCancelled: 'The upload of {name} was cancelled.',
  uploadFailed: '{name} could not be uploaded. Please try again.',
  fileTooLarge: '{name} is too large. The limit is {size}.',
  filesTooLarge: '{name} does not fit. The limit is {size} for all files together.',
  wrongFileType: '{name} is not an accepted type of file ({types}).',
  oneFileOnly: 'Choose only one file.',
  back: 'Back',
  next: 'Next',
  step: 'Step {value} of {max}',
  done: 'Done',
  current: 'In progress',
  pending: 'Not yet',
  toneInfo: 'Information',
  toneSuccess: 'Success',
  toneWarning: 'Warning',
  toneDanger: 'Problem',
  code: 'Code',
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Selected: copy it by hand',
};

export type ExtrasStrings = typeof defaults;

/** The page's words for a key, or else ours, with each `{name}` filled in. */
export function wording(
  host: ComponentHost,
  key: keyof ExtrasStrings,
  values: Record<string, string | number> = {},
): string {
  const text = host.strings[key] ?? defaults[key];
  return text.replace(/\{(\w+)\}/g, (mark, name: string) => String(values[name] ?? mark));
}
