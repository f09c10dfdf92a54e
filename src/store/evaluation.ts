import {toBoolean, toNumber, toText} from '../protocol/coerce.ts';
import {isContainer} from '../protocol/data-write.ts';
import type {Definition} from '../protocol/definition.ts';
import {Fault, messageOf, overLimit} from '../protocol/errors.ts';
import type {ActionExpression, Binding, Call, Children, Expression} from '../protocol/expression.ts';
import {clone, mapValues, type Json} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {ValueType} from '../protocol/shape.ts';
import type {UrlRules} from '../protocol/url-policy.ts';
import {harmless} from '../protocol/validation.ts';
import type {Answers} from './answers.ts';
import {FunctionCall, type Purpose, type Writer} from './function-call.ts';
import {resolvePath, type Scope} from './scope.ts';
import type {Surface} from './surface.ts';
import type {Topic} from './topic.ts';
import type {TypedText} from './typed-text.ts';
import {checkedUrls} from './url-values.ts';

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

/** Values that are read never change in place, so one that many rows show as JSON is written out once. */
const texts = new WeakMap<object, string>();

const asHarmless = (thrown: unknown): Fault =>
  harmless(thrown instanceof Fault ? thrown : new Fault('EXPRESSION_ERROR', messageOf(thrown)));

/** One run of computing values in a scope. It notes what it read, so that its owner can watch just that. */
export class Evaluation {
  readonly surface: Surface;
  readonly scope: Scope;
  readonly environment: Environment;
  /** Without one, faults are thrown. */
  owner: Owner | undefined;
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
  /** For an action: the values computed at the click, which hold while it waits for slow calls. */
  #memo: Map<Expression, {value: unknown; reads: Path[]}> | undefined;
  /** How many calls the value being computed is inside. */
  #depth = 0;

  constructor(surface: Surface, scope: Scope, environment: Environment, owner?: Owner) {
    this.surface = surface;
    this.scope = scope;
    this.environment = environment;
    this.owner = owner;
    this.steps = surface.limits.steps;
    this.answers = surface.answers;
  }

  /** Whether the visitor has entered any of what stands at these paths. */
  isTyped(paths: Path[] = this.reads): boolean {
    return this.surface.data.isTyped(paths) || this.touchesSecret(paths);
  }

  /** Whether any of these paths is, or holds, the place of an obscured value. */
  touchesSecret(paths: Path[] = this.reads): boolean {
    return paths.some((path) => this.surface.data.touchesSecret(path));
  }

  /** The value of a component's property. An obscured field gets its own value, and nothing else does. */
  property({properties, traits}: Definition, name: string): unknown {
    const expression = properties[name];
    if (!traits.obscured || name !== 'value' || expression.kind !== 'binding') return this.value(expression);
    return toText(this.#read(expression, true));
  }

  /** What `settle` gave, with nothing in it that was made from an obscured value. */
  redact(expression: Expression): unknown {
    if (expression.kind === 'literal') return expression.value;
    if (expression.kind === 'list') return expression.items.map((item) => this.redact(item));
    if (expression.kind === 'object') return mapValues(expression.members, (item) => this.redact(item));
    const known = this.#memo?.get(expression);
    if (known && !this.touchesSecret(known.reads)) return known.value;
    return expression.kind === 'binding' ? this.#read(expression, false) : '';
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw overLimit('steps', this.surface.limits, 'The work to compute a value');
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
        return this.owner?.bind?.(expression);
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
      value = expression.kind === 'url' ? checkedUrls(this, expression) : this.#compute(expression);
    } catch (fault) {
      // What the visitor is still typing may upset a call, which is not worth a turn of the agent's.
      const passing = !this.#depth && this.purpose === 'display' && this.isTyped(this.reads.slice(first));
      this.fail(passing ? asHarmless(fault) : fault);
      return expression.kind !== 'url' && expression.type === 'string' ? '' : null;
    }
    if (this.waiting.length === waited) this.#memo?.set(expression, {value, reads: this.reads.slice(first)});
    return value;
  }

  #compute(expression: Binding | Call): unknown {
    const first = this.reads.length;
    const secrets = this.purpose === 'event' || this.purpose === 'verdict';
    const found =
      expression.kind === 'call'
        ? this.nested(() => FunctionCall.result(this, expression))
        : this.#read(expression, secrets);
    const value = this.#coerce(found, expression.type);
    // A blank is data that has not come, and what a visitor is still typing is for checks to judge.
    if (expression.vet && (value ?? '') !== '' && !this.isTyped(this.reads.slice(first))) expression.vet(value);
    return value;
  }

  /** Computes a value, and again each time the slow calls in it have ended. A promise only if there are any. */
  settle(expression: Expression): unknown {
    this.#memo ??= new Map();
    const value = this.value(expression);
    return this.waiting.length ? Promise.all(this.waiting.splice(0)).then(() => this.settle(expression)) : value;
  }

  #read(binding: Binding, secrets: boolean): Json | undefined {
    const {surface, scope} = this;
    const {data} = surface;
    const path = resolvePath(surface, binding, scope);
    this.reads.push(path);
    this.bindings.push(binding);
    // Data that comes later may change which of the two places is meant.
    if (binding.from === 'either' && scope.path.length)
      this.reads.push(path === binding.path ? scope.path.concat(path) : binding.path);
    if (this.withoutEdits && this.isTyped([path])) return undefined;
    if (binding.initial !== undefined && data.get(path) === undefined) data.seed(path, clone(binding.initial));
    const value = secrets ? data.readSecret(path) : data.read(path);
    if (typeof value === 'string' && this.typedText && this.isTyped([path])) this.typedText.read(value, path);
    return value;
  }

  #coerce(value: unknown, type: ValueType): unknown {
    if (type === 'any' || value === undefined) return value;
    if (type === 'string') return this.text(value);
    if (type === 'boolean') return toBoolean(value);
    if (type === 'number') {
      if (typeof value === 'string') this.spend(value.length);
      return toNumber(value);
    }
    const list = value === null || value === '' ? [] : typeof value === 'object' ? Object.values(value) : [value];
    this.spend(list.length);
    return list.map((item) => this.text(item));
  }

  text(value: unknown): string {
    if (!isContainer(value)) return toText(value);
    let text = texts.get(value);
    if (text === undefined) {
      text = toText(value);
      texts.set(value, text);
    }
    this.spend(text.length);
    return text;
  }

  /** Reports the fault of a value, which is then absent. */
  fail(fault: unknown): void {
    // A call whose argument failed must not run on what is left.
    if (this.#depth || !this.owner) throw fault;
    this.owner.fault(fault);
  }

  /** Does the work of a call. A fault inside it is thrown, for the outermost value to report. */
  nested(work: () => unknown): unknown {
    const {limits} = this.surface;
    try {
      // Data can hold format strings that fill in one another.
      if (++this.#depth > limits.depth) throw overLimit('depth', limits, 'The nesting of calls');
      return work();
    } finally {
      this.#depth--;
    }
  }
}
