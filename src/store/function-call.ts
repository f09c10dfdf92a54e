import {Fault, overLimit, quote} from '../protocol/errors.ts';
import type {Call, Expression} from '../protocol/expression.ts';
import {readFormatString} from '../protocol/format-string.ts';
import type {CatalogFunction, FunctionContext, Target} from '../protocol/functions.ts';
import {mapValues, sizeOf, type Json, type JsonObject} from '../protocol/json.ts';
import type {OnDemand} from '../protocol/on-demand.ts';
import type {Path} from '../protocol/pointer.ts';
import {checkUrl, type UrlRules} from '../protocol/url-policy.ts';
import type {Answer, Answers} from './answers.ts';
import {resolvePath, type Scope} from './scope.ts';
import type {Surface} from './surface.ts';
import type {Topic} from './topic.ts';
import type {TypedText} from './typed-text.ts';

/** Changes the data as the visitor. */
export interface Writer {
  set(path: Path, value: Json): void;
  append(path: Path, value: Json): void;
  remove(path: Path): void;
}

/** What values are computed for. Only an `event` and a check's `verdict` read obscured values. */
export type Purpose = 'display' | 'verdict' | 'event' | 'local action';

/** What is needed here of an `Evaluation`. */
interface Evaluator {
  readonly surface: Surface;
  readonly scope: Scope;
  readonly environment: UrlRules & {readonly locale: string; open(url: string): void};
  readonly purpose: Purpose;
  readonly caller: 'renderer' | 'agent';
  readonly answers: Answers;
  readonly writer: Writer | undefined;
  readonly typedText: TypedText | undefined;
  readonly reads: Path[];
  readonly waiting: Promise<void>[];
  topics: Topic[] | undefined;
  readsIndex: boolean;
  gesture: boolean;
  value(expression: Expression): unknown;
  text(value: unknown): string;
  isTyped(paths?: Path[]): boolean;
  touchesSecret(paths?: Path[]): boolean;
  spend(steps: number): void;
}

/** Functions that have returned a promise, and whose answers are therefore worth looking up first. */
const knownAsync = new WeakSet<object>();

/** One call of a function, the page's or the agent's. It is the context that the function's body gets. */
export class FunctionCall implements FunctionContext {
  readonly #evaluation: Evaluator;
  readonly #call: Call;
  /** How many reads came before its arguments. */
  readonly #firstRead: number;

  private constructor(evaluation: Evaluator, call: Call) {
    this.#evaluation = evaluation;
    this.#call = call;
    this.#firstRead = evaluation.reads.length;
  }

  /** A call's result, which is absent while it or one of its arguments waits for an answer. */
  static result(evaluation: Evaluator, call: Call): unknown {
    const {waiting} = evaluation;
    const waited = waiting.length;
    const running = new FunctionCall(evaluation, call);
    evaluation.spend(64);
    const args = mapValues(call.args, (argument, name) => running.#argument(name, argument)) as JsonObject;
    if (waiting.length > waited) return undefined;
    const result = running.#run(args);
    evaluation.typedText?.computed(result, Object.values(args));
    return waiting.length > waited ? undefined : result;
  }

  get locale(): string {
    return this.#evaluation.environment.locale;
  }

  spend(steps: number): void {
    this.#evaluation.spend(steps);
  }

  interpolate(text: string): string {
    const evaluation = this.#evaluation;
    const {limits} = evaluation.surface;
    const lastRead = evaluation.reads.length;
    const parts: string[] = [];
    let length = 0;
    try {
      for (const part of this.#formatParts(text)) {
        this.spend(8);
        const filled = evaluation.text(evaluation.value(part));
        parts.push(filled);
        length += filled.length;
        if (length > limits.stringBytes) throw overLimit('stringBytes', limits, 'A formatted string');
      }
    } catch (fault) {
      // The error goes to the agent, and it may quote the string or a part of it.
      const typed = evaluation.isTyped(evaluation.reads.slice(this.#firstRead, lastRead));
      throw typed ? new Fault('EXPRESSION_ERROR', 'What the visitor typed is not a valid format string.') : fault;
    }
    this.spend(length);
    const result = parts.join('');
    evaluation.typedText?.joined(result, parts);
    return result;
  }

  openUrl(url: string): void {
    const evaluation = this.#evaluation;
    const {environment} = evaluation;
    // All that was read counts, since it may have chosen between URLs.
    if (evaluation.touchesSecret())
      throw new Fault('URL_BLOCKED', 'A URL was refused: it is made from an obscured field.');
    if (!url) throw new Fault('EXECUTION_ERROR', 'openUrl has no URL.');
    environment.open(checkUrl(url, 'link', evaluation.isTyped(), environment));
  }

  use<Module>(part: OnDemand<Module>): Module | undefined {
    if (part.module) return part.module;
    const {answers} = this.#evaluation;
    this.#await(answers.get(part) ?? answers.add(part, () => part.load().then(() => null)));
    return undefined;
  }

  set(target: Target, value: Json | undefined): void {
    this.#writer.set([...target.path], value ?? null);
  }

  append(target: Target, value: Json | undefined): void {
    this.#writer.append([...target.path], value ?? null);
  }

  remove(target: Target): void {
    this.#writer.remove([...target.path]);
  }

  get #writer(): Writer {
    const {writer} = this.#evaluation;
    if (!writer) throw new Fault('EXPRESSION_ERROR', 'Only an action can write to the data.');
    return writer;
  }

  #formatParts(text: string): Expression[] {
    const call = this.#call;
    if (call.format?.text === text) return call.format.parts;
    const {surface, caller} = this.#evaluation;
    this.spend(text.length * 4);
    const parts = readFormatString(text, {...surface.dialect, catalogId: call.catalogId}, surface.limits, caller);
    call.format = {text, parts};
    return parts;
  }

  #argument(name: string, argument: Expression): unknown {
    const evaluation = this.#evaluation;
    const {target} = this.#call;
    const shape = target?.body && target.spec.shape.properties[name];
    if (shape?.lazy) return () => evaluation.value(argument);
    if (shape?.target && argument.kind === 'binding')
      return {path: resolvePath(evaluation.surface, argument, evaluation.scope)};
    return evaluation.value(argument);
  }

  #run(args: JsonObject): unknown {
    const evaluation = this.#evaluation;
    const {answers, purpose} = evaluation;
    const {name, target, catalog} = this.#call;
    if (!catalog) return this.#index(args);
    const body = target?.body;
    if (!body && purpose !== 'event' && evaluation.touchesSecret(evaluation.reads.slice(this.#firstRead)))
      throw new Fault('EXPRESSION_ERROR', 'Only an event action can send an obscured field to the agent.');
    let first: ReturnType<CatalogFunction>;
    if (body && !knownAsync.has(body)) {
      first = this.#start(args);
      if (!(first instanceof Promise)) return first;
      knownAsync.add(body);
    }

    this.spend(sizeOf(args));
    const key = JSON.stringify([catalog.id, name, args]);
    if (!body && purpose === 'verdict' && !answers.get(key))
      throw new Fault('EXPRESSION_ERROR', 'An obscured field cannot decide whether the agent is called.');
    return this.#await(answers.get(key) ?? answers.add(key, async () => first ?? this.#start(args)));
  }

  #index({offset}: {offset?: number}): number {
    const {index} = this.#evaluation.scope;
    if (index === undefined) throw new Fault('EXPRESSION_ERROR', '@index is used outside a template.');
    this.#evaluation.readsIndex = true;
    return index + (offset ?? 0);
  }

  #start(args: JsonObject): ReturnType<CatalogFunction> {
    const evaluation = this.#evaluation;
    const {name, target} = this.#call;
    if (target?.spec.requiresUserActivation) {
      if (!evaluation.gesture)
        throw new Fault('EXPRESSION_ERROR', `${quote(name)} runs only from a visitor's gesture.`);
      evaluation.gesture = false;
    }
    const body = target?.body;
    return body ? body(args, this) : evaluation.surface.callAgent(this.#call, args);
  }

  /** A slow call's result, which is absent until it has ended. */
  #await(answer: Answer): Json | undefined {
    const evaluation = this.#evaluation;
    evaluation.topics ??= [];
    evaluation.topics.push(answer);
    if (answer.pending) evaluation.waiting.push(answer.pending);
    if (answer.error) throw new Fault(answer.error.code, answer.error.message);
    return answer.result;
  }
}
