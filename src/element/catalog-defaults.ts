import {defaultStrings, type Strings} from '../view/strings.ts';
import {surfaceStyles} from '../view/theme.ts';
import css from './element.css';

let ownSheet: CSSStyleSheet | undefined;

/** The look and the words that every element starts with. The entry file gives it those of the default catalog. */
export const catalogDefaults = {
  styleSheets: (): CSSStyleSheet[] => [],
  strings: defaultStrings as Strings,
};

export function styleSheets(): CSSStyleSheet[] {
  if (!ownSheet) {
    ownSheet = new CSSStyleSheet();
    ownSheet.replaceSync(surfaceStyles + css);
  }
  return [ownSheet, ...catalogDefaults.styleSheets()];
}
