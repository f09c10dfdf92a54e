import type {Signature} from '../../compile/describe.ts';
import {quote} from '../../protocol/errors.ts';
import {isObject, member, put, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Shape} from '../../protocol/shape.ts';
import {nameArguments, type Arguments} from './arguments.ts';
import {problemWith, takes} from './schema-check.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';
import type {Compilation} from './compilation.ts';
import type {Entry} from './vocabulary.ts';

export const ANY: Shape = {kind: 'dynamic', type: 'any'};
export const LITERAL: Shape = {kind: 'static'};

/** The signature of something that the language itself defines. */
export const builtIn = (required: string[], parameters: Record<string, [Shape, JsonObject]>): Signature => {
  const column = (i: number) => Object.fromEntries(Object.entries(parameters).map(([name, pair]) => [name, pair[i]]));
  return {
    properties: column(1) as Signature['properties'],
    shape: {kind: 'object', properties: column(0) as Record<string, Shape>},
    required,
    rules: [],
  };
};

export const literalOf = (type: string): [Shape, JsonObject] => [LITERAL, {type}];

const EVENT = builtIn(['name'], {
  name: literalOf('string'),
  context: [{kind: 'object', properties: {}, rest: ANY}, {type: 'object'}],
  userMessage: [ANY, {$ref: 'DynamicString'}],
});
const INDEX = builtIn([], {offset: [ANY, {$ref: 'DynamicNumber'}]});

function takesOptions(schema: JsonObject | undefined): boolean {
  const fields = member(schema?.items, 'properties');
  return Boolean(member(fields, 'label') && member(fields, 'value'));
}

/** Compiles one argument and holds it against its schema. */
export function compileArgument(
  compilation: Compilation,
  call: SyntaxNode,
  {properties, shape}: Signature,
  name: string,
  argument: SyntaxNode,
  id?: string,
): Json {
  const schema = member(properties, name) as JsonObject | undefined;
  let value = compilation.value(argument, schema ? shape.properties[name] : ANY, id);
  if (Array.isArray(value) && takesOptions(schema)) {
    value = value.map((option) => (typeof option === 'string' ? {label: option, value: option} : option));
  }
  const problem = schema && !compilation.missing && problemWith(value, schema);
  if (problem) throw new CompileError(argument, `${call.text}'s ${name}${problem}`);
  return value;
}

export function checkComplete(call: SyntaxNode, {required, rules}: Signature, values: JsonObject): void {
  for (const name of required)
    if (!Object.hasOwn(values, name)) throw new CompileError(call, `${call.text} needs "${name}"`);
  for (const rule of rules) {
    const problem = problemWith(values, rule);
    if (problem) throw new CompileError(call, call.text + problem);
  }
}

function compileNamed(compilation: Compilation, call: SyntaxNode, signature: Signature, named: Arguments): JsonObject {
  const values: JsonObject = {};
  for (const [name, item] of named) put(values, name, compileArgument(compilation, call, signature, name, item));
  checkComplete(call, signature, values);
  return values;
}

/** The arguments of a call that takes them by position or by keyword. */
export function compileArguments(
  compilation: Compilation,
  call: SyntaxNode,
  signature: Signature,
  items = call.items,
): JsonObject {
  const names = Object.keys(signature.properties);
  const accepts = (keyword: string): boolean => names.includes(keyword) || signature.shape.rest !== undefined;
  return compileNamed(compilation, call, signature, nameArguments(call, items, names, accepts, compilation.peek));
}

export function requireModern(compilation: Compilation, place: SyntaxNode, feature: string): void {
  if (!compilation.symbols.vocabulary.spelling.modern) throw new CompileError(place, `${feature} needs A2UI 1.0`);
}

/** The string that an argument such as `id=` or `catalogId=` holds. */
export function stringOf(compilation: Compilation, argument: SyntaxNode | undefined): string | undefined {
  if (!argument) return undefined;
  const value = compilation.value(argument, LITERAL);
  if (typeof value !== 'string') throw new CompileError(argument, `${quote(argument.key!)} must be a string`);
  return value;
}

export const keywordOf = ({items}: SyntaxNode, key: string): SyntaxNode | undefined =>
  items.find((item) => item.key === key);

export function findEntry(
  compilation: Compilation,
  section: 'components' | 'functions',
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
  const {signature, catalogId} = findEntry(compilation, 'functions', call);
  const items = call.items.filter((item) => item.key !== 'catalogId');
  return callOf(compilation, name, compileArguments(compilation, call, signature, items), catalogId);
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
  const {signature, catalogId} = findEntry(
    compilation,
    'functions',
    check,
    keywordOf(peek(options ?? check), 'catalogId'),
  );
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
  const ending = last >= Number(takesValue) && noText && typeof peek(items[last]).value === 'string' && items.pop();
  const accepts = (keyword: string): boolean => names.includes(keyword) || keyword === 'message';
  const named = nameArguments(check, [...items, ...keywords], names, accepts, peek);
  const message = stringOf(compilation, ending || (names.includes('message') ? undefined : named.get('message')));
  if (!names.includes('message')) named.delete('message');

  const args = compileNamed(compilation, check, signature, named);
  return {
    condition: callOf(compilation, check.text, args, catalogId),
    message: message ?? `${check.text[0].toUpperCase()}${check.text.slice(1)} check failed`,
  };
}

const RULE: Shape = {kind: 'object', properties: {condition: ANY, message: LITERAL}};
const RULE_SCHEMA: JsonObject = {
  type: 'object',
  properties: {condition: {$ref: 'DynamicBoolean'}, message: {type: 'string'}},
  required: ['condition'],
  additionalProperties: false,
};

/** Compiles a check or a list of them. A map with a `condition` is a check written out. */
export function compileChecks(compilation: Compilation, checks: SyntaxNode): Json[] {
  const list = compilation.peek(checks);
  return (list.kind === 'list' ? list.items : [list]).map((item) => {
    const check = compilation.peek(item);
    compilation.charge(40 + check.items.length, item);
    if (check.kind === 'check') return compileCondition(compilation, check);
    const rule = compilation.value(item, RULE);
    if (!isObject(rule) || problemWith(rule, RULE_SCHEMA))
      throw new CompileError(item, 'Expected a check, such as ?required');
    return rule;
  });
}
