import type {Format} from './format.ts';
import {jsonFormat} from './json.ts';

/** One for the page, even if it has both the script and the modules. */
const SHARED = Symbol.for('a2ui-surface.formats');
const page = globalThis as Record<symbol, Map<string, Format>>;
page[SHARED] ??= new Map([['json', jsonFormat]]);
const formats = page[SHARED];

/** Makes a format available as `format="name"`. A later definition replaces an earlier one. */
export function defineFormat(name: string, format: Format): void {
  if (typeof format?.read !== 'function') throw new TypeError(`The format "${name}" needs a read function.`);
  formats.set(name, format);
}

export const formatNamed = (name: string): Format | undefined => formats.get(name);
