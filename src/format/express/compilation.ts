import {overLimit, quote} from '../../protocol/errors.ts';
import type {Json, JsonObject} from '../../protocol/json.ts';
import type {Limits} from '../../protocol/limits.ts';
import type {Shape} from '../../protocol/shape.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';
import type {Vocabulary} from './vocabulary.ts';

export interface Variable {
  value: SyntaxNode;
  /** Set when it holds a component. */
  id?: string;
}

/** What a statement is compiled against. */
export interface SymbolTable {
  readonly vocabulary: Vocabulary;
  readonly limits: Limits;
  readonly variables: Map<string, Variable>;
}

export type Component = JsonObject & {id: string};

/** A component, and the call that it was written as. */
export interface Written {
  component: Component;
  call?: SyntaxNode;
}

export type CompileValue = (compilation: Compilation, node: SyntaxNode, shape: Shape, id?: string) => Json;

/** One attempt to turn a statement into JSON, and what the attempt found out. */
export class Compilation {
  /** Parents come before their inline children. */
  readonly components: Written[] = [];
  /** Every name that the result depends on. */
  readonly uses: string[] = [];
  /** Children that are named but not defined here. */
  readonly references: [id: string, place: SyntaxNode][] = [];
  /** Absolute paths that are bound, and whether each is shown as text. */
  readonly bindings: [path: string, asText: boolean][] = [];
  /** Cosmetic arguments that the catalog lacks. They cost the statement nothing. */
  readonly leftOut: CompileError[] = [];
  /** The first name whose value is needed and not defined yet. While there is one, the result means nothing. */
  missing?: SyntaxNode;
  /** About the length of the result as JSON, and the values visited to make it. */
  size = 0;
  steps = 0;
  deepest = 0;
  /** The value of the component whose checks are being compiled. */
  checked?: SyntaxNode;
  readonly symbols: SymbolTable;
  /** Gives the next id for a component whose place does not name it. */
  readonly anonymousId: () => string;
  readonly #compile: CompileValue;
  readonly #maxSize: number;
  readonly #pasting: string[] = [];
  #depth = 0;

  constructor(symbols: SymbolTable, compile: CompileValue, maxSize: number, anonymousId: () => string) {
    this.symbols = symbols;
    this.#compile = compile;
    this.#maxSize = maxSize;
    this.anonymousId = anonymousId;
  }

  charge(size: number, place: SyntaxNode): void {
    this.steps++;
    this.size += size;
    if (this.size <= this.#maxSize) return;
    throw CompileError.of(overLimit('messageBytes', this.symbols.limits, 'What the variables expand to'), place);
  }

  /** What a name stands for, through any other names. It stays a name if it holds a component, or nothing yet. */
  readonly peek = (node: SyntaxNode): SyntaxNode => {
    for (let hops = 0; node.kind === 'name'; hops++) {
      const variable = this.#lookUp(node);
      if (!variable || variable.id !== undefined) break;
      if (hops > this.symbols.limits.depth) throw this.#cycle(node);
      this.charge(4, node);
      node = variable.value;
    }
    return node;
  };

  /** Notes that a name which `peek` gave back must have a value, and says whether it is still undefined. */
  lacks(node: SyntaxNode): boolean {
    if (node.kind !== 'name' || this.symbols.variables.has(node.text)) return false;
    this.missing ??= node;
    return true;
  }

  /** Compiles a value for a slot. A component written there gets the id `id`, or else an anonymous one. */
  value(written: SyntaxNode, shape: Shape, id?: string): Json {
    const node = this.peek(written);
    const {value, text, items} = node;
    this.charge(8 + (typeof value === 'string' ? value : text).length + items.length, written);
    const pasted = node !== written;
    if (pasted && this.#pasting.includes(written.text)) throw this.#cycle(written);
    if (pasted) this.#pasting.push(written.text);
    this.#depth++;
    this.deepest = Math.max(this.deepest, this.#depth);
    try {
      const {limits} = this.symbols;
      if (this.#depth > limits.depth)
        throw CompileError.of(overLimit('depth', limits, 'The nesting of values'), written);
      return this.#compile(this, node, shape, id);
    } finally {
      this.#depth--;
      if (pasted) this.#pasting.pop();
    }
  }

  /** Compiles the items of a list. An unfinished last one is left out if it cannot be drawn yet. */
  items({items}: SyntaxNode, shape: Shape, id?: string): Json[] {
    const list: Json[] = [];
    for (const item of items) {
      const count = this.components.length;
      try {
        list.push(this.value(item, shape, id && `${id}_${list.length}`));
      } catch (thrown) {
        if (!item.open) throw thrown;
        this.components.length = count;
      }
    }
    return list;
  }

  #lookUp(name: SyntaxNode): Variable | undefined {
    const {variables} = this.symbols;
    // The items of a name are the words on two lines that it was joined from.
    for (const half of name.items) {
      this.uses.push(half.text);
      if (variables.has(half.text)) throw CompileError.syntax(name, `Expected "," after ${quote(name.items[0].text)}`);
    }
    if (this.uses.at(-1) !== name.text) this.uses.push(name.text);
    return variables.get(name.text);
  }

  #cycle(name: SyntaxNode): CompileError {
    return new CompileError(name, `The variable ${quote(name.text)} is defined by way of itself`);
  }
}
