import {quote} from '../../protocol/errors.ts';
import {isObject} from '../../protocol/json.ts';
import {parsePointer} from '../../protocol/pointer.ts';
import type {WorkBudget} from './budget.ts';
import {keywordOf, LITERAL} from './calls.ts';
import {compileComponent, explicitId, holdsChildren, textSoFar} from './components.ts';
import type {SurfaceBuilder} from './surface-builder.ts';
import {CompileError, type SyntaxNode, type Statement} from './syntax.ts';
import {Compilation} from './compilation.ts';
import {compileValue} from './values.ts';

/** Compiles a statement and gives back what puts it into effect. */
export type Compile = (compilation: Compilation) => () => void;

/** A statement that has an effect. It is compiled again when a name that it uses gets a meaning. */
interface Task {
  place: SyntaxNode;
  length: number;
  compile: Compile;
  /** The variable, if it defines a component. Such a task follows its names until the name is defined anew. */
  name?: string;
  /** What to do if it is dropped. */
  otherwise?: () => void;
  missing?: SyntaxNode;
  over?: boolean;
}

const pointerOf = ({text}: SyntaxNode): string => (text[0] === '/' ? text : `/${text}`);

/** The statements about one surface in one block, which may name each other in any order. */
export class Resolver {
  readonly surface: SurfaceBuilder;
  readonly #budget: WorkBudget;
  readonly #report: (error: CompileError) => void;
  readonly #users = new Map<string, Task[]>();
  readonly #definitions = new Map<string, Task>();
  /** The variable whose statement made each id. */
  readonly #owners = new Map<string, string>();
  readonly #stale = new Set<Task>();
  readonly #waiting = new Set<Task>();
  /** Writes and calls keep their order, so one that waits holds up the rest. */
  #ordered: Task[] = [];
  #nextOrdered = 0;

  constructor(surface: SurfaceBuilder, budget: WorkBudget, report: (error: CompileError) => void) {
    this.surface = surface;
    this.#budget = budget;
    this.#report = report;
  }

  /** Whether a statement has named this, and none has defined it. */
  expects(name: string): boolean {
    return this.#users.has(name) && !this.surface.variables.has(name);
  }

  define(target: SyntaxNode, value: SyntaxNode, length: number): void {
    const {variables, vocabulary} = this.surface;
    const name = target.text;
    const before = variables.get(name);
    const makesComponent = name === 'root' || (value.kind === 'call' && vocabulary.isComponent(value.text) !== false);
    const id = makesComponent ? this.#idOf(name, value) : undefined;
    variables.set(name, {value, id});
    if (id !== undefined) {
      const task: Task = {place: target, length, name, compile: (c) => this.#compileDefinition(c, name, value, id)};
      this.#attempt(task);
      if (task.over) {
        if (before) variables.set(name, before);
        else variables.delete(name);
        return this.drop(name);
      }
      task.otherwise = () => this.surface.refuse(id);
      const replaced = this.#definitions.get(name);
      if (replaced) this.#finish(replaced);
      this.#definitions.set(name, task);
    }
    this.surface.dropped.delete(name);
    // Parents that named a component before it came have the right id already.
    const foreseen = id !== undefined && id === (before ? before.id : name);
    if (foreseen && before) return this.#followRoot(name);
    for (const user of this.#users.get(name) ?? []) if (!foreseen || user.missing?.text === name) this.#stale.add(user);
    this.#users.delete(name);
    this.#revise(false);
  }

  /** Notes that the statement for a name was dropped. */
  drop(name: string): void {
    const {surface} = this;
    surface.dropped.add(name);
    surface.refuse(surface.variables.get(name)?.id ?? name);
  }

  assign(target: SyntaxNode, value: SyntaxNode, length: number): void {
    const path = pointerOf(target);
    this.inOrder(target, length, (compilation) => {
      const data = compilation.value(value, LITERAL);
      if (!isObject(data) && !parsePointer(path).length)
        throw new CompileError(value, 'The whole data model must be a map');
      return () => this.surface.write(path, data, target, compilation.deepest);
    });
  }

  inOrder(place: SyntaxNode, length: number, compile: Compile): void {
    this.#ordered.push({place, length, compile});
    this.#runOrdered(false);
  }

  whenReady(place: SyntaxNode, length: number, compile: Compile, otherwise: () => void): void {
    this.#attempt({place, length, compile, otherwise});
  }

  /** Draws what can be drawn of a statement that is still arriving. */
  draft({target, value}: Statement, length: number): void {
    const {surface} = this;
    if (!target || !value) return;
    const isData = target.kind === 'path';
    const drawable = isData
      ? value.kind === 'literal'
      : value.kind === 'call' && surface.vocabulary.isComponent(value.text);
    if (!drawable || !this.#budget.mayDraft(length)) return;
    const compilation = new Compilation(
      surface,
      compileValue,
      Math.min(surface.limits.stringBytes, 4096 + 64 * length),
      surface.anonymousIds(target.text, true),
    );
    try {
      if (isData) this.#draftData(target, value);
      else {
        compileComponent(compilation, value, surface.variables.get(target.text)?.id ?? target.text);
        const {components, missing, references} = compilation;
        const flat = !holdsChildren(surface.vocabulary.find('components', value).signature.shape);
        const shows = flat || components.length > 1 || references.length > 0;
        if (shows && !missing) surface.draft(components, flat);
      }
    } catch {
      // What is wrong with half of a statement may be right in the whole one, which is judged when it ends.
    }
    this.#budget.spendOnDraft(compilation.steps + value.items.length, compilation.size - length);
  }

  /** Settles all that waits. A name that is still undefined drops the statements that need it. */
  close(): void {
    this.#revise(true);
    this.#runOrdered(true);
    for (const task of this.#waiting) this.#giveUp(task);
  }

  #draftData(target: SyntaxNode, {kind, value, open}: SyntaxNode): void {
    const path = pointerOf(target);
    if (kind !== 'literal' || typeof value !== 'string' || this.#ordered.length) return;
    // Half of a string must not reach an image's address or an input.
    const isText = this.surface.shownAsText.get(path) ?? path.endsWith('/text');
    const text = open ? isText && textSoFar(value) : value;
    if (text && text.length < this.surface.limits.stringBytes) this.surface.draftData(path, text, target);
  }

  #idOf(name: string, value: SyntaxNode): string {
    const explicit = name !== 'root' && keywordOf(value, 'id')?.value;
    return typeof explicit === 'string' ? explicit : (this.surface.variables.get(name)?.id ?? name);
  }

  /** `root = other` is a copy of the other component, so it follows each definition of that. */
  #followRoot(name: string): void {
    const root = this.surface.variables.get('root')?.value;
    const task = this.#definitions.get('root');
    if (task && root?.kind === 'name' && root.text === name) this.#stale.add(task);
    this.#revise(false);
  }

  #compileDefinition(compilation: Compilation, name: string, written: SyntaxNode, id: string): () => void {
    const {surface} = this;
    const target = compilation.peek(written);
    const call = target.kind === 'name' ? surface.variables.get(target.text)?.value : target;
    compilation.lacks(target);
    if (call?.kind !== 'call') throw new CompileError(written, 'root must be a component');
    const explicit = explicitId(compilation, call);
    if (name !== 'root' && (explicit ?? id) !== id) throw new CompileError(call, 'An id must be written as a string');
    compileComponent(compilation, call, id);
    const {components, references, bindings} = compilation;
    const ids = components.length > 1 ? new Set<string>() : undefined;
    for (const {component} of components) {
      if (ids?.has(component.id) || (this.#owners.get(component.id) ?? name) !== name) {
        throw new CompileError(call, `Two components have the id ${quote(component.id)}`);
      }
      ids?.add(component.id);
    }
    return () => {
      for (const made of components) {
        this.#owners.set(made.component.id, name);
        surface.put(made);
      }
      if (references.length) surface.references.set(name, references);
      else surface.references.delete(name);
      for (const [path, asText] of bindings)
        surface.shownAsText.set(path, asText && (surface.shownAsText.get(path) ?? true));
    };
  }

  /** Puts a task into effect, drops it, or leaves it waiting. Gives the size of the work. */
  #attempt(task: Task): number {
    const {surface} = this;
    const maxSize = this.#budget.maxSize(task.length);
    const compilation = new Compilation(surface, compileValue, maxSize, surface.anonymousIds(task.name ?? '', false));
    let outcome: (() => void) | CompileError;
    try {
      outcome = task.compile(compilation);
    } catch (thrown) {
      outcome = CompileError.of(thrown, task.place);
    }
    this.#budget.spend(compilation.size, task.length);
    // An error that follows an undefined name may be only a result of it.
    task.missing = compilation.size > maxSize ? undefined : compilation.missing;
    if (task.missing) this.#waiting.add(task);
    else if (outcome instanceof CompileError) this.#fail(task, outcome);
    else {
      outcome();
      for (const error of compilation.leftOut) this.#report(Object.assign(error, {harmless: true}));
      if (task.name === undefined) this.#finish(task);
      else this.#waiting.delete(task);
    }
    if (!task.over) for (const name of compilation.uses) this.#follow(name, task);
    return compilation.size;
  }

  #follow(name: string, task: Task): void {
    const users = this.#users.get(name);
    if (!users) this.#users.set(name, [task]);
    else if (users[users.length - 1] !== task) users.push(task);
  }

  #finish(task: Task): void {
    task.over = true;
    this.#waiting.delete(task);
  }

  #fail(task: Task, error?: CompileError): void {
    this.#finish(task);
    if (error) this.#report(error);
    task.otherwise?.();
  }

  #giveUp(task: Task): void {
    const name = task.missing ?? task.place;
    const error = name.items.length
      ? CompileError.syntax(name, `Expected "," after ${quote(name.items[0].text)}`)
      : new CompileError(name, `The name ${quote(name.text)} is not defined`);
    this.#fail(task, this.surface.dropped.has(name.text) ? undefined : error);
  }

  #revise(all: boolean): void {
    if (!this.#stale.size) return;
    for (const task of this.#stale) {
      if (!all && !this.#budget.mayRevise) break;
      this.#stale.delete(task);
      if (!task.over) this.#budget.spendOnRevision(this.#attempt(task) + task.length);
    }
    this.#runOrdered(false);
  }

  #runOrdered(last: boolean): void {
    for (; this.#nextOrdered < this.#ordered.length; this.#nextOrdered++) {
      const task = this.#ordered[this.#nextOrdered];
      if (!task.over && !task.missing) this.#attempt(task);
      if (task.over) continue;
      if (!last) return;
      this.#giveUp(task);
    }
    this.#ordered = [];
    this.#nextOrdered = 0;
  }
}
