// v0.8's data, which is written as lists of typed entries.
import {insert, isObject, member, parseJson, type Intake, type Json, type JsonObject} from '../json.ts';
import {invalid, UNKNOWN, validate, wireSpec, type Trail} from '../validation.ts';

/** v0.8 has no escapes, and takes `a.b[0]` for `a/b/0`. */
export const parseV08Path = (path: string): string[] => path.split(/[/.[\]]/).filter(Boolean);

/** Typed text may look like JSON, so in a marked write this opens what is meant as such. No input gives it first. */
export const TYPED_JSON = '\r';

/** The one entry that sets a path to a value. */
export function valueToEntry(value: Json, marked: boolean): JsonObject {
  const key = '.';
  if (value === null) return {key};
  if (typeof value === 'number') return {key, valueNumber: value};
  if (typeof value === 'boolean') return {key, valueBoolean: value};
  if (typeof value === 'string') return {key, valueString: value};
  // JSON in a string is the one form of v0.8 that holds arrays and any key.
  return {key, valueString: (marked ? TYPED_JSON : '') + JSON.stringify(value)};
}

/** Lists come as JSON in a string, for want of a list type. */
function parseEmbedded(text: string, intake: Intake, depth: number): Json {
  const parsed = /^\s*[[{]/.test(text) && parseJson(text);
  if (!parsed) return text;
  intake.size -= text.length;
  return intake.copy(parsed, depth);
}

/** The value that the `contents` of a `dataModelUpdate` stand for. */
export function contentsToValue(contents: Json[], intake: Intake, trail: Trail = ['contents']): Json {
  const entryValue = (entry: Json, at: Trail): Json => {
    const spec = wireSpec('entry', '0.8');
    validate(spec, entry, at);
    const stray = Object.keys(entry).find((key) => !Object.hasOwn(spec.shape.properties, key));
    if (stray !== undefined) throw invalid([...at, stray], UNKNOWN);
    const {valueString, valueMap, valueArray} = entry;
    if (valueMap) return contentsToValue(valueMap as Json[], intake, [...at, 'valueMap']);
    if (valueArray) {
      const isEntry = (item: Json) =>
        isObject(item) && Object.keys(item).some((key) => key !== 'key' && key in spec.shape.properties);
      return (valueArray as Json[]).map((item, index) =>
        isEntry(item) ? entryValue({key: '', ...(item as JsonObject)}, [...at, 'valueArray', index]) : item,
      );
    }
    if (valueString !== undefined) return parseEmbedded(valueString as string, intake, at.length / 2);
    return entry.valueNumber ?? entry.valueBoolean ?? null;
  };

  const result: JsonObject = {};
  for (const [index, entry] of contents.entries()) {
    const value = entryValue(entry, [...trail, index]);
    const {key} = entry as {key: string};
    if (key === '.' && contents.length === 1) return value;
    const path = parseV08Path(key);
    // A dotted key nests its value, which must stay within the limit like any other.
    if (path.length > 1) intake.enter(trail.length + path.length);
    const last = path.pop() ?? key;
    let holder = result;
    for (const step of path) {
      if (!isObject(member(holder, step))) insert(holder, step, {});
      holder = holder[step] as JsonObject;
    }
    insert(holder, last, value);
  }
  return result;
}
