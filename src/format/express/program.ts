import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote, type A2uiError} from '../../protocol/errors.ts';
import type {JsonObject} from '../../protocol/json.ts';
import type {Edition} from '../../protocol/messages.ts';
import type {FormatContext, FormatOutput} from '../format.ts';
import {WorkBudget} from './budget.ts';
import {
  builtIn,
  compileArguments,
  compileCall,
  findEntry,
  keywordOf,
  ofType,
  requireModern,
  stringOf,
} from './calls.ts';
import {Resolver} from './resolver.ts';
import {SurfaceBuilder} from './surface-builder.ts';
import {CompileError, originAt, type SyntaxNode, type Statement} from './syntax.ts';
import type {Compilation} from './compilation.ts';
import {spellingOf, Vocabulary, type Spelling} from './vocabulary.ts';

export const DEFAULT_SURFACE = 'default_surface';
const MOST_ERRORS = 100;

const SURFACE = builtIn(['surfaceId'], {
  surfaceId: ofType('string'),
  catalogId: ofType('string'),
  update: ofType('boolean'),
  sendDataModel: ofType('boolean'),
  extensions: ofType('object'),
  theme: ofType('object'),
});

/** Runs the statements of one turn. */
export class Program {
  readonly #edition: Edition;
  readonly #spelling: Spelling;
  readonly #context: FormatContext;
  readonly #output: FormatOutput;
  readonly #budget: WorkBudget;
  readonly #surfaces = new Map<string, SurfaceBuilder>();
  readonly #deleted = new Set<string>();
  /** Surfaces that the renderer was seen to have. One that it no longer has was deleted by other input. */
  readonly #seen = new WeakSet<SurfaceBuilder>();
  readonly #reported = new Set<string>();
  #catalogs?: CatalogSchema[];
  #resolver?: Resolver;
  #surfaceId = DEFAULT_SURFACE;
  #calls = 0;

  constructor(edition: Edition, context: FormatContext, output: FormatOutput) {
    this.#edition = edition;
    this.#spelling = spellingOf(edition);
    this.#context = context;
    this.#output = output;
    this.#budget = new WorkBudget(context.limits);
  }

  /** Runs a finished statement, which took `length` characters. */
  run({target, value}: Statement, length: number): void {
    if (!value) return;
    this.#resolver?.surface.withdrawDraft();
    this.#budget.earn(length);
    try {
      if (!target) this.#command(value, length);
      else if (target.kind === 'path') this.#resolverFor(target).assign(target, value, length);
      else this.#resolverFor(target).define(target, value, length);
    } catch (thrown) {
      this.report(CompileError.of(thrown, target ?? value));
    }
  }

  /** Shows what it can of an unfinished statement. */
  draft(statement: Statement, length: number): void {
    if (statement.target && this.#output.refuse) this.#quietResolver(statement.target)?.draft(statement, length);
  }

  /** Reports a statement that could not be read. */
  drop({target, value}: Statement, length: number, error: CompileError): void {
    this.#resolver?.surface.withdrawDraft();
    this.#budget.earn(length);
    if (!target && value?.text === 'surface') {
      // What follows was not meant for the surface before.
      this.#closeResolver();
      this.#surfaceId = this.#literal(value, 0, 'surfaceId') ?? DEFAULT_SURFACE;
    }
    this.report(error);
    // A draft of the statement would have opened the resolver, so it is opened in any case.
    const resolver = target && this.#quietResolver(target);
    if (target?.kind === 'name') resolver?.drop(target.text);
  }

  isBrokenName(first: string, second: string): boolean {
    if (this.#resolver?.surface.variables.has(first)) return false;
    return first.endsWith('_') || second.startsWith('_') || Boolean(this.#resolver?.expects(first + second));
  }

  isCallable(name: string, target: SyntaxNode): boolean {
    return this.#quietResolver(target)?.surface.vocabulary.isComponent(name) !== undefined;
  }

  report({code, cause, place, limit, harmless}: CompileError, surfaceId = this.#surfaceId): void {
    const message = `${cause} (line ${place.line}, column ${place.column}).`;
    // A bad variable would otherwise be reported for each statement that pastes it.
    if (this.#reported.has(message) || this.#reported.size > MOST_ERRORS) return;
    this.#reported.add(message);
    const more = this.#reported.size > MOST_ERRORS ? ' Further errors in this block are not reported.' : '';
    const error: A2uiError = {code, message: message + more, surfaceId, ...place};
    if (code === 'VALIDATION_FAILED') error.path = '';
    if (harmless) error.harmless = true;
    if (limit) error.limit = limit;
    this.#output.error(error, `${cause}.`);
  }

  flush(): void {
    this.#resolver?.surface.flush();
  }

  closeBlock(): void {
    this.#closeResolver();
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
        this.report(new CompileError(surface.place, cause, 'INTEGRITY_ERROR'), surface.id);
      }
      surface.flush();
    }
  }

  #reportMissingChildren(surface: SurfaceBuilder): void {
    // With no renderer to ask, a child may be there from an earlier turn.
    if (!this.#context.surface && !surface.component('root')) return;
    const refused = new Set(surface.dropped);
    for (const [id, child] of [...surface.references.values()].flat()) {
      if (surface.component(id)) continue;
      if (refused.has(id) || surface.variables.get(child.text)?.id === id) continue;
      const cause =
        child.kind === 'name'
          ? `The name ${quote(id)} is not defined`
          : `No component has the id ${quote(id)}; a string in place of a child is an id, not text`;
      this.report(new CompileError(child, cause), surface.id);
      surface.refuse(id);
      refused.add(id);
    }
  }

  #closeResolver(): void {
    const surface = this.#resolver?.surface;
    this.#resolver?.close();
    this.#resolver = undefined;
    if (!surface) return;
    surface.flush();
    // With no renderer to ask, statements without a root can only be an update.
    surface.live ||= !this.#context.surface && surface.holdsChanges;
    surface.flush();
    if (this.#context.surface?.(surface.id)) this.#seen.add(surface);
  }

  #resolverFor(place: SyntaxNode, catalogId?: string): Resolver {
    if (this.#resolver) return this.#resolver;
    const id = this.#surfaceId;
    const context = this.#context;
    const fresh = this.#deleted.has(id);
    const known = context.surface?.(id);
    let surface = this.#surfaces.get(id);
    if (surface && this.#seen.has(surface) && !known) surface = undefined;
    const home = surface?.live ? surface.vocabulary.catalogId : ((fresh ? undefined : known?.catalogId) ?? catalogId);
    this.#catalogs ??= context.catalogs(this.#edition);
    const named = home ?? surface?.vocabulary.catalogId;
    const vocabulary = new Vocabulary(this.#spelling, context, this.#catalogs, named);
    surface ??= new SurfaceBuilder(id, place, vocabulary, context, this.#output, fresh);
    surface.vocabulary = vocabulary;
    surface.place = place;
    surface.creation = {...surface.creation, catalogId: vocabulary.catalogId};
    this.#surfaces.set(id, surface);
    this.#resolver = new Resolver(surface, this.#budget, (error) => this.report(error));
    return this.#resolver;
  }

  /** The resolver, unless the catalogs are unusable: finished statements report that. */
  #quietResolver(place: SyntaxNode): Resolver | undefined {
    try {
      return this.#resolverFor(place);
    } catch {
      return undefined;
    }
  }

  /** An argument that is needed before there is a resolver to compile it in. */
  #literal(call: SyntaxNode, position: number, keyword: string): string | undefined {
    const argument = keywordOf(call, keyword) ?? call.items.filter((item) => item.key === undefined)[position];
    return argument?.kind === 'literal' && typeof argument.value === 'string' && !argument.open
      ? argument.value
      : undefined;
  }

  #command(call: SyntaxNode, length: number): void {
    if (call.kind === 'map' || call.kind === 'list') {
      throw CompileError.syntax(call, 'This is JSON, but the format is Express: write statements such as root = …');
    }
    if (call.kind !== 'call') throw CompileError.syntax(call, 'A value needs a name: write name = value');
    if (call.text === 'surface') this.#open(call, length);
    else if (call.text === 'deleteSurface') this.#delete(call);
    else this.#resolverFor(call).inOrder(call, length, (compilation) => this.#compileRendererCall(compilation, call));
  }

  #open(call: SyntaxNode, length: number): void {
    this.#closeResolver();
    const id = this.#literal(call, 0, 'surfaceId');
    this.#surfaceId = id ?? DEFAULT_SURFACE;
    if (id === undefined) throw new CompileError(call, 'surface needs an id, written as a string');
    const resolver = this.#resolverFor(call, this.#literal(call, 1, 'catalogId'));
    const {surface} = resolver;
    const plain = surface.creation;
    surface.creation = undefined;
    const compile = (compilation: Compilation) => {
      const {update, sendDataModel, extensions, theme} = compileArguments(compilation, call, SURFACE);
      if (extensions) requireModern(compilation, call, 'extensions=');
      if (theme && this.#spelling.modern) throw new CompileError(call, 'theme= needs A2UI v0.9');
      if (update && (extensions || theme))
        throw new CompileError(call, 'extensions= and theme= are only for a new surface');
      return () => {
        const creation: JsonObject = {...plain};
        surface.creation = creation;
        if (sendDataModel !== undefined) creation.sendDataModel = sendDataModel;
        if (extensions) creation.metadata = {extensions};
        if (theme) creation.theme = theme;
        if (update && !this.#context.surface) surface.live = true;
      };
    };
    resolver.whenReady(call, length, compile, () => {
      surface.creation = plain;
    });
  }

  #delete(call: SyntaxNode): void {
    const surfaceId = this.#literal(call, 0, 'surfaceId');
    if (surfaceId === undefined || call.items.length > 1) {
      throw new CompileError(call, 'deleteSurface takes one id, written as a string');
    }
    const current = this.#resolver?.surface;
    if (current?.id === surfaceId) this.#closeResolver();
    else current?.flush();
    this.#output.message({version: this.#spelling.version, deleteSurface: {surfaceId}}, undefined, originAt(call));
    this.#surfaces.delete(surfaceId);
    this.#deleted.add(surfaceId);
    // Statements that follow make the surface anew, as its `surface(…)` described it.
    if (current?.id === surfaceId)
      this.#resolverFor(call, current.vocabulary.catalogId).surface.creation = current.creation;
  }

  #compileRendererCall(compilation: Compilation, call: SyntaxNode): () => void {
    const {vocabulary} = compilation.symbols;
    const name = call.text;
    if (vocabulary.isComponent(name) || /^(?:Event|_template|@index)$/.test(name)) {
      throw new CompileError(
        call,
        `${name} cannot stand alone: write name = ${name}(…), and root = … for the top component`,
      );
    }
    const {signature} = findEntry(compilation, 'functions', call);
    requireModern(compilation, call, 'A call as a statement');
    if ((signature.allowedCallers ?? 'rendererOnly') === 'rendererOnly') {
      throw new CompileError(call, `The agent may not call ${name}; it can only stand in a component`);
    }
    const given = stringOf(compilation, keywordOf(call, 'functionCallId'));
    const items = call.items.filter((item) => item.key !== 'functionCallId');
    const callFunction = {catalogId: vocabulary.catalogId, ...compileCall(compilation, {...call, items})};
    const {surface} = this.#resolverFor(call);
    return () => {
      surface.flush();
      const functionCallId = given ?? `call_${++this.#calls}`;
      const message = {version: this.#spelling.version, callRendererFunction: {functionCallId, callFunction}};
      this.#output.message(message, undefined, originAt(call));
    };
  }
}
