// Turns v0.8's components into the form of v0.9.
import type {Codec} from '../codec.ts';
import {isObject, mapValues, member, put, type Json, type JsonObject} from '../json.ts';
import {invalid, type Trail} from '../validation.ts';

/** On a binding: the literal that v0.8 allows beside a path. */
export const INITIAL = Symbol('initial');

const LITERAL = /^literal(?:String|Number|Boolean|Array|Object)?$/;

function toValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(toValue);
  if (!isObject(value)) return value;
  const keys = Object.keys(value);
  const key = keys.find((name) => LITERAL.test(name));
  if (key && keys.length === 1) return value[key];
  if (key && keys.length === 2 && 'path' in value) return {path: value.path, [INITIAL]: value[key]} as JsonObject;
  return mapValues(value, toValue);
}

function toChildren(value: Json): Json {
  if (!isObject(value)) return value;
  const {explicitList, template, ...rest} = value;
  if (!isObject(template)) return explicitList && !Object.keys(rest).length ? explicitList : value;
  const {dataBinding: path, ...others} = template;
  return {...rest, ...others, path};
}

function toAction(value: Json, key: string): Json {
  if (!isObject(value) || !Array.isArray(value.context)) return {event: toValue(value)};
  const context: JsonObject = {};
  for (const [index, entry] of value.context.entries()) {
    const name = member(entry, 'key');
    const item = member(entry, 'value');
    if (typeof name !== 'string' || item === undefined) {
      throw invalid([key, 'context', index], 'needs a "key" and a "value"');
    }
    put(context, name, toValue(item));
  }
  return {event: {...value, context}};
}

/** The one type that a v0.8 component names, and the properties under it. */
export function unwrap({component}: JsonObject): {type: string; body: JsonObject} {
  const types = isObject(component) ? Object.keys(component) : [];
  const body = member(component, types[0]);
  if (types.length !== 1 || !isObject(body)) throw invalid(['component'], 'must be an object such as {"Text": {…}}');
  return {type: types[0], body};
}

export const readProperties: Codec['readProperties'] = (source, {shape}, spelling, unknown) => {
  const kindOf = (name: string) => (Object.hasOwn(shape.properties, name) ? shape.properties[name].kind : undefined);
  let {body} = unwrap(source);
  // A page's own component may share a name with a standard one and keep v0.8's names for its properties.
  const laterNames = Object.values(spelling?.renamed ?? {});
  const applies = !laterNames.length || laterNames.some(kindOf);
  const {renamed = {}, ignored = [], content, convert} = (applies && spelling) || {};
  if (content && 'literalString' in body && !(content in body)) body = {[content]: body};

  const properties: JsonObject = {};
  for (const [key, value] of Object.entries(body)) {
    const isRenamed = Object.hasOwn(renamed, key);
    const name = isRenamed ? renamed[key] : key;
    const kind = applies && !isRenamed && laterNames.includes(key) ? undefined : kindOf(name);
    if (kind === 'action') properties[name] = toAction(value, key);
    else if (kind === 'children') properties[name] = toChildren(value);
    else if (kind) properties[name] = toValue(value);
    else if (!ignored.includes(key)) unknown.push([key]);
  }
  for (const key in source) {
    const isKnown = key === 'weight' ? typeof source.weight === 'number' : key === 'id' || key === 'component';
    if (!isKnown) unknown.push([key]);
  }
  convert?.(properties, body);
  return properties;
};

export const placeInSource: Codec['placeInSource'] = (source, place, spelling) => {
  const [type, body] = (isObject(source.component) && Object.entries(source.component)[0]) || [];
  if (!type || /^(?:id|weight|component)$/.test(place[0] ?? 'id') || place[0] in source) return [...place];
  const trail: Trail = ['component', type];
  const renamed = Object.entries(spelling?.renamed ?? {});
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
    else if (trail.length === 2) {
      const oldNames = renamed.filter(([, name]) => name === key).map(([old]) => old);
      enter(oldNames.find((old) => member(value, old) !== undefined) ?? oldNames[0] ?? key);
    } else if (key !== 'event') enter(key);
  }
  return trail;
};
