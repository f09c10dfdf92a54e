import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote} from '../../protocol/errors.ts';
import type {JsonObject} from '../../protocol/json.ts';
import type {Edition} from '../../protocol/messages.ts';
import type {FormatContext, FormatOutput} from '../format.ts';
import {Budget} from './budget.ts';
import {
  builtIn,
  compileArguments,
  compileCall,
  findEntry,
  keywordOf,
  literalOf,
  requireModern,
  stringOf,
} from './calls.ts';
import {Scope} from './scope.ts';
import {Surface} from './surface.ts';
import {Mistake, type Expression, type Statement} from './syntax.ts';
import type {Compilation} from './values.ts';
import {spellingOf, Vocabulary, type Spelling} from './vocabulary.ts';

export const DEFAULT_SURFACE = 'default_surface';
const MOST_ERRORS = 100;

const SURFACE = builtIn(['surfaceId'], {
  surfaceId: literalOf('string'),
  catalogId: literalOf('string'),
  update: literalOf('boolean'),
  sendDataModel: literalOf('boolean'),
  extensions: literalOf('object'),
  theme: literalOf('object'),
});

/** Runs the statements of one turn. */
export class Program {
  readonly #edition: Edition;
  readonly #spelling: Spelling;
  readonly #context: FormatContext;
  readonly #output: FormatOutput;
  readonly #budget: Budget;
  readonly #surfaces = new Map<string, Surface>();
  readonly #deleted = new Set<string>();
  /** Surfaces that the renderer was seen to have. One that it no longer has was deleted by other input. */
  readonly #seen = new WeakSet<Surface>();
  readonly #reported = new Set<string>();
  #catalogs?: CatalogSchema[];
  #scope?: Scope;
  #surfaceId = DEFAULT_SURFACE;
  #calls = 0;

  constructor(edition: Edition, context: FormatContext, output: FormatOutput) {
    this.#edition = edition;
    this.#spelling = spellingOf(edition);
    this.#context = context;
    this.#output = output;
    this.#budget = new Budget(context.limits);
  }

  /** Runs a finished statement, which took `length` characters. */
  run({target, value}: Statement, length: number): void {
    this.#scope?.surface.withdrawDraft();
    this.#budget.earn(length);
    try {
      if (!target) this.#command(value!, length);
      else if (target.kind === 'path') this.#scopeFor(target).assign(target, value!, length);
      else this.#scopeFor(target).define(target, value!, length);
    } catch (thrown) {
      this.report(Mistake.of(thrown, target ?? value!));
    }
  }

  /** Shows what it can of an unfinished statement. */
  draft(statement: Statement, length: number): void {
    if (statement.target && this.#output.refuse) this.#quietScope(statement.target)?.draft(statement, length);
  }

  /** Reports a statement that could not be read. */
  drop({target, value}: Statement, length: number, mistake: Mistake): void {
    this.#scope?.surface.withdrawDraft();
    this.#budget.earn(length);
    if (!target && value?.text === 'surface') {
      // What follows was not meant for the surface before.
      this.#closeScope();
      this.#surfaceId = this.#literal(value, 0, 'surfaceId') ?? DEFAULT_SURFACE;
    }
    this.report(mistake);
    // A draft of the statement would have opened the scope, so it is opened in any case.
    const scope = target && this.#quietScope(target);
    if (target?.kind === 'name') scope?.drop(target.text);
  }

  isBrokenName(first: string, second: string): boolean {
    if (this.#scope?.surface.variables.has(first)) return false;
    return first.endsWith('_') || second.startsWith('_') || Boolean(this.#scope?.expects(first + second));
  }

  report({code, message}: Mistake, surfaceId = this.#surfaceId): void {
    // A bad variable would otherwise be reported for each statement that pastes it.
    if (this.#reported.has(message) || this.#reported.size > MOST_ERRORS) return;
    this.#reported.add(message);
    const more = this.#reported.size > MOST_ERRORS ? ' Further errors in this block are not reported.' : '';
    this.#output.error({code, message: message + more, surfaceId, ...(code === 'VALIDATION_FAILED' && {path: ''})});
  }

  flush(): void {
    this.#scope?.surface.flush();
  }

  closeBlock(): void {
    this.#closeScope();
    this.#surfaceId = DEFAULT_SURFACE;
    this.#catalogs = undefined;
    this.#reported.clear();
  }

  /** Settles the surfaces that never got a root, and reports the children that never came. */
  end(): void {
    for (const surface of this.#surfaces.values()) {
      if (!surface.live && surface.hasComponents) surface.create();
      surface.flush();
      if (surface.live) this.#reportMissingChildren(surface);
      else if (surface.holdsChanges && !surface.dropped.size) {
        const cause = `There is no surface ${quote(surface.id)} to update; a new one needs "root"`;
        this.report(new Mistake(surface.place, cause, 'INTEGRITY_ERROR'), surface.id);
      }
      surface.flush();
    }
  }

  #reportMissingChildren(surface: Surface): void {
    // With no renderer to ask, a child may be there from an earlier turn.
    if (!this.#context.surface && !surface.component('root')) return;
    const refused = new Set(surface.dropped);
    for (const [id, child] of [...surface.references.values()].flatMap((list) =>
      list.filter(([id]) => !surface.component(id)),
    )) {
      if (refused.has(id) || surface.variables.get(child.text)?.id === id) continue;
      const cause =
        child.kind === 'name'
          ? `The name ${quote(id)} is not defined`
          : `No component has the id ${quote(id)}; a string in place of a child is an id, not text`;
      this.report(new Mistake(child, cause), surface.id);
      surface.refuse(id);
      refused.add(id);
    }
  }

  #closeScope(): void {
    const surface = this.#scope?.surface;
    this.#scope?.close();
    this.#scope = undefined;
    if (!surface) return;
    surface.flush();
    // With no renderer to ask, statements without a root can only be an update.
    surface.live ||= !this.#context.surface && surface.holdsChanges;
    surface.flush();
    if (this.#context.surface?.(surface.id)) this.#seen.add(surface);
  }

  #scopeFor(place: Expression, catalogId?: string): Scope {
    if (this.#scope) return this.#scope;
    const id = this.#surfaceId;
    const context = this.#context;
    const fresh = this.#deleted.has(id);
    const known = context.surface?.(id);
    let surface = this.#surfaces.get(id);
    if (surface && this.#seen.has(surface) && !known) surface = undefined;
    const home = surface?.live ? surface.vocabulary.catalogId : ((fresh ? undefined : known?.catalogId) ?? catalogId);
    this.#catalogs ??= context.catalogs(this.#edition);
    const named = home ?? surface?.vocabulary.catalogId;
    const schema = named === undefined ? undefined : context.catalog?.(named, this.#edition);
    const vocabulary = new Vocabulary(this.#spelling, this.#catalogs, named, schema);
    surface ??= new Surface(id, place, vocabulary, context, this.#output, fresh);
    surface.vocabulary = vocabulary;
    surface.creation = {...surface.creation, catalogId: vocabulary.catalogId};
    this.#surfaces.set(id, surface);
    return (this.#scope = new Scope(surface, this.#budget, (mistake) => this.report(mistake)));
  }

  /** The scope, unless the catalogs are unusable: finished statements report that. */
  #quietScope(place: Expression): Scope | undefined {
    try {
      return this.#scopeFor(place);
    } catch {
      return undefined;
    }
  }

  /** An argument that is needed before there is a scope to compile it in. */
  #literal(call: Expression, position: number, keyword: string): string | undefined {
    const argument = keywordOf(call, keyword) ?? call.items.filter((item) => item.key === undefined)[position];
    return argument?.kind === 'literal' && typeof argument.value === 'string' && !argument.open
      ? argument.value
      : undefined;
  }

  #command(call: Expression, length: number): void {
    if (call.kind !== 'call') throw Mistake.syntax(call, 'A value needs a name: write name = value');
    if (call.text === 'surface') this.#open(call, length);
    else if (call.text === 'deleteSurface') this.#delete(call);
    else this.#scopeFor(call).inOrder(call, length, (compilation) => this.#compileRendererCall(compilation, call));
  }

  #open(call: Expression, length: number): void {
    this.#closeScope();
    const id = this.#literal(call, 0, 'surfaceId');
    this.#surfaceId = id ?? DEFAULT_SURFACE;
    if (id === undefined) throw new Mistake(call, 'surface needs an id, written as a string');
    const scope = this.#scopeFor(call, this.#literal(call, 1, 'catalogId'));
    const {surface} = scope;
    const plain = surface.creation;
    surface.creation = undefined;
    const compile = (compilation: Compilation) => {
      const {update, sendDataModel, extensions, theme} = compileArguments(compilation, call, SURFACE);
      if (extensions) requireModern(compilation, call, 'extensions=');
      if (theme && this.#spelling.modern) throw new Mistake(call, 'theme= needs A2UI v0.9');
      if (update && (extensions || theme)) throw new Mistake(call, 'extensions= and theme= are only for a new surface');
      return () => {
        const creation: JsonObject = (surface.creation = {...plain});
        if (sendDataModel !== undefined) creation.sendDataModel = sendDataModel;
        if (extensions) creation.metadata = {extensions};
        if (theme) creation.theme = theme;
        if (update && !this.#context.surface) surface.live = true;
      };
    };
    scope.whenReady(call, length, compile, () => (surface.creation = plain));
  }

  #delete(call: Expression): void {
    const surfaceId = this.#literal(call, 0, 'surfaceId');
    if (surfaceId === undefined || call.items.length > 1) {
      throw new Mistake(call, 'deleteSurface takes one id, written as a string');
    }
    const current = this.#scope?.surface;
    if (current?.id === surfaceId) this.#closeScope();
    else current?.flush();
    this.#output.message({version: this.#spelling.version, deleteSurface: {surfaceId}});
    this.#surfaces.delete(surfaceId);
    this.#deleted.add(surfaceId);
    // Statements that follow make the surface anew, as its `surface(…)` described it.
    if (current?.id === surfaceId)
      this.#scopeFor(call, current.vocabulary.catalogId).surface.creation = current.creation;
  }

  #compileRendererCall(compilation: Compilation, call: Expression): () => void {
    const {vocabulary} = compilation.environment;
    const name = call.text;
    if (vocabulary.isComponent(name) || /^(?:Event|_template|@index)$/.test(name)) {
      throw new Mistake(
        call,
        `${name} cannot stand alone: write name = ${name}(…), and root = … for the top component`,
      );
    }
    const {signature} = findEntry(compilation, 'functions', call);
    requireModern(compilation, call, 'A call as a statement');
    if ((signature.allowedCallers ?? 'rendererOnly') === 'rendererOnly') {
      throw new Mistake(call, `The agent may not call ${name}; it can only stand in a component`);
    }
    const given = stringOf(compilation, keywordOf(call, 'functionCallId'));
    const items = call.items.filter((item) => item.key !== 'functionCallId');
    const callFunction = {catalogId: vocabulary.catalogId, ...compileCall(compilation, {...call, items})};
    const {surface} = this.#scope!;
    return () => {
      surface.flush();
      const functionCallId = given ?? `call_${++this.#calls}`;
      this.#output.message({version: this.#spelling.version, callRendererFunction: {functionCallId, callFunction}});
    };
  }
}
