// What a submit asks of its inputs.
import type {Check} from '../protocol/definition.ts';
import {sameJson} from '../protocol/json.ts';
import {failedChecks} from '../store/checks.ts';
import {bringIntoView, focusControl} from './focus.ts';
import {inputsAt, pathsIn} from './form.ts';
import {boundPath, type RenderedComponent} from './rendered.ts';
import {editedInputs, write} from './writes.ts';

/** Whether a check is only the agent's stored word on a value, which nothing that the visitor enters can change. */
function isStored({view, scope}: RenderedComponent, {condition}: Check): boolean {
  return condition.kind === 'binding' && !inputsAt(view, pathsIn(view, scope, condition)).length;
}

/** Whether one of its checks fails with the data as it is now, which may be ahead of what is drawn. */
export function failsCheck(component: RenderedComponent): boolean {
  const {view, scope, definition} = component;
  if (!definition?.checks) return false;
  const evaluation = view.evaluation(scope, component);
  const fails = (check: Check): boolean =>
    failedChecks([check], evaluation)[0]?.severity === 'error' &&
    // The agent's refusal was of an earlier value, and it can judge the new one only if that is sent.
    !(editedInputs.has(component) && isStored(component, check));
  const failed = definition.checks.some(fails);
  view.spent(evaluation);
  return failed;
}

export const hasError = (input: RenderedComponent): boolean => failsCheck(input) || Boolean(input.node.a2uiError?.());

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
export function validate(inputs: RenderedComponent[]): boolean {
  storeShownValues(inputs);
  showErrors(inputs);
  const invalid = inputs.find(hasError);
  if (invalid) focusInput(invalid);
  return !invalid;
}
