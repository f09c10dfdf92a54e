import {quote} from '../../protocol/errors.ts';
import {put, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Shape} from '../../protocol/shape.ts';
import {ANY, compileAction, compileCall, compileCondition, LITERAL} from './calls.ts';
import type {Compilation} from './compilation.ts';
import {compileChild, compileChildren} from './components.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';
import {shapeAt} from './vocabulary.ts';

function compileMap(compilation: Compilation, {items}: SyntaxNode, shape: Shape, computed: boolean): JsonObject {
  const escapes = computed && compilation.symbols.vocabulary.spelling.modern;
  const map: JsonObject = {};
  for (const item of items) {
    const {key} = item;
    if (key === undefined) continue;
    compilation.charge(key.length, item);
    const inner = shapeAt(shape, key) ?? (computed ? ANY : LITERAL);
    put(map, escapes && key[0] === '@' ? `@${key}` : key, compilation.value(item, inner));
  }
  return map;
}

/** Compiles a value, whose variables have been followed, as the shape of its slot asks. */
export function compileValue(compilation: Compilation, node: SyntaxNode, shape: Shape, id?: string): Json {
  if (shape.kind === 'child') return compileChild(compilation, node, id);
  if (shape.kind === 'children') return compileChildren(compilation, node, id);
  if (compilation.lacks(node)) return null;
  if (shape.kind === 'action') return compileAction(compilation, node);

  const {kind, text} = node;
  const {vocabulary} = compilation.symbols;
  const computed = shape.kind === 'dynamic' || shape.kind === 'url';
  if (node.open && shape.kind !== 'list' && shape.kind !== 'object') throw new CompileError(node, 'Unfinished');
  if (kind === 'literal') return node.value;
  if (kind === 'list')
    return compilation.items(node, shape.kind === 'list' ? shape.item : computed ? ANY : LITERAL, id);
  if (kind === 'map') return compileMap(compilation, node, shape, computed);
  if (kind === 'skip') throw new CompileError(node, '"_" can only stand for an argument');
  if (kind === 'name' || (kind === 'call' && vocabulary.isComponent(text))) {
    throw new CompileError(node, `${quote(text)} is a component, and a value is needed here`);
  }
  if (!computed) throw new CompileError(node, 'Only a literal can stand here, not a path or a call');
  if (kind === 'call') return compileCall(compilation, node);
  if (kind === 'check') return compileCondition(compilation, node).condition;
  return {[vocabulary.spelling.path]: text};
}
