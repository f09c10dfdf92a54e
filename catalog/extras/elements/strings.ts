import type {ComponentHost} from '../../../src/index.ts';

const defaults = {
  table: 'Table',
  chart: 'Chart',
  progress: 'Progress',
  chartData: 'Data',
  noData: 'No data',
  other: 'Other',
  yes: 'Yes',
  no: 'No',
};

/** The words of the extras, with the element's own and any that the page has replaced. */
export const stringsOf = ({strings}: ComponentHost): typeof defaults & ComponentHost['strings'] => ({
  ...defaults,
  ...strings,
});
