import type {ComponentHost} from '../../../src/view/component.ts';
import {defaultStrings} from '../../../src/view/strings.ts';

/** The host of an element that a page has made by itself, outside any surface. */
export const standaloneHost: ComponentHost = {
  componentId: '',
  get locale() {
    return document.documentElement.lang || navigator.language;
  },
  markdown: true,
  strings: defaultStrings,
  streaming: false,
  readonly: false,
  busy: false,
  failure: undefined,
  mediaWaiting: false,
  upload: undefined,
  link: (url) => url,
  typedRanges: () => [],
  write() {},
  submit: () => false,
  validate: () => true,
  claim: () => true,
  spend() {},
  report: (code, message) => console.warn(`[a2ui-surface] ${code}: ${message}`),
};
