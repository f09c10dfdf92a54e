import {toBoolean, toNumber, toText} from '../protocol/coerce.ts';
import {isContainer} from '../protocol/data-write.ts';
import type {Definition} from '../protocol/definition.ts';
import {Fault, messageOf, overLimit, quote} from '../protocol/errors.ts';
import type {ActionExpression, Binding, Call, Children, Expression, UrlExpression} from '../protocol/expression.ts';
import {readFormatString} from '../protocol/format-string.ts';
import type {CatalogFunction, FunctionContext, Target} from '../protocol/functions.ts';
import type {OnDemand} from '../protocol/on-demand.ts';
import {clone, isObject, mapValues, member, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {UrlUse, ValueType} from '../protocol/shape.ts';
import {checkUrl, urlUseOf, type UrlRules} from '../protocol/url-policy.ts';
import {harmless} from '../protocol/validation.ts';
import type {Answer, Answers} from './answers.ts';
import {resolvePath, type Scope} from './scope.ts';
import type {Surface} from './surface.ts';
import type {Topic} from './topic.ts';
import type {TypedText} from './typed-text.ts';

/** What evaluation needs from the page. */
export interface Environment extends UrlRules {
  readonly locale: string;
  open(url: string): void;
}

/** The component that values are computed for. */
export interface Owner {
  /** Gives the values that only a view can: child nodes and action handles. */
  bind?(expression: Children | ActionExpression): unknown;
  /** Takes the fault of a call or a URL, whose value is then absent. */
  fault(thrown: unknown, options?: {again?: boolean; toAgent?: boolean}): void;
  /** Whether media may load now. If not, its URL is absent. */
  mayLoad?(url: string): boolean;
}

/** Changes the data as the visitor. */
export interface Writer {
  set(path: Path, value: Json): void;
  append(path: Path, value: Json): void;
  remove(path: Path): void;
}

/** What values are computed for. Only an `event` and a check's `verdict` read obscured values. */
export type Purpose = 'display' | 'verdict' | 'event' | 'local action';

/** Functions that have returned a promise, and whose answers are therefore worth looking up first. */
const knownAsync = new WeakSet<object>();

/** Values that are read never change in place, so one that many rows show as JSON is written out once. */
const texts = new WeakMap<object, string>();

const asHarmless = (thrown: unknown): Fault =>
  harmless(thrown instanceof Fault ? thrown : new Fault('EXPRESSION_ERROR', messageOf(thrown)));

/** One run of computing values in a scope. It notes what it read, so that its owner can watch just that. */
export class Evaluation implements FunctionContext {
  /** Data paths read so far. */
  readonly reads: Path[] = [];
  /** The bindings that led to them, and whether the row's position was read. */
  readonly bindings: Binding[] = [];
  readsIndex = false;
  /** Slow calls used so far, and the promises of those that have not ended. */
  topics: Topic[] | undefined;
  readonly waiting: Promise<void>[] = [];
  /** Work left before the `steps` limit. */
  steps: number;
  answers: Answers;
  /** Whether a visitor's gesture is there to be used, once. */
  gesture = false;
  /** Reads the data as if the visitor had typed nothing. */
  withoutEdits = false;
  purpose: Purpose = 'display';
  /** Set to learn where typed text stands in the results. */
  typedText: TypedText | undefined;
  caller: 'renderer' | 'agent' = 'renderer';
  /** Present for a local action. */
  writer: Writer | undefined;
  readonly #surface: Surface;
  readonly #scope: Scope;
  readonly #environment: Environment;
  /** Without one, faults are thrown. */
  #owner: Owner | undefined;
  /** For an action: the values computed at the click, which hold while it waits for slow calls. */
  #memo: Map<Expression, {value: unknown; reads: Path[]}> | undefined;
  /** The call whose body is running, how many reads came before its arguments, and how deep it is. */
  #current: Call | undefined;
  #firstRead = 0;
  #depth = 0;

  constructor(surface: Surface, scope: Scope, environment: Environment, owner?: Owner) {
    this.#surface = surface;
    this.#scope = scope;
    this.#environment = environment;
    this.#owner = owner;
    this.steps = surface.limits.steps;
    this.answers = surface.answers;
  }

  get locale(): string {
    return this.#environment.locale;
  }

  /** Whether anything read so far was entered by the visitor. */
  get sawTyped(): boolean {
    return this.#isTyped(this.reads);
  }

  /** Whether anything read so far is, or holds, the place of an obscured value. */
  get sawSecret(): boolean {
    return this.#readSecretSince(0);
  }

  #readSecretSince(firstRead: number): boolean {
    return this.#touchesSecret(this.reads.slice(firstRead));
  }

  #isTyped(paths: Path[]): boolean {
    return this.#surface.data.isTyped(paths) || this.#touchesSecret(paths);
  }

  #touchesSecret(paths: Path[]): boolean {
    return paths.some((path) => this.#surface.data.touchesSecret(path));
  }

  /** The value of a component's property. An obscured field gets its own value, and nothing else does. */
  property({properties, traits}: Definition, name: string): unknown {
    const expression = properties[name];
    if (!traits.obscured || name !== 'value' || expression.kind !== 'binding') return this.value(expression);
    return toText(this.#read(expression, true));
  }

  /** Computes a check's condition, and says whether that took an obscured value. */
  verdict(condition: Expression): {result: unknown; secret: boolean} {
    const firstRead = this.reads.length;
    const owner = this.#owner;
    const faults: unknown[] = [];
    this.#owner = {fault: (thrown) => faults.push(thrown)};
    const result = this.value(condition);
    this.#owner = owner;
    const secret = this.#readSecretSince(firstRead);
    // That a page's function throws at the blank in place of a secret is nobody's fault.
    for (const thrown of faults) if (!secret || thrown instanceof Fault) owner?.fault(thrown);
    return {result: secret ? this.#secretVerdict(condition) : result, secret};
  }

  /**
   * Computes a condition again, with the obscured values. Whatever could tell the agent of them is kept apart: faults
   * go only to the page, the work has a budget of its own, and no call to the agent is begun.
   */
  #secretVerdict(condition: Expression): unknown {
    const fault = (thrown: unknown): void => this.#owner?.fault(thrown, {toAgent: false});
    const evaluation = new Evaluation(this.#surface, this.#scope, this.#environment, {fault});
    evaluation.purpose = 'verdict';
    const {budget, limits} = this.#surface;
    evaluation.steps = budget.allowance(true);
    const result = evaluation.value(condition);
    budget.spent(limits.steps - evaluation.steps, true);
    for (const path of evaluation.reads) this.reads.push(path);
    for (const binding of evaluation.bindings) this.bindings.push(binding);
    for (const promise of evaluation.waiting) this.waiting.push(promise);
    if (evaluation.topics) this.topics = [...(this.topics ?? []), ...evaluation.topics];
    return result;
  }

  /** What `settle` gave, with nothing in it that was made from an obscured value. */
  redact(expression: Expression): unknown {
    if (expression.kind === 'literal') return expression.value;
    if (expression.kind === 'list') return expression.items.map((item) => this.redact(item));
    if (expression.kind === 'object') return mapValues(expression.members, (item) => this.redact(item));
    const known = this.#memo?.get(expression);
    if (known && !this.#touchesSecret(known.reads)) return known.value;
    return expression.kind === 'binding' ? this.#read(expression, false) : '';
  }

  spend(steps: number): void {
    if ((this.steps -= steps) < 0) throw overLimit('steps', this.#surface.limits, 'The work to compute a value');
  }

  value(expression: Expression): unknown {
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'list':
        return expression.items.map((item) => this.value(item));
      case 'object':
        return mapValues(expression.members, (item) => this.value(item));
      case 'children':
      case 'action':
        return this.#owner?.bind?.(expression);
    }
    const known = this.#memo?.get(expression);
    if (known) {
      // A URL is judged by all that it was made from, also what was computed in an earlier round.
      for (const path of known.reads) this.reads.push(path);
      return known.value;
    }
    const waited = this.waiting.length;
    const first = this.reads.length;
    let value: unknown;
    try {
      value = expression.kind === 'url' ? this.#url(expression) : this.#compute(expression);
    } catch (fault) {
      // What the visitor is still typing may upset a call, which is not worth a turn of the agent's.
      const passing = !this.#depth && this.purpose === 'display' && this.#isTyped(this.reads.slice(first));
      this.#failed(passing ? asHarmless(fault) : fault);
      return expression.kind !== 'url' && expression.type === 'string' ? '' : null;
    }
    if (this.waiting.length === waited) this.#memo?.set(expression, {value, reads: this.reads.slice(first)});
    return value;
  }

  #compute(expression: Binding | Call): unknown {
    const first = this.reads.length;
    const secrets = this.purpose === 'event' || this.purpose === 'verdict';
    const found = expression.kind === 'call' ? this.#call(expression) : this.#read(expression, secrets);
    const value = this.#coerce(found, expression.type);
    // A blank is data that has not come, and what a visitor is still typing is for checks to judge.
    if (expression.vet && (value ?? '') !== '' && !this.#isTyped(this.reads.slice(first))) expression.vet(value);
    return value;
  }

  /** Computes a value, and again each time the slow calls in it have ended. A promise only if there are any. */
  settle(expression: Expression): unknown {
    this.#memo ??= new Map();
    const value = this.value(expression);
    return this.waiting.length ? Promise.all(this.waiting.splice(0)).then(() => this.settle(expression)) : value;
  }

  #read(binding: Binding, secrets: boolean): Json | undefined {
    const {data} = this.#surface;
    const scope = this.#scope;
    const path = resolvePath(this.#surface, binding, scope);
    this.reads.push(path);
    this.bindings.push(binding);
    // Data that comes later may change which of the two places is meant.
    if (binding.from === 'either' && scope.path.length)
      this.reads.push(path === binding.path ? scope.path.concat(path) : binding.path);
    if (this.withoutEdits && this.#isTyped([path])) return undefined;
    if (binding.initial !== undefined && data.get(path) === undefined) data.seed(path, clone(binding.initial));
    const value = secrets ? data.readSecret(path) : data.read(path);
    if (typeof value === 'string' && this.typedText && this.#isTyped([path])) this.typedText.read(value, path);
    return value;
  }

  #coerce(value: unknown, type: ValueType): unknown {
    if (type === 'any' || value === undefined) return value;
    if (type === 'string') return this.#text(value);
    if (type === 'boolean') return toBoolean(value);
    if (type === 'number') {
      if (typeof value === 'string') this.spend(value.length);
      return toNumber(value);
    }
    const list = value === null || value === '' ? [] : typeof value === 'object' ? Object.values(value) : [value];
    this.spend(list.length);
    return list.map((item) => this.#text(item));
  }

  #text(value: unknown): string {
    if (!isContainer(value)) return toText(value);
    let text = texts.get(value);
    if (text === undefined) texts.set(value, (text = toText(value)));
    this.spend(text.length);
    return text;
  }

  #url({value: expression, use, urls}: UrlExpression): unknown {
    const inner = (value: Expression, itsUse = use): unknown => this.value({kind: 'url', value, use: itsUse, urls});
    const useAt = (key: string) => (member(urls, key) as UrlUse | false | undefined) ?? urlUseOf(key) ?? false;
    // Each URL is judged by what it alone was made from, so an edit elsewhere in a list does not refuse it.
    if (expression.kind === 'list') return expression.items.map((item) => inner(item));
    if (urls && expression.kind === 'object')
      return mapValues(expression.members, (item, key) => inner(item, useAt(key)));
    const first = this.reads.length;
    const check = (value: unknown, itsUse: UrlUse | false | undefined, path: Path): unknown => {
      this.spend(1);
      if (Array.isArray(value)) return value.map((item, index) => check(item, itsUse, [...path, `${index}`]));
      if (urls && isObject(value)) return mapValues(value, (item, key) => check(item, useAt(key), [...path, key]));
      if (!itsUse) return value;
      if (!value) return undefined;
      const url = this.#text(value);
      this.spend(32 + url.length / 8);
      const reads = expression.kind === 'binding' ? [this.reads[first].concat(path)] : this.reads.slice(first);
      try {
        const checked = checkUrl(url, itsUse, this.#isTyped(reads), this.#environment);
        return itsUse === 'media' && this.#owner?.mayLoad?.(checked) === false ? undefined : checked;
      } catch (fault) {
        return this.#failed(fault);
      }
    };
    // Counted as a call, so that a fault inside gives a refused URL and not an empty one.
    return check(
      this.#nested(() => this.value(expression)),
      use,
      [],
    );
  }

  #failed(fault: unknown): null {
    // A call whose argument failed must not run on what is left.
    if (this.#depth || !this.#owner) throw fault;
    this.#owner.fault(fault);
    return null;
  }

  #nested(work: () => unknown): unknown {
    const {limits} = this.#surface;
    const [current, firstRead] = [this.#current, this.#firstRead];
    try {
      // Data can hold format strings that fill in one another.
      if (++this.#depth > limits.depth) throw overLimit('depth', limits, 'The nesting of calls');
      return work();
    } finally {
      this.#depth--;
      this.#current = current;
      this.#firstRead = firstRead;
    }
  }

  #call(call: Call): unknown {
    const firstRead = this.reads.length;
    const waited = this.waiting.length;
    this.spend(64);
    return this.#nested(() => {
      const args = mapValues(call.args, (argument, name) => this.#argument(call, name, argument)) as JsonObject;
      if (this.waiting.length > waited) return undefined;
      this.#current = call;
      this.#firstRead = firstRead;
      const result = this.#run(call, args);
      this.typedText?.computed(result, Object.values(args));
      return this.waiting.length > waited ? undefined : result;
    });
  }

  #argument({target}: Call, name: string, argument: Expression): unknown {
    const shape = target?.body && target.spec.shape.properties[name];
    if (shape?.lazy) return () => this.value(argument);
    if (shape?.target && argument.kind === 'binding') return {path: resolvePath(this.#surface, argument, this.#scope)};
    return this.value(argument);
  }

  #run(call: Call, args: JsonObject): unknown {
    const {name, target, catalog} = call;
    if (!catalog) {
      if (this.#scope.index === undefined) throw new Fault('EXPRESSION_ERROR', '@index is used outside a template.');
      this.readsIndex = true;
      return this.#scope.index + ((args.offset as number | undefined) ?? 0);
    }
    const body = target?.body;
    if (!body && this.purpose !== 'event' && this.#readSecretSince(this.#firstRead))
      throw new Fault('EXPRESSION_ERROR', 'Only an event action can send an obscured field to the agent.');
    const run = (): ReturnType<CatalogFunction> => {
      if (target?.spec.requiresUserActivation) {
        if (!this.gesture) throw new Fault('EXPRESSION_ERROR', `${quote(name)} runs only from a visitor's gesture.`);
        this.gesture = false;
      }
      if (body) return body(args, this);
      return this.#surface.callAgent(call, args);
    };
    let first: ReturnType<CatalogFunction>;
    if (body && !knownAsync.has(body)) {
      first = run();
      if (!(first instanceof Promise)) return first;
      knownAsync.add(body);
    }

    this.spend(sizeOf(args));
    const key = JSON.stringify([catalog.id, name, args]);
    if (!body && this.purpose === 'verdict' && !this.answers.get(key))
      throw new Fault('EXPRESSION_ERROR', 'An obscured field cannot decide whether the agent is called.');
    return this.#await(this.answers.get(key) ?? this.answers.add(key, async () => first ?? run()));
  }

  /** A slow call's result, which is absent until it has ended. */
  #await(answer: Answer): Json | undefined {
    (this.topics ??= []).push(answer);
    if (answer.pending) this.waiting.push(answer.pending);
    if (answer.error) throw new Fault(answer.error.code, answer.error.message);
    return answer.result;
  }

  interpolate(text: string): string {
    const call = this.#current!;
    const {limits, dialect} = this.#surface;
    const lastRead = this.reads.length;
    const parts: string[] = [];
    let length = 0;
    try {
      if (call.format?.text !== text) {
        this.spend(text.length * 4);
        call.format = {
          text,
          parts: readFormatString(text, {...dialect, catalogId: call.catalogId}, limits, this.caller),
        };
      }
      for (const part of call.format.parts) {
        this.spend(8);
        const filled = this.#text(this.value(part));
        parts.push(filled);
        length += filled.length;
        if (length > limits.stringBytes) throw overLimit('stringBytes', limits, 'A formatted string');
      }
    } catch (fault) {
      // The error goes to the agent, and it may quote the string or a part of it.
      const typed = this.#isTyped(this.reads.slice(this.#firstRead, lastRead));
      throw typed ? new Fault('EXPRESSION_ERROR', 'What the visitor typed is not a valid format string.') : fault;
    }
    this.spend(length);
    const result = parts.join('');
    this.typedText?.joined(result, parts);
    return result;
  }

  use<Module>(part: OnDemand<Module>): Module | undefined {
    if (part.module) return part.module;
    this.#await(this.answers.get(part) ?? this.answers.add(part, () => part.load().then(() => null)));
    return undefined;
  }

  set(target: Target, value: Json | undefined): void {
    this.#writer().set([...target.path], value ?? null);
  }

  append(target: Target, value: Json | undefined): void {
    this.#writer().append([...target.path], value ?? null);
  }

  remove(target: Target): void {
    this.#writer().remove([...target.path]);
  }

  #writer(): Writer {
    if (!this.writer) throw new Fault('EXPRESSION_ERROR', 'Only an action can write to the data.');
    return this.writer;
  }

  openUrl(url: string): void {
    if (this.sawSecret) throw new Fault('URL_BLOCKED', 'A URL was refused: it is made from an obscured field.');
    if (!url) throw new Fault('EXECUTION_ERROR', 'openUrl has no URL.');
    // All that was read counts, since it may have chosen between URLs.
    this.#environment.open(checkUrl(url, 'link', this.sawTyped, this.#environment));
  }
}
