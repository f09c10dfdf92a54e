// What a submit asks of its inputs.
import type {Check} from '../protocol/definition.ts';
import {sameJson} from '../protocol/json.ts';
import {failedChecks} from '../store/checks.ts';
import type {PathTree} from '../store/path-tree.ts';
import {resolvePath, type Scope} from '../store/scope.ts';
import {bringIntoView, focusControl} from './focus.ts';
import {inputPaths} from './form.ts';
import {boundPath, type RenderedComponent, type RenderedSurface} from './rendered.ts';
import {editedInputs, write} from './writes.ts';

/** Judges components on one surface by the data as it is now, which may be ahead of what is drawn. */
export class Validator {
  readonly #view: RenderedSurface;
  #inputPaths: PathTree<true> | undefined;

  constructor(view: RenderedSurface) {
    this.#view = view;
  }

  hasError(input: RenderedComponent): boolean {
    return this.failsCheck(input) || Boolean(input.node.a2uiError?.());
  }

  failsCheck(component: RenderedComponent): boolean {
    const {scope, definition} = component;
    if (!definition?.checks) return false;
    const evaluation = this.#view.evaluation(scope, component);
    const fails = (check: Check): boolean =>
      failedChecks([check], evaluation)[0]?.severity === 'error' &&
      // The agent's refusal was of an earlier value, and it can judge the new one only if that is sent.
      !(editedInputs.has(component) && this.#isStored(check, scope));
    const failed = definition.checks.some(fails);
    this.#view.spent(evaluation);
    return failed;
  }

  /** Whether a check is only the agent's stored word on a value, which nothing that the visitor enters can change. */
  #isStored({condition}: Check, scope: Scope): boolean {
    if (condition.kind !== 'binding') return false;
    this.#inputPaths ??= inputPaths(this.#view);
    return !this.#inputPaths.overlaps(resolvePath(this.#view.surface, condition, scope));
  }
}

/** Makes the data say what the inputs show, as for a box that was never ticked. */
export function storeShownValues(inputs: RenderedComponent[]): void {
  for (const input of inputs) {
    const value = input.node.a2uiValue?.();
    const path = value !== undefined && boundPath(input, 'value');
    if (path && !sameJson(value, input.view.surface.data.readSecret(path))) write(input, {value});
  }
}

/** Has inputs and buttons show the errors that they keep back until the visitor tries to submit. */
export function showErrors(components: RenderedComponent[]): void {
  for (const {node} of components) {
    node.submitAttempts = (node.submitAttempts ?? 0) + 1;
    node.a2uiUpdate?.();
  }
}

function reveal({parent, node}: RenderedComponent): void {
  if (!parent) return;
  reveal(parent);
  parent.node.a2uiReveal?.(node);
}

/** Takes the visitor to an input, and opens the tabs, steps and dialogs on the way. */
export function focusInput(input: RenderedComponent): void {
  const {node} = input;
  const focus = (): boolean => {
    const focused = focusControl(node);
    bringIntoView(node);
    return focused;
  };
  reveal(input);
  // A design system's tabs open in their own time.
  if (!focus()) requestAnimationFrame(focus);
}

/** Shows the errors of these inputs, and moves the focus to the first. True if there are none. */
export function validate(view: RenderedSurface, inputs: RenderedComponent[]): boolean {
  storeShownValues(inputs);
  showErrors(inputs);
  const validator = new Validator(view);
  const invalid = inputs.find((input) => validator.hasError(input));
  if (invalid) focusInput(invalid);
  return !invalid;
}
