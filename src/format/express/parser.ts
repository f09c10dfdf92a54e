import {overLimit, quote} from '../../protocol/errors.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Place} from '../../protocol/origin.ts';
import {SyntaxNode, CompileError, type Statement} from './syntax.ts';

const CLOSERS: Partial<Record<SyntaxNode['kind'], string>> = {list: ']', map: '}', call: ')', check: ')'};

export interface ParserOutput {
  statement(statement: Statement): void;
  /** Whether two words, on two lines before `=`, are one name. */
  isBrokenName(first: string, second: string): boolean;
  isCallable(name: string, target: SyntaxNode): boolean;
}

/** Builds statements from tokens. Each value joins the tree as it opens, so an unfinished statement can be drawn. */
export class Parser {
  /** The statement so far. */
  current: Statement = {};
  readonly #limits: Limits;
  readonly #output: ParserOutput;
  readonly #open: SyntaxNode[] = [];
  /** The value just read. Undefined where one is expected. */
  #last?: SyntaxNode;
  #key?: string;

  constructor(limits: Limits, output: ParserOutput) {
    this.#limits = limits;
    this.#output = output;
  }

  get idle(): boolean {
    return !this.current.value && !this.current.target;
  }

  /** The innermost open bracket. */
  get inside(): SyntaxNode | undefined {
    return this.#open.at(-1);
  }

  reset(): Statement {
    const statement = this.current;
    this.current = {};
    this.#open.length = 0;
    this.#last = undefined;
    this.#key = undefined;
    return statement;
  }

  /** A place at which an assignment with no open bracket is over. */
  pause(): void {
    if (this.current.target && this.#last && !this.#open.length) this.#output.statement(this.reset());
  }

  /** A line break is such a place, unless the arguments of a call may follow it. */
  lineBreak(): void {
    const {target} = this.current;
    const last = this.#last;
    if (!target || !last || this.#open.length) return;
    const mayBeCalled = last.kind === 'check' || (last.kind === 'name' && this.#output.isCallable(last.text, target));
    if (!mayBeCalled) this.pause();
  }

  value(value: SyntaxNode): void {
    if (this.#last) return this.#join(this.#last, value);
    value.key = this.#key;
    this.#key = undefined;
    this.#last = value;
    const parent = this.inside;
    if (parent) parent.items.push(value);
    else this.current.value = value;
  }

  punctuation(mark: string, place: Place): void {
    const last = this.#last;
    const parent = this.inside;
    if (mark === '[' || mark === '{') {
      if (last) throw this.#unexpected(mark, place);
      const container = new SyntaxNode(mark === '[' ? 'list' : 'map', mark, place);
      this.value(container);
      this.#enter(container);
    } else if (mark === '(') {
      if ((last?.kind !== 'name' && last?.kind !== 'check') || last.items.length) throw this.#unexpected(mark, place);
      if (last.kind === 'name') last.kind = 'call';
      this.#enter(last);
    } else if (mark === '=' || mark === ':') {
      this.#label(mark, place);
    } else if (!parent) {
      // A comma after a statement is as harmless as a semicolon.
      if (mark === ',') this.pause();
      if (mark !== ',' || !this.idle) throw this.#unexpected(mark, place);
    } else {
      const fits = mark === ',' ? last : mark === CLOSERS[parent.kind] && this.#key === undefined;
      if (!fits || this.#awaitsColon) throw this.#unexpected(mark, place);
      this.#last = mark === ',' ? undefined : this.#open.pop();
      if (mark !== ',') parent.open = false;
      if (!this.#open.length) this.#output.statement(this.reset());
    }
  }

  get #awaitsColon(): boolean {
    return this.inside?.kind === 'map' && this.#last !== undefined && this.#last.key === undefined;
  }

  #enter(container: SyntaxNode): void {
    if (this.#open.length >= this.#limits.depth) {
      throw CompileError.of(overLimit('depth', this.#limits, 'The nesting of brackets'), container);
    }
    container.items = [];
    container.open = true;
    this.#open.push(container);
    this.#last = undefined;
  }

  /** Turns the value just read into a target, a keyword or a key. */
  #label(mark: string, place: Place): void {
    const last = this.#last;
    const parent = this.inside;
    if (!last || last.key !== undefined) throw this.#unexpected(mark, place);
    if (!parent) {
      const assignable = last.kind === 'path' || (last.kind === 'name' && last.text[0] !== '@');
      if (mark !== '=' || this.current.target || !assignable) throw this.#unexpected(mark, place);
      this.current = {target: last};
    } else {
      const inMap = parent.kind === 'map';
      const isKey = last.kind === 'name' || (inMap && (last.kind === 'literal' || last.kind === 'skip'));
      if (!isKey || parent.kind === 'list' || (inMap && mark === '=')) throw this.#unexpected(mark, place);
      parent.items.pop();
      this.#key = typeof last.value === 'string' ? last.value : last.text;
    }
    this.#last = undefined;
  }

  /** Two values in a row can only be a name that a line break cut. Its halves stay as `items`, to be checked. */
  #join(first: SyntaxNode, second: SyntaxNode): void {
    const cut = first.kind === 'name' && second.kind === 'name' && second.line === first.line + 1;
    const inside = this.inside;
    if (!cut || first.items.length || !(inside || this.#output.isBrokenName(first.text, second.text))) {
      throw this.#unexpected(second.text, second);
    }
    if (inside) first.items = [new SyntaxNode('name', first.text, first), second];
    first.text += second.text;
  }

  #unexpected(found: string, place: Place): CompileError {
    const {inside, current} = this;
    const last = this.#last;
    if (!inside && last && !current.target) return CompileError.syntax(last, `Expected "=" after ${quote(last.text)}`);
    const closer = inside && `"${CLOSERS[inside.kind]}"`;
    const next = this.#awaitsColon ? '":"' : inside ? `"," or ${closer}` : 'the end of the statement';
    const cause = `Expected ${this.idle ? 'a statement' : last ? next : 'a value'} but found ${quote(found)}`;
    // The token that shows a missing quote or bracket is often on the line after the one to fix.
    if (typeof last?.value === 'string' && last.line < place.line && last.value.includes('\n')) {
      return CompileError.syntax(last, `${cause}, so this string may lack its closing quote`);
    }
    if (inside && (last ?? inside).line < place.line) {
      return CompileError.syntax(last ?? inside, `${cause} on a later line, so a comma or ${closer} may be missing`);
    }
    return CompileError.syntax(place, cause);
  }
}
