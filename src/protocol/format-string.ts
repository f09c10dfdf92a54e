import type {Dialect} from './dialect.ts';
import {Fault, overLimit} from './errors.ts';
import type {Expression} from './expression.ts';
import {ExpressionReader} from './expression-reader.ts';
import {put, type Json, type JsonObject} from './json.ts';
import type {Limits} from './limits.ts';
import {unicodePattern} from './unicode-pattern.ts';
import {locate} from './validation.ts';

const SPACE = /\s*/y;
const OPENING = /\\?\$\{/g;
const QUOTED = /'[^'\\]*(?:\\[^][^'\\]*)*'|"[^"\\]*(?:\\[^][^"\\]*)*"/y;
const NUMBER = unicodePattern('[+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+)(?:[eE][+-]?\\d+)?(?![\\p{IDC}/.-])', 'y');
const WORD = unicodePattern('@?[\\p{IDC}/.~-]+', 'y');
const ESCAPES: Record<string, string> = {n: '\n', r: '\r', t: '\t'};

/** Splits a format string into text and values, with bindings and calls spelt as in a 1.0 message. */
function parse(text: string, limits: Limits): Json[] {
  let at = 0;
  const fail = (expected: string): never => {
    throw new Fault('EXPRESSION_ERROR', `A format string lacks ${expected} at character ${at + 1}.`);
  };
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const skip = (token: string): boolean => {
    match(SPACE);
    const found = text.startsWith(token, at);
    if (found) at += token.length;
    return found;
  };

  /** What stands between `${` and `}`. */
  function enclosed(depth: number): Json {
    const result = skip('}') ? undefined : value(depth + 1);
    if (result !== undefined && !skip('}')) fail('"}"');
    return result ?? '';
  }

  function value(depth: number): Json {
    if (depth > limits.depth) throw overLimit('depth', limits, 'The nesting of a format string');
    if (skip('${')) return enclosed(depth);
    const quoted = match(QUOTED);
    if (quoted) return quoted.slice(1, -1).replace(/\\([^])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
    const number = match(NUMBER());
    if (number) return Number(number);
    const word = match(WORD()) ?? fail('a value');
    if (word === 'true' || word === 'false') return word === 'true';
    if (word === 'null') return '';
    if (!skip('(')) return word[0] === '@' ? {'@call': word} : {'@path': word};
    const args: JsonObject = {};
    while (!skip(')')) {
      const name = match(WORD()) ?? fail('the name of an argument');
      if (!skip(':')) fail('":" after the name of an argument');
      put(args, name, value(depth + 1));
      skip(',');
    }
    return {'@call': word, args};
  }

  const parts: Json[] = [];
  for (;;) {
    OPENING.lastIndex = at;
    const opening = OPENING.exec(text);
    parts.push(text.slice(at, opening?.index));
    if (!opening) return parts;
    at = OPENING.lastIndex;
    parts.push(opening[0] === '${' ? enclosed(0) : '${');
  }
}

/** The parts of a format string. Its calls go to the dialect's catalog, and never to the agent. */
export function readFormatString(
  text: string,
  dialect: Dialect,
  limits: Limits,
  caller: 'renderer' | 'agent',
): Expression[] {
  const reader = new ExpressionReader({...dialect, sigils: ['@']}, caller, false);
  const parts = parse(text, limits).filter((part) => part !== '');
  try {
    const expressions = parts.map((part) => reader.read({kind: 'dynamic', type: 'string'}, part));
    reader.refuseUnknown();
    return expressions;
  } catch (fault) {
    throw new Fault('EXPRESSION_ERROR', locate(fault as Fault, 'In a format string').message);
  }
}
