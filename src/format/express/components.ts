import {isCosmetic} from '../../protocol/cosmetic.ts';
import {quote} from '../../protocol/errors.ts';
import {put, type Json} from '../../protocol/json.ts';
import type {Shape} from '../../protocol/shape.ts';
import {nameArguments, positionsOf, type Arguments} from './arguments.ts';
import {
  builtIn,
  checkComplete,
  compileArgument,
  compileChecks,
  findEntry,
  keywordOf,
  MAP_OF_VALUES,
  ofType,
  requireModern,
  stringOf,
} from './calls.ts';
import {isIdentifier, CompileError, type SyntaxNode} from './syntax.ts';
import type {Compilation, Component} from './compilation.ts';
import type {Entry} from './vocabulary.ts';

const CHILD: Shape = {kind: 'child'};
const RESERVED = ['id', 'catalogId', 'checks', 'accessibility', 'extensions'];
const COMMON = builtIn([], {accessibility: MAP_OF_VALUES, extensions: ofType('object')});

/** What can be shown of a string that is still arriving: half of an address leads somewhere else, and half of a character is none. */
export const textSoFar = (text: string): string =>
  /^(?:https?:|data:|www\.)/i.test(text) ? '' : text.replace(/[\ud800-\udbff]$/, '');

export const holdsChildren = (shape: Shape): boolean =>
  shape.kind === 'child' ||
  shape.kind === 'children' ||
  (shape.kind === 'list' && holdsChildren(shape.item)) ||
  (shape.kind === 'object' && Object.values(shape.properties).some(holdsChildren));

/**
 * Cuts the arguments of an unfinished component down to what is safe to draw. Only text and containers are drawn
 * early: an input could still be given `"obscured"`, and a button its checks.
 */
function trimUnfinished(call: SyntaxNode, {signature, isMacro}: Entry, named: Arguments): void {
  let shows = false;
  for (const [name, argument] of named) {
    const shape = signature.shape.properties[name];
    const text = name === 'text' && argument.kind === 'literal' && textSoFar(String(argument.value));
    if (text && argument.open) named.set(name, {...argument, value: text, open: false});
    if (text || (shape && holdsChildren(shape))) shows = true;
    else if (argument.open) named.delete(name);
  }
  if (!shows || signature.interactive || isMacro) throw new CompileError(call, 'Unfinished');
}

export function explicitId(compilation: Compilation, call: SyntaxNode): string | undefined {
  const argument = keywordOf(call, 'id');
  const id = stringOf(compilation, argument);
  if (argument && id !== undefined && compilation.symbols.vocabulary.spelling.modern && !isIdentifier(id)) {
    throw new CompileError(argument, `The id ${quote(id)} must be made of letters, digits and "_" in A2UI 1.0`);
  }
  return id;
}

/** Adds a component, and those written inside it, to the compilation. */
export function compileComponent(compilation: Compilation, call: SyntaxNode, id: string): void {
  const {peek} = compilation;
  const {spelling} = compilation.symbols.vocabulary;
  const entry = findEntry(compilation, 'components', call);
  const {signature, catalogId} = entry;
  const component: Component = {id, component: call.text};
  if (catalogId) component['@catalogId'] = catalogId;
  compilation.components.push({component, call});
  compilation.charge(2 * id.length + 30 + call.items.length, call);

  const checks: SyntaxNode[] = [];
  const items = call.items.filter((item) => {
    const value = peek(item);
    const first = value.kind === 'list' && value.items.length ? peek(value.items[0]) : value;
    const isCheck = item.key === undefined ? first.kind === 'check' : item.key === 'checks' && value.kind !== 'skip';
    if (isCheck) checks.push(item);
    return !isCheck;
  });
  const isOwn = (name: string): boolean => Object.hasOwn(signature.properties, name);
  const names = positionsOf(call, entry, items, peek);
  // A name beyond the last position may yet turn out to hold checks.
  for (let i = names.length; i < items.length; i++) if (items[i].key === undefined) compilation.lacks(peek(items[i]));
  const accepts = (name: string): boolean => isOwn(name) || RESERVED.includes(name) || isCosmetic(name);
  const named = nameArguments(call, items, names, accepts, peek);
  if (call.open) trimUnfinished(call, entry, named);

  for (const [name, argument] of named) {
    if (isOwn(name)) {
      put(component, name, compileArgument(compilation, call, entry, name, argument, `${id}_${name}`));
      const {kind, text} = peek(argument);
      if (kind === 'path' && text[0] === '/') compilation.bindings.push([text, name === 'text']);
    } else if (name === 'accessibility') {
      component[spelling.accessibility] = compileArgument(compilation, call, COMMON, name, argument);
    } else if (name === 'extensions') {
      requireModern(compilation, argument, 'extensions=');
      component['@metadata'] = {extensions: compileArgument(compilation, call, COMMON, name, argument)};
    } else if (isCosmetic(name)) {
      compilation.leftOut.push(new CompileError(argument, `${call.text} has no ${quote(name)}, which is left out`));
    }
  }
  if (checks.length) {
    if (!signature.checkable && !entry.isMacro) throw new CompileError(checks[0], `${call.text} takes no checks`);
    checks[0].parameter = spelling.checks;
    compilation.checked = named.get('value');
    component[spelling.checks] = checks.flatMap((item) => compileChecks(compilation, item));
    compilation.checked = undefined;
  }
  checkComplete(compilation, call, entry, component);
}

/** The id of a child that is named, written inline, or given as a string. */
export function compileChild(compilation: Compilation, child: SyntaxNode, inlineId?: string): string {
  const {variables, vocabulary} = compilation.symbols;
  if (child.kind === 'call' && vocabulary.isComponent(child.text) !== false) {
    const id =
      explicitId(compilation, child) ?? inlineId?.replace(/\P{XID_Continue}/gu, '_') ?? compilation.anonymousId();
    compileComponent(compilation, child, id);
    return id;
  }
  if (child.kind !== 'name' && (child.kind !== 'literal' || typeof child.value !== 'string' || child.open)) {
    throw new CompileError(child, 'Expected a component or its name');
  }
  // A name that was joined from two lines is a guess until it is defined.
  if (child.items.length) compilation.lacks(child);
  const id = child.kind === 'name' ? (variables.get(child.text)?.id ?? child.text) : (child.value as string);
  compilation.references.push([id, child]);
  return id;
}

export function compileChildren(compilation: Compilation, children: SyntaxNode, id?: string): Json {
  if (children.kind === 'list') return compilation.items(children, CHILD, id);
  if (compilation.lacks(children)) return null;
  if (children.kind === 'path') throw new CompileError(children, 'Children from data need _template(path, component)');
  if (children.kind !== 'call' || children.text !== '_template') {
    return [compileChild(compilation, children, id && `${id}_0`)];
  }
  const [list, item] = children.items;
  const path = list && compilation.peek(list);
  if (path && compilation.lacks(path)) return null;
  if (children.items.length !== 2 || path.kind !== 'path' || children.open) {
    throw CompileError.syntax(children, '_template takes a path and a component');
  }
  return {path: path.text, componentId: compilation.value(item, CHILD)};
}
