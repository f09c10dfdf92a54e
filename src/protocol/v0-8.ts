import type {ComponentType} from './catalog.ts';
import {insert, isObject, mapValues, member, put, type Intake, type Json, type JsonObject} from './json.ts';
import type {Path} from './pointer.ts';
import {invalid, UNKNOWN, unknownKeys, validate, wireSpec, type Trail} from './validation.ts';

/** Turns v0.8's components and data into the form of v0.9. */

/** On a binding: the literal that v0.8 allows beside a path. */
export const INITIAL = Symbol('initial');

const AXES = {distribution: 'justify', alignment: 'align'};
const RENAMED: Record<string, Record<string, string>> = {
  Text: {usageHint: 'variant'},
  Image: {usageHint: 'variant', altText: 'description'},
  Row: AXES,
  Column: AXES,
  List: AXES,
  Tabs: {tabItems: 'tabs'},
  Modal: {entryPointChild: 'trigger', contentChild: 'content'},
  Button: {primary: 'variant'},
  TextField: {text: 'value', textFieldType: 'variant', value: 'value'},
  MultipleChoice: {selections: 'value', variant: 'displayStyle'},
  Slider: {minValue: 'min', maxValue: 'max'},
};
const LITERAL = /^literal(?:String|Number|Boolean|Array)$/;

/** v0.8 has no escapes, and takes `a.b[0]` for `a/b/0`. */
export const parseV08Path = (path: string): string[] => path.split(/[/.[\]]/).filter(Boolean);

function toValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(toValue);
  if (!isObject(value)) return value;
  const keys = Object.keys(value);
  const key = keys.find((name) => LITERAL.test(name));
  if (key && keys.length === 1) return value[key];
  if (key && keys.length === 2 && 'path' in value)
    return Object.assign({path: value.path} as JsonObject, {[INITIAL as symbol]: value[key]});
  return mapValues(value, toValue);
}

function toChildren(value: Json): Json {
  const {explicitList, template, ...rest} = isObject(value) ? value : ({} as JsonObject);
  if (!isObject(template)) return explicitList && !Object.keys(rest).length ? explicitList : value;
  const {dataBinding: path, ...others} = template;
  return {...rest, ...others, path};
}

function toAction(value: Json, key: string): Json {
  if (!isObject(value) || !Array.isArray(value.context)) return {event: toValue(value)};
  const context: JsonObject = {};
  value.context.forEach((entry, index) => {
    const [name, item] = [member(entry, 'key'), member(entry, 'value')];
    if (typeof name !== 'string' || item === undefined)
      throw invalid([key, 'context', index], 'needs a "key" and a "value"');
    put(context, name, toValue(item));
  });
  return {event: {...value, context}};
}

/** The one type that a v0.8 component names, and the properties under it. */
export function unwrapV08(wrapper: JsonObject): [type: string, body: JsonObject] {
  const entries = isObject(wrapper.component) ? Object.entries(wrapper.component) : [];
  if (entries.length !== 1 || !isObject(entries[0][1]))
    throw invalid(['component'], 'must be an object such as {"Text": {…}}');
  const [[type, body]] = entries as [string, JsonObject][];
  return [type, type === 'Text' && 'literalString' in body && !('text' in body) ? {text: body} : body];
}

/** The properties in their v0.9 names and forms. Those that only a later version has are added to `unknown`. */
export function fromV08(type: string, body: JsonObject, {spec}: ComponentType, unknown: Trail[]): JsonObject {
  const {properties} = spec.shape;
  // A page's own component may share a name with a basic one and keep v0.8's names for its properties.
  const isBasic = Object.hasOwn(RENAMED, type) && Object.values(RENAMED[type]).some((name) => name in properties);
  const renamed = isBasic ? RENAMED[type] : {};
  const result: JsonObject = {};
  for (const [key, value] of Object.entries(body)) {
    const name = (member(renamed, key) as string | undefined) ?? key;
    const shape = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (!shape || (!Object.hasOwn(renamed, key) && Object.values(renamed).includes(key))) unknown.push([key]);
    else if (shape.kind === 'action') result[name] = toAction(value, key);
    else if (shape.kind === 'children') result[name] = toChildren(value);
    else if (key === 'primary' && isBasic) {
      if (typeof value !== 'boolean') throw invalid([key], 'must be of type boolean');
      result[name] = value ? 'primary' : 'default';
    } else result[name] = key === 'fit' && value === 'scale-down' ? 'scaleDown' : toValue(value);
  }
  if (type === 'MultipleChoice' && isBasic) {
    result.variant = body.maxAllowedSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
  }
  return result;
}

/** Where a place in the result of `fromV08` stood in the component as it was sent. */
export function placeInV08(wrapper: JsonObject, place: Path): Trail {
  const [type, body] = (isObject(wrapper.component) && Object.entries(wrapper.component)[0]) || [];
  if (!type || /^(?:id|weight|component)$/.test(place[0] ?? 'id') || place[0] in wrapper) return [...place];
  const trail: Trail = ['component', type];
  const renamed = Object.entries(member(RENAMED, type) ?? {});
  let value = body;
  const enter = (key: string | number): void => {
    trail.push(key);
    value = member(value, String(key));
  };
  for (const key of place) {
    const holder = ['explicitList', 'template'].find((name) => member(value, name));
    if (holder && member(value, key) === undefined) enter(holder);
    const entry = Array.isArray(value) ? value.findIndex((item) => member(item, 'key') === key) : -1;
    if (entry >= 0) [entry, 'value'].forEach(enter);
    else if (member(value, key) !== undefined) enter(key);
    else if (holder && key === 'path') enter('dataBinding');
    else if (trail.length === 2) enter(renamed.find(([, name]) => name === key)?.[0] ?? key);
    else if (key !== 'event') enter(key);
  }
  return trail;
}

/** Lists come as JSON in a string, for want of a list type. */
function parseEmbedded(text: string, intake: Intake, depth: number): Json {
  if (!/^\s*[[{]/.test(text)) return text;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    return text;
  }
  intake.size -= text.length;
  return intake.copy(parsed, depth);
}

/** The value that the `contents` of a `dataModelUpdate` stand for. */
export function contentsToValue(contents: Json[], intake: Intake, trail: Trail = ['contents']): Json {
  const entryValue = (entry: Json, at: Trail): Json => {
    const spec = wireSpec('entry', '0.8');
    validate(spec, entry, at);
    const [stray] = unknownKeys(spec, entry);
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
