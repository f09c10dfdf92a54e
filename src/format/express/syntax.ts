import {Fault, messageOf, type ErrorCode} from '../../protocol/errors.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Origin, Place} from '../../protocol/origin.ts';

/** A value as it was written. All kinds share one layout, which keeps the compiler's property reads fast. */
export class SyntaxNode implements Place {
  kind: 'literal' | 'path' | 'name' | 'skip' | 'list' | 'map' | 'call' | 'check';
  /** A name, a path, or the spelling of a literal. */
  text: string;
  value: string | number | boolean | null = null;
  items: SyntaxNode[] = NONE;
  /** Its keyword in a call, or its key in a map. */
  key: string | undefined = undefined;
  /** The parameter that it fills, once its call has been compiled. */
  parameter: string | undefined = undefined;
  /** Its closing bracket or quote has not come yet. */
  open = false;
  line: number;
  column: number;

  constructor(kind: SyntaxNode['kind'], text: string, {line, column}: Place) {
    this.kind = kind;
    this.text = text;
    this.line = line;
    this.column = column;
  }
}

const NONE: SyntaxNode[] = [];

export const placeOf = ({line, column}: Place): Place => ({line, column});

export function originAt(node: Place): Origin {
  const place = placeOf(node);
  return () => place;
}

/** What a path into a compiled value leads to in its syntax. Keys that only JSON has, such as `args`, are passed over. */
export function nodeAt(node: SyntaxNode, keys: string[], follow = (same: SyntaxNode) => same): SyntaxNode {
  for (const key of keys) {
    const {kind, items} = follow(node);
    const isNamed = (item: SyntaxNode): boolean => (item.parameter ?? item.key) === key;
    node = (kind === 'list' ? items[Number(key)] : items.find(isNamed)) ?? node;
  }
  return node;
}

export interface Statement {
  /** The name or path before `=`. */
  target?: SyntaxNode;
  value?: SyntaxNode;
}

/** What is wrong with one statement. It is not an `Error`, because a stack trace for each bad line is slow. */
export class CompileError {
  readonly code: ErrorCode;
  readonly cause: string;
  readonly place: Place;
  limit?: keyof Limits;
  harmless?: boolean;

  constructor(place: Place, cause: string, code: ErrorCode = 'VALIDATION_FAILED') {
    this.code = code;
    this.cause = cause.replace(/\.$/, '');
    this.place = placeOf(place);
  }

  static syntax(place: Place, cause: string): CompileError {
    return new CompileError(place, cause, 'PARSE_ERROR');
  }

  /** Gives a place to anything that was thrown. */
  static of(thrown: unknown, place: Place): CompileError {
    if (thrown instanceof CompileError) return thrown;
    if (!(thrown instanceof Fault)) return new CompileError(place, messageOf(thrown));
    const error = new CompileError(place, thrown.message, thrown.code);
    error.limit = thrown.limit;
    return error;
  }
}

/** Names and paths are read afresh when a chunk ends inside them, so a bound on their length keeps time linear. */
export const LONGEST_WORD = 1000;
export const NAME = String.raw`[\p{XID_Start}_]\p{XID_Continue}{0,${LONGEST_WORD}}`;
export const PATH = String.raw`(?:[\p{XID_Continue}~]|/(?![/*])|-(?!-)){0,${LONGEST_WORD + 1}}`;

export const KEYWORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export const isIdentifier = (text: string): boolean => /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(text);
