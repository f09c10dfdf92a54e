import {quote} from '../../protocol/errors.ts';
import {isObject, mapValues, member, put, type Json, type JsonObject} from '../../protocol/json.ts';
import {parsePointer} from '../../protocol/pointer.ts';
import type {Shape, Validator} from '../../protocol/shape.ts';
import {breach} from '../../protocol/validation.ts';
import type {Section} from '../format.ts';
import {nameArguments, takes, type Arguments} from './arguments.ts';
import {CompileError, nodeAt, type SyntaxNode} from './syntax.ts';
import type {Compilation} from './compilation.ts';
import type {Entry} from './vocabulary.ts';

export const ANY: Shape = {kind: 'dynamic', type: 'any'};
export const LITERAL: Shape = {kind: 'static'};

type Parameter = Shape & {validate?: Validator};

/** Something that the language itself defines. */
export function builtIn(required: string[], properties: Record<string, Parameter>): Entry {
  const spec = {shape: {kind: 'object' as const, properties}, required};
  return {signature: {...spec, properties: mapValues(properties, () => ({})), rules: []}, spec};
}

/** A parameter that takes one type of JSON. */
export function ofType(type: 'string' | 'boolean' | 'object', shape = LITERAL): Parameter {
  const fits = (value: unknown): boolean => (type === 'object' ? isObject(value) : typeof value === type);
  return {...shape, validate: Object.assign(fits, {errors: [{keyword: 'type', params: {type}}]})};
}

export const MAP_OF_VALUES = ofType('object', {kind: 'object', properties: {}, rest: ANY});
const EVENT = builtIn(['name'], {name: ofType('string'), context: MAP_OF_VALUES, userMessage: ANY});
const INDEX = builtIn([], {offset: {kind: 'dynamic', type: 'number'}});

function takesOptions(schema: JsonObject | undefined): boolean {
  const fields = member(schema?.items, 'properties');
  return Boolean(member(fields, 'label') && member(fields, 'value'));
}

/** Says what a validator found in a call's arguments, at the value where it lies. `trail` leads to what it judged. */
function explain(
  compilation: Compilation,
  call: SyntaxNode,
  values: JsonObject,
  validator: Validator,
  trail: string[],
) {
  const {message, path = ''} = breach(validator, trail);
  const keys = parsePointer(path);
  const value = keys.reduce<Json | undefined>(member, values);
  const subject = (inner: string[]): string => (inner.length ? `${call.text}'s ${inner.join('/')}` : call.text);
  const given = typeof value === 'string' && validator.errors?.[0].keyword === 'enum' ? `, not ${quote(value)}` : '';
  const cause =
    value === undefined
      ? `${subject(keys.slice(0, -1))} needs "${keys.at(-1)}"`
      : `${subject(keys)} ${message}${given}`;
  return new CompileError(compilation.peek(nodeAt(call, keys, compilation.peek)), cause);
}

const SCALARS = ['string', 'number', 'boolean'];
const isComputed = (value: Json): boolean =>
  isObject(value) && ('@path' in value || '@call' in value || 'path' in value || 'call' in value);

/** Compiles one argument, and holds it against the catalog's validator. */
export function compileArgument(
  compilation: Compilation,
  call: SyntaxNode,
  {signature, spec}: Entry,
  name: string,
  argument: SyntaxNode,
  id?: string,
): Json {
  const schema = member(signature.properties, name) as JsonObject | undefined;
  const shape = schema ? signature.shape.properties[name] : ANY;
  let value = compilation.value(argument, shape, id);
  if (Array.isArray(value) && takesOptions(schema)) {
    value = value.map((option) => (typeof option === 'string' ? {label: option, value: option} : option));
  }
  if (compilation.missing || !schema) return value;
  // A validator lets any object stand for a binding, and its own words would offer one.
  if (shape.kind === 'dynamic' && typeof value !== shape.type && SCALARS.includes(shape.type) && !isComputed(value)) {
    throw new CompileError(compilation.peek(argument), `${call.text}'s ${name} must be a ${shape.type}`);
  }
  const validator = spec?.shape.properties[name]?.validate;
  if (validator && !validator(value)) throw explain(compilation, call, {[name]: value}, validator, [name]);
  return value;
}

export function checkComplete(compilation: Compilation, call: SyntaxNode, entry: Entry, values: JsonObject): void {
  for (const name of entry.signature.required) {
    if (!Object.hasOwn(values, name)) throw new CompileError(call, `${call.text} needs "${name}"`);
  }
  const rules = entry.spec?.validate;
  if (rules && !rules(values)) throw explain(compilation, call, values, rules, []);
}

function compileNamed(compilation: Compilation, call: SyntaxNode, entry: Entry, named: Arguments): JsonObject {
  const values: JsonObject = {};
  for (const [name, item] of named) put(values, name, compileArgument(compilation, call, entry, name, item));
  checkComplete(compilation, call, entry, values);
  return values;
}

/** The arguments of a call that takes them by position or by keyword. */
export function compileArguments(
  compilation: Compilation,
  call: SyntaxNode,
  entry: Entry,
  items = call.items,
): JsonObject {
  const {properties, shape} = entry.signature;
  const names = Object.keys(properties);
  const accepts = (keyword: string): boolean => names.includes(keyword) || shape.rest !== undefined;
  return compileNamed(compilation, call, entry, nameArguments(call, items, names, accepts, compilation.peek));
}

export function requireModern(compilation: Compilation, place: SyntaxNode, feature: string): void {
  if (!compilation.symbols.vocabulary.spelling.modern) throw new CompileError(place, `${feature} needs A2UI 1.0`);
}

/** The string that an argument such as `id=` or `catalogId=` holds. */
export function stringOf(compilation: Compilation, argument: SyntaxNode | undefined): string | undefined {
  if (!argument) return undefined;
  const value = compilation.value(argument, LITERAL);
  if (typeof value !== 'string')
    throw new CompileError(argument, `${quote(argument.key ?? 'message')} must be a string`);
  return value;
}

export const keywordOf = ({items}: SyntaxNode, key: string): SyntaxNode | undefined =>
  items.find((item) => item.key === key);

export function findEntry(
  compilation: Compilation,
  section: Section,
  call: SyntaxNode,
  catalog = keywordOf(call, 'catalogId'),
): Entry {
  if (catalog) requireModern(compilation, catalog, 'catalogId=');
  return compilation.symbols.vocabulary.find(section, call, stringOf(compilation, catalog));
}

function callOf(compilation: Compilation, name: string, args: JsonObject, catalogId?: string): JsonObject {
  const call: JsonObject = {[compilation.symbols.vocabulary.spelling.call]: name};
  if (catalogId) call.catalogId = catalogId;
  if (name !== '@index' || 'offset' in args) call.args = args;
  return call;
}

export function compileCall(compilation: Compilation, call: SyntaxNode): JsonObject {
  const name = call.text;
  if (name === 'Event') throw new CompileError(call, 'Event can only be an action');
  if (name === '_template') throw new CompileError(call, '_template can only stand for a list of children');
  if (name === '@index') {
    requireModern(compilation, call, name);
    return callOf(compilation, name, compileArguments(compilation, call, INDEX));
  }
  const entry = findEntry(compilation, 'functions', call);
  const items = call.items.filter((item) => item.key !== 'catalogId');
  return callOf(compilation, name, compileArguments(compilation, call, entry, items), entry.catalogId);
}

export function compileAction(compilation: Compilation, action: SyntaxNode): JsonObject {
  if (action.kind !== 'call' || action.open || compilation.symbols.vocabulary.isComponent(action.text)) {
    throw new CompileError(action, 'An action must be Event("name") or a function call');
  }
  if (action.text !== 'Event') return {functionCall: compileCall(compilation, action)};
  const event = compileArguments(compilation, action, EVENT);
  if ('userMessage' in event) requireModern(compilation, action, 'userMessage');
  return {event};
}

/** Compiles `?name(arguments, "message")`. */
export function compileCondition(
  compilation: Compilation,
  check: SyntaxNode,
): {condition: JsonObject; message: string} {
  const {peek, checked} = compilation;
  const options = check.items.find((item) => peek(item).kind === 'map' && peek(item).items[0]?.key === 'catalogId');
  if (options && peek(options).items.length > 1)
    throw new CompileError(options, 'The only option of a check is catalogId');
  const entry = findEntry(compilation, 'functions', check, keywordOf(peek(options ?? check), 'catalogId'));
  const {signature, catalogId} = entry;
  const names = Object.keys(signature.properties);
  const items = check.items.filter((item) => item !== options && item.key === undefined);
  const keywords = check.items.filter((item) => item.key !== undefined && item.key !== 'catalogId');
  for (const item of items) compilation.lacks(peek(item));

  const written = items.length > 0 && /^(?:path|call|check)$/.test(peek(items[0]).kind);
  const takesValue = names.length > 0 && signature.shape.properties[names[0]].kind !== 'list';
  if (takesValue && !written && !keywordOf(check, names[0])) {
    if (!checked) throw new CompileError(check, `?${check.text} needs a path to check, as this component has no value`);
    items.unshift({...checked, key: undefined});
  }
  const last = items.length - 1;
  const slot = signature.properties[names[last]];
  const noText = !slot || ((takes(slot, 'number') || takes(slot, 'boolean')) && !takes(slot, 'string'));
  const endsInMessage = last >= (takesValue ? 1 : 0) && noText && typeof peek(items[last]).value === 'string';
  const ending = endsInMessage ? items.pop() : undefined;
  const accepts = (keyword: string): boolean => names.includes(keyword) || keyword === 'message';
  const named = nameArguments(check, [...items, ...keywords], names, accepts, peek);
  const message = stringOf(compilation, ending ?? (names.includes('message') ? undefined : named.get('message')));
  if (!names.includes('message')) named.delete('message');

  const args = compileNamed(compilation, check, entry, named);
  return {
    condition: callOf(compilation, check.text, args, catalogId),
    message: message ?? `${check.text[0].toUpperCase()}${check.text.slice(1)} check failed`,
  };
}

const RULE: Shape = {kind: 'object', properties: {condition: ANY, message: LITERAL}};

/** Compiles a check or a list of them. A map with a `condition` is a check written out. */
export function compileChecks(compilation: Compilation, checks: SyntaxNode): Json[] {
  const list = compilation.peek(checks);
  return (list.kind === 'list' ? list.items : [list]).map((item) => {
    const check = compilation.peek(item);
    compilation.charge(40 + check.items.length, item);
    if (check.kind === 'check') return compileCondition(compilation, check);
    const rule = compilation.value(item, RULE);
    if (!isObject(rule) || !('condition' in rule)) throw new CompileError(item, 'Expected a check, such as ?required');
    return rule;
  });
}
