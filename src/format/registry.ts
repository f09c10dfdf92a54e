import type {Format} from './format.ts';
import {jsonFormat} from './json.ts';

/** One for the page, even if it has both the script and the modules. */
const formats = ((globalThis as Record<symbol, Map<string, Format>>)[Symbol.for('a2ui-surface.formats')] ??= new Map([
  ['json', jsonFormat],
]));

/** Makes a format available as `format="name"`. A later definition replaces an earlier one. */
export function defineFormat(name: string, format: Format): void {
  if (typeof format?.read !== 'function') throw new TypeError(`The format "${name}" needs a read function.`);
  formats.set(name, format);
}

export const formatNamed = (name: string): Format | undefined => formats.get(name);
