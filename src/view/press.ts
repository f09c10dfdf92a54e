// What happens between a press and the end of its reply.
import {Fault, toError} from '../protocol/errors.ts';
import type {ActionExpression, Expression} from '../protocol/expression.ts';
import {Intake, member, sameJson, type JsonObject} from '../protocol/json.ts';
import type {Action} from '../protocol/messages.ts';
import {partsLoading} from '../protocol/on-demand.ts';
import {Answers} from '../store/answers.ts';
import {Evaluation} from '../store/evaluation.ts';
import type {Scope} from '../store/scope.ts';
import type {ActionOutcome} from './component.ts';
import {inputsAt, inputsOfForm, pathsIn, submits} from './form.ts';
import {isReadonly, type RenderedComponent, type RenderedSurface} from './rendered.ts';
import {isButton} from './roles.ts';
import {failureWords} from './strings.ts';
import {focusInput, showErrors, storeShownValues, Validator} from './validation.ts';
import {editedInputs, visitorWriter, writeCount} from './writes.ts';

export type Outcome = ActionOutcome | Promise<ActionOutcome>;

/** For this many milliseconds, a primary button drops an action that is the same as its last. */
const REPEAT_TIME = 1000;

/** Kept for the surface, since the answer to a press may draw the button anew before the second click lands. */
const lastSubmits = new WeakMap<RenderedSurface, {what: JsonObject; time: number; writes: number}>();

/** One press of a button, or one run of any other action. */
export class Press {
  /** In words for the visitor, once it has failed. */
  failure: string | undefined;
  readonly #component: RenderedComponent;
  readonly #expression: Expression;
  readonly #scope: Scope;
  readonly #timestamp = new Date().toISOString();
  readonly #gesture = navigator.userActivation.isActive;
  readonly #awaited = new Set<Promise<unknown>>();
  readonly #submits: boolean;
  /** Counted before the press stores what untouched inputs show, which is no change of the visitor's. */
  readonly #writesBefore: number;
  #waitedForParts = false;
  #inputs: RenderedComponent[] = [];

  constructor(component: RenderedComponent, action: ActionExpression, scope: Scope) {
    this.#component = component;
    this.#expression = action.value;
    this.#scope = scope;
    this.#writesBefore = writeCount(component.view);
    this.#submits = action.place === 'action' && submits(component);
  }

  get #isEvent(): boolean {
    return this.#expression.kind !== 'call';
  }

  run(): Outcome {
    const component = this.#component;
    const {view, definition} = component;
    if (!definition || this.#scope.gone || (this.#isEvent && isReadonly(view))) return 'skipped';
    view.surface.budget.refill();
    const inputsOf = (expressions: Expression[]): RenderedComponent[] =>
      inputsAt(
        view,
        expressions.flatMap((expression) => pathsIn(view, this.#scope, expression)),
      );
    const named = inputsOf([this.#expression]);
    const sendsAll = this.#isEvent && view.surface.creation?.sendDataModel;
    const sendsForm = this.#submits && this.#isEvent && (sendsAll || !named.length);
    const inputs = sendsForm ? [...new Set([...inputsOfForm(component), ...named])] : named;
    const checked = inputsOf(definition.checks?.map(({condition}) => condition) ?? []);
    const sent = sendsAll ? inputsAt(view, [[]]) : inputs;
    storeShownValues([...sent, ...checked]);

    const validator = new Validator(view);
    const hasError = (input: RenderedComponent): boolean => validator.hasError(input);
    const fails = validator.failsCheck(component);
    const invalid = this.#submits ? inputs.find((input) => !this.#workOf(input) && hasError(input)) : undefined;
    // Looked for after the checks, which may have begun to load what they need.
    const waiting = invalid ? undefined : this.#waitFor([component, ...inputs, ...checked]);
    if (waiting) return waiting;
    if (fails || invalid) {
      showErrors([...new Set([component, ...(this.#submits ? inputs : []), ...checked])]);
      const first = invalid ?? checked.find(hasError);
      if (first) focusInput(first);
      return 'skipped';
    }
    this.#inputs = inputs;
    if (this.#isEvent) showErrors(inputs);
    return this.#evaluate();
  }

  /** What must end before a component can be judged, unless this press has waited for that already. */
  #workOf(component: RenderedComponent): Promise<unknown> | undefined {
    const work = component.node.a2uiPending?.();
    return work && !this.#awaited.has(work) ? work : undefined;
  }

  /** Runs again once uploads have ended and the code that checks need has loaded. Undefined if nothing is pending. */
  #waitFor(components: RenderedComponent[]): Promise<ActionOutcome> | undefined {
    const pending = components.flatMap((component) => {
      const work = this.#workOf(component);
      if (!work) return [];
      this.#awaited.add(work);
      return work.then(
        () => undefined,
        () => component,
      );
    });
    const loading = components.some(({definition}) => definition?.checks) && !this.#waitedForParts && partsLoading();
    if (!pending.length && !loading) return undefined;
    this.#waitedForParts ||= Boolean(loading);
    return Promise.all([Promise.all(pending), loading]).then(([ended]) => {
      // The form does not go without a file that the visitor meant to send.
      const failed = ended.find((component) => component !== undefined);
      if (!failed) return this.run();
      focusInput(failed);
      return 'skipped';
    });
  }

  #evaluate(): Outcome {
    const component = this.#component;
    const {view} = component;
    const {surface, host} = view;
    let faulty = false;
    const evaluation = new Evaluation(surface, this.#scope, host, {
      fault(thrown) {
        faulty = true;
        const {code, message} = toError(thrown, 'EXECUTION_ERROR');
        component.fault(new Fault(code, message), {again: true, toAgent: !evaluation.touchesSecret()});
      },
    });
    // An action always asks anew.
    evaluation.answers = new Answers();
    evaluation.gesture = this.#gesture;
    if (this.#isEvent) evaluation.purpose = 'event';
    else {
      evaluation.purpose = 'local action';
      evaluation.writer = isReadonly(view) ? {set() {}, append() {}, remove() {}} : visitorWriter(view);
      view.focus.expectAnswer(component);
    }
    const finish = (resolved: unknown): Outcome => {
      if (this.#isEvent && this.#scope.gone) return 'skipped';
      if (!this.#isEvent) return faulty ? this.#fail('failed') : 'done';
      // Earlier versions send the rest of a context that has a fault.
      if (faulty && surface.codec.faultStopsAction) return this.#fail('unsent');
      try {
        const action = this.#toAction(resolved);
        return this.#send(
          action,
          evaluation.touchesSecret() ? this.#toAction(evaluation.redact(this.#expression)) : action,
        );
      } catch (thrown) {
        return this.#undelivered(thrown);
      }
    };
    const resolved = evaluation.settle(this.#expression);
    return resolved instanceof Promise ? resolved.then(finish) : finish(resolved);
  }

  #toAction(resolved: unknown): Action {
    const {view, componentId} = this.#component;
    const {name, context = {}, userMessage} = new Intake(view.surface.limits).copy(resolved) as JsonObject;
    return {
      name,
      surfaceId: view.surface.id,
      sourceComponentId: componentId,
      timestamp: this.#timestamp,
      context,
      ...(userMessage && {userMessage}),
    } as Action;
  }

  /** Whether this only repeats what a primary button has just sent. If not, it is noted for the next. */
  #isRepeat({name, context, sourceComponentId}: Action): boolean {
    const {view, definition} = this.#component;
    if (!definition?.traits.primary) return false;
    const what = {name, context, sourceComponentId};
    const last = lastSubmits.get(view);
    const time = performance.now();
    if (last?.writes === this.#writesBefore && time - last.time < REPEAT_TIME && sameJson(last.what, what)) return true;
    lastSubmits.set(view, {what, time, writes: writeCount(view)});
    return false;
  }

  #send(action: Action, redacted: Action): Outcome {
    const component = this.#component;
    const {view, node} = component;
    const {surface, host} = view;
    if (this.#isRepeat(action)) return 'skipped';
    // These come first, since the agent's answer can come before `act` has returned.
    const takeBack = surface.data.handOver();
    for (const input of this.#inputs) editedInputs.delete(input);
    view.focus.expectAnswer(component, this.#submits ? this.#inputs : undefined);
    const failed = (thrown: unknown): ActionOutcome => {
      const {kind, delivered} = Object(thrown) as {kind?: string; delivered?: boolean};
      if (!delivered) takeBack();
      return kind ? this.#fail(kind) : this.#undelivered(thrown);
    };
    const done = (): ActionOutcome => {
      // The agent may now empty the form, which is not the visitor's mistake.
      if (node.submitAttempts) node.submitAttempts = undefined;
      return 'done';
    };
    try {
      const details = {label: labelOf(component, action), primary: this.#submits, redacted};
      const reply = host.act(action, surface.version, details);
      if (reply !== false) return reply ? reply.then(done, failed) : done();
      takeBack();
      return 'skipped';
    } catch (thrown) {
      return failed(thrown);
    }
  }

  #undelivered(thrown: unknown): ActionOutcome {
    const {host, surface} = this.#component.view;
    host.tellPage({...toError(thrown, 'CONNECTION_FAILED'), surfaceId: surface.id});
    return this.#fail('unsent');
  }

  #fail(kind: string): ActionOutcome {
    const {view} = this.#component;
    lastSubmits.delete(view);
    this.failure = failureWords(kind, view.host.strings);
    return 'failed';
  }
}

/** The words on a button, less the messages that it shows. */
function labelOf(component: RenderedComponent, action: Action): string {
  if (!isButton(component)) return action.name;
  let content: Node | undefined;
  component.walk(({node, parent}) => {
    if (parent === component) content ??= node;
  });
  const {node} = component;
  const name = node.accessibility?.label || (content ?? node).textContent?.trim() || member(node, 'label');
  return typeof name === 'string' && name ? name : action.name;
}
