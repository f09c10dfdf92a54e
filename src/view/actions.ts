// What a visitor does through a component: edits and actions.
import {Fault, toError} from '../protocol/errors.ts';
import type {ActionExpression, Expression} from '../protocol/expression.ts';
import {Intake, type JsonObject} from '../protocol/json.ts';
import type {Action} from '../protocol/messages.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import {Answers} from '../store/answers.ts';
import {itemScope} from '../store/census.ts';
import {failedChecks} from '../store/checks.ts';
import {Evaluation, resolvePath} from '../store/evaluation.ts';
import {PathTree} from '../store/path-tree.ts';
import type {ActionHandle, ActionOutcome, FireDetail, FireOptions, WriteDetail} from './component.ts';
import type {Instance} from './instance.ts';

/** The data path that a property is bound to, if it is. */
export function boundPath({view, definition, scope}: Instance, property: string): Path | undefined {
  let expression =
    definition && Object.hasOwn(definition.properties, property) ? definition.properties[property] : undefined;
  if (expression?.kind === 'url') expression = expression.value;
  return expression?.kind === 'binding' ? resolvePath(view.surface, expression, scope) : undefined;
}

export function write(instance: Instance, {property = 'value', value}: WriteDetail): void {
  const {surface, host} = instance.view;
  const path = boundPath(instance, property);
  // An input bound to the root would replace the whole model.
  if (!path?.length) return;
  try {
    const copy = () => new Intake(surface.limits).copy(value);
    if (instance.definition!.obscured) surface.edits.conceal(path);
    surface.edits.visitorWrites(path, copy());
    // The element has changed by itself, so the value last given to it says nothing of what it shows.
    instance.forget(property);
    host.edited({surfaceId: surface.id, path: toPointer(path), value: copy()});
  } catch (fault) {
    instance.fault(fault);
  }
}

/** Tells the inputs that an action is about that the visitor has tried to submit them. */
function noteAttempt(instance: Instance, reads: Path[]): void {
  const used = new PathTree<true>();
  for (const path of reads) used.make(path).value = true;
  const others = [...instance.view.checkable].filter((other) => other !== instance);
  let inputs = others.filter((other) => {
    const path = boundPath(other, 'value');
    return path && used.overlaps(path);
  });
  // A primary button that names no input submits those of its own scope.
  if (!inputs.length && (instance.node as {variant?: string}).variant === 'primary') {
    inputs = others.filter(
      (other) =>
        boundPath(other, 'value') && instance.scope.path.every((key, depth) => other.scope.path[depth] === key),
    );
  }
  for (const {node} of instance.definition!.spec.checkable ? [instance, ...inputs] : inputs) {
    node.submitAttempts = (node.submitAttempts ?? 0) + 1;
    node.a2uiUpdate?.();
  }
}

function fire(
  instance: Instance,
  {value: expression}: ActionExpression,
  {item}: FireOptions,
): ActionOutcome | Promise<ActionOutcome> {
  const {view, definition, componentId: sourceComponentId} = instance;
  const {surface, host} = view;
  const timestamp = new Date().toISOString();
  const list = item && boundPath(instance, item[0]);
  const checking = view.evaluation(instance.scope, instance);
  const blocked = failedChecks(definition!.checks ?? [], checking).some(({severity}) => severity === 'error');

  let faulty = false;
  const evaluation = new Evaluation(surface, list ? itemScope(list, `${item[1]}`) : instance.scope, host, {
    bind: () => undefined,
    fault(thrown) {
      faulty = true;
      const {code, message} = toError(thrown, 'EXECUTION_ERROR');
      view.report(definition, new Fault(code, message), true);
    },
  });
  // An action always asks anew.
  evaluation.answers = new Answers();
  evaluation.gesture = navigator.userActivation.isActive;

  function send(resolved: unknown): ActionOutcome | Promise<ActionOutcome> {
    // A fault in the context stops the action in 1.0; earlier versions send the rest.
    if (expression.kind === 'call' || (faulty && surface.dialect.edition === '1.0')) return faulty ? 'failed' : 'done';
    let undo = (): void => {};
    const failed = (thrown: unknown): ActionOutcome => {
      undo();
      host.undelivered({...toError(thrown, 'CONNECTION_FAILED'), surfaceId: surface.id});
      return 'failed';
    };
    try {
      const {name, context = {}, userMessage} = new Intake(surface.limits).copy(resolved) as JsonObject;
      const action = {
        name,
        surfaceId: surface.id,
        sourceComponentId,
        timestamp,
        context,
        ...(userMessage && {userMessage}),
      };
      // Marked first, since the agent's answer can come before the request has ended.
      undo = surface.edits.markSent(surface.creation!.sendDataModel ? [[]] : evaluation.reads);
      const delivery = host.act(action as Action, surface.version);
      if (delivery !== false) return delivery ? delivery.then(() => 'done', failed) : 'done';
      undo();
      return 'skipped';
    } catch (thrown) {
      return failed(thrown);
    }
  }

  const resolved = blocked ? undefined : evaluation.settle(expression);
  noteAttempt(instance, [...checking.reads, ...(blocked ? pathsIn(instance, expression) : evaluation.reads)]);
  return blocked ? 'skipped' : resolved instanceof Promise ? resolved.then(send) : send(resolved);
}

/** The paths that an expression binds, found without running its calls. */
function pathsIn(instance: Instance, expression: Expression): Path[] {
  const inside = (parts: Expression[]): Path[] => parts.flatMap((part) => pathsIn(instance, part));
  if (expression.kind === 'binding') return [resolvePath(instance.view.surface, expression, instance.scope)];
  if (expression.kind === 'list') return inside(expression.items);
  return inside(
    Object.values(
      expression.kind === 'object' ? expression.members : expression.kind === 'call' ? expression.args : {},
    ),
  );
}

/** An instance's handles by place. One outlives a redefinition, so that a resent button is still under way. */
export type Handles = Map<string, {action: ActionExpression; handle: ActionHandle}>;

export function actionHandle(instance: Instance, action: ActionExpression): ActionHandle {
  const byPlace: Handles = (instance.handles ??= new Map());
  let entry = byPlace.get(action.place);
  if (!entry) {
    let underWay: Set<unknown> | undefined;
    const handle: ActionHandle = (options) => {
      const key = options?.item?.[1];
      if (!instance.definition || underWay?.has(key)) return 'skipped';
      const outcome = fire(instance, entry!.action, options ?? {});
      if (typeof outcome === 'string') return outcome;
      (underWay ??= new Set()).add(key);
      return outcome.finally(() => underWay!.delete(key));
    };
    byPlace.set(action.place, (entry = {action, handle}));
  }
  entry.action = action;
  return entry.handle;
}

/** Runs the action in a property, for an element that fires events rather than calling its handle. */
export function fireProperty(instance: Instance, {property = 'action', ...options}: FireDetail): void {
  if (instance.definition?.properties[property.split('.')[0]]) void instance.handles?.get(property)?.handle(options);
}
