// The handles that elements get for their actions, and which of those are under way.
import {isContainer} from '../protocol/data-write.ts';
import {Fault} from '../protocol/errors.ts';
import type {ActionExpression, Expression} from '../protocol/expression.ts';
import {member} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {ActionHandle, FireDetail, FireOptions} from './component.ts';
import {Press, type Outcome} from './press.ts';
import {boundPath, type RenderedComponent} from './rendered.ts';
import {isButton} from './roles.ts';

/** Where an item of a list property stands in the data, also if a call such as a filter has picked it out. */
function itemPath(component: RenderedComponent, property: string, index: number | string): Path | undefined {
  const {view, scope, definition} = component;
  const bound = boundPath(component, property);
  if (bound) return [...bound, `${index}`];
  const expression = definition?.properties[property];
  if (!expression) return undefined;
  const evaluation = view.evaluation(scope, component);
  const item = member(evaluation.value(expression), `${index}`);
  if (!isContainer(item)) return undefined;
  for (const list of evaluation.reads) {
    const [key] = Object.entries(view.surface.data.read(list) ?? {}).find(([, each]) => each === item) ?? [];
    if (key !== undefined) return [...list, key];
  }
  return undefined;
}

/** A component's actions. They outlive a redefinition, so that a button that is sent again is still busy. */
class Actions {
  fired = false;
  failure: {words: string; retries: number | undefined} | undefined;
  /** The actions under way: the place of each, or the list item that it is for. */
  underWay: Set<unknown> | undefined;
  readonly byPlace = new Map<string, {action: ActionExpression; handle: ActionHandle}>();
  readonly #component: RenderedComponent;

  constructor(component: RenderedComponent) {
    this.#component = component;
  }

  run(place: string, {item}: FireOptions = {}): Outcome {
    const component = this.#component;
    const action = this.byPlace.get(place)?.action;
    if (!action) return 'skipped';
    this.fired = true;
    const path = item && itemPath(component, ...item);
    if (item && !path && component.definition?.properties[item[0]]?.kind === 'call') {
      component.fault(new Fault('EXPRESSION_ERROR', 'The row that was pressed is no item of a list in the data.'));
      return 'failed';
    }
    const row = path && component.view.surface.data.holdItem(path);
    const key = row ?? place;
    if (this.underWay?.has(key)) {
      row?.release();
      return 'skipped';
    }

    const press = new Press(component, action, row ?? component.scope);
    const show = (): void => {
      this.failure =
        press.failure === undefined ? undefined : {words: press.failure, retries: component.view.host.retries};
      if (component.definition) component.node.a2uiUpdate?.();
    };
    const outcome = press.run();
    if (typeof outcome === 'string') {
      row?.release();
      if (isButton(component) || this.failure?.words !== press.failure) show();
      return outcome;
    }
    const underWay = (this.underWay ??= new Set()).add(key);
    show();
    return outcome.finally(() => {
      underWay.delete(key);
      row?.release();
      show();
    });
  }
}

const actionsOf = new WeakMap<RenderedComponent, Actions>();

export const isBusy = (component: RenderedComponent): boolean => Boolean(actionsOf.get(component)?.underWay?.size);

export function failureOf(component: RenderedComponent): string | undefined {
  const failure = actionsOf.get(component)?.failure;
  return failure?.retries === component.view.host.retries ? failure?.words : undefined;
}

const writes = (expression: Expression): boolean =>
  expression.kind === 'call' &&
  Object.entries(expression.args).some(
    ([name, argument]) => expression.target?.spec.shape.properties[name]?.target || writes(argument),
  );

/** Whether any of a component's actions goes to the agent or writes to the data. */
export const changesAnything = (component: RenderedComponent): boolean =>
  actionsOf
    .get(component)
    ?.byPlace.values()
    .some(({action}) => action.value.kind !== 'call' || writes(action.value)) ?? false;

/** Whether its element has ever run one of its actions. */
export const hasFired = (component: RenderedComponent): boolean => actionsOf.get(component)?.fired === true;

/** The function that an element gets for an action property. It stays the same while the component does. */
export function actionHandle(component: RenderedComponent, action: ActionExpression): ActionHandle {
  const actions = actionsOf.get(component) ?? new Actions(component);
  const {place} = action;
  const handle = actions.byPlace.get(place)?.handle ?? ((options) => actions.run(place, options));
  actionsOf.set(component, actions);
  actions.byPlace.set(place, {action, handle});
  return handle;
}

/** Runs the action in a property, for an element that fires events rather than calling its handle. */
export function fireProperty(component: RenderedComponent, {property = 'action', ...options}: FireDetail): void {
  if (component.definition?.properties[property.split('.')[0]]) void actionsOf.get(component)?.run(property, options);
}
