export interface Place {
  line: number;
  column: number;
}

/** A value as it was written. All kinds share one layout, which keeps the compiler's property reads fast. */
export class SyntaxNode implements Place {
  kind: 'literal' | 'path' | 'name' | 'skip' | 'list' | 'map' | 'call' | 'check';
  /** A name, a path, or the spelling of a literal. */
  text: string;
  value: string | number | boolean | null = null;
  items: SyntaxNode[] = NONE;
  /** Its keyword in a call, or its key in a map. */
  key: string | undefined = undefined;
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

export interface Statement {
  /** The name or path before `=`. */
  target?: SyntaxNode;
  value?: SyntaxNode;
}

/** What is wrong with one statement. It is not an `Error`, because a stack trace for each bad line is slow. */
export class CompileError {
  readonly code: string;
  readonly message: string;

  constructor(place: Place, cause: string, code = 'VALIDATION_FAILED') {
    this.code = code;
    this.message = `${cause.replace(/\.$/, '')} (line ${place.line}, column ${place.column}).`;
  }

  static syntax(place: Place, cause: string): CompileError {
    return new CompileError(place, cause, 'PARSE_ERROR');
  }

  /** Gives a place to anything that was thrown. */
  static of(thrown: unknown, place: Place): CompileError {
    if (thrown instanceof CompileError) return thrown;
    const {message, code} = thrown as Error & {code?: string};
    return new CompileError(place, message, code);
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
