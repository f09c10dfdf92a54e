// Which inputs and buttons belong together. It goes by the traits in a catalog's schema, and never by tags.
import {readFormatString} from '../protocol/format-string.ts';
import type {Expression} from '../protocol/expression.ts';
import type {Path} from '../protocol/pointer.ts';
import {resolvePath, type Scope} from '../store/scope.ts';
import {PathTree} from '../store/path-tree.ts';
import {isInside} from './focus.ts';
import {boundPath, type RenderedComponent, type RenderedSurface} from './rendered.ts';
import {isButton, isInput, isPrimary} from './roles.ts';

const isDialog = ({parent, place}: RenderedComponent): boolean =>
  place !== undefined && parent?.definition?.traits.dialog === place;

/** Whether it is the outermost component of a form: a card's or a tab's child, a dialog's content or a row. */
const startsForm = (component: RenderedComponent): boolean =>
  component.isRow || isDialog(component) || component.parent?.definition?.traits.form === true;

/** The nearest component, of this one and those around it, that passes a test. */
function closest(
  component: RenderedComponent | undefined,
  test: (component: RenderedComponent) => boolean,
): RenderedComponent | undefined {
  while (component && !test(component)) component = component.parent;
  return component;
}

/** The outermost component of the form that this one is in. */
const formOf = (component: RenderedComponent): RenderedComponent =>
  closest(component, (each) => !each.parent || startsForm(each)) ?? component;

/** Whether an element around it keeps it off the page, with no way to open it. */
export const isLeftOut = (component: RenderedComponent): boolean =>
  !!closest(component, ({parent, node}) => !!parent && !parent.node.a2uiReveal && !isInside(node, parent.node));

function select(
  tree: RenderedComponent | RenderedSurface,
  test: (component: RenderedComponent) => boolean,
): RenderedComponent[] {
  const found: RenderedComponent[] = [];
  tree.walk((component) => {
    if (test(component) && !isLeftOut(component)) found.push(component);
  });
  return found;
}

/** The inputs in a component. Those in a dialog that it opens are the dialog's own. */
export function inputsIn(component: RenderedComponent): RenderedComponent[] {
  const dialog = closest(component, isDialog);
  return select(component, (each) => isInput(each) && closest(each, isDialog) === dialog);
}

export const inputsOfForm = (component: RenderedComponent): RenderedComponent[] => inputsIn(formOf(component));

/** The inputs whose values overlap any of these paths. */
export function inputsAt(view: RenderedSurface, paths: Path[]): RenderedComponent[] {
  if (!paths.length) return [];
  const named = new PathTree<true>();
  for (const path of paths) named.make(path).value = true;
  return select(view, (component) => {
    const path = isInput(component) && boundPath(component, 'value');
    return !!path && named.overlaps(path);
  });
}

/** Where the surface's inputs are bound. */
export function inputPaths(view: RenderedSurface): PathTree<true> {
  const paths = new PathTree<true>();
  for (const input of select(view, isInput)) {
    const path = boundPath(input, 'value');
    if (path) paths.make(path).value = true;
  }
  return paths;
}

/** The paths that an expression reads, found without running its calls. */
export function pathsIn(view: RenderedSurface, scope: Scope, expression: Expression): Path[] {
  const {surface} = view;
  const inside = (parts: Expression[]): Path[] => parts.flatMap((part) => pathsIn(view, scope, part));
  const interpolated = (argument: Expression): Expression[] => {
    if (argument.kind !== 'literal' || typeof argument.value !== 'string' || !argument.value.includes('${'))
      return [argument];
    try {
      return readFormatString(argument.value, surface.dialect, surface.limits, 'renderer');
    } catch {
      // It is no format string, or a bad one, which the call reports when it runs.
      return [];
    }
  };
  switch (expression.kind) {
    case 'binding':
      return [resolvePath(surface, expression, scope)];
    case 'url':
      return inside([expression.value]);
    case 'list':
      return inside(expression.items);
    case 'object':
      return inside(Object.values(expression.members));
    case 'call': {
      const shapes = expression.target?.spec.shape.properties;
      const read = Object.entries(expression.args).filter(([name]) => !shapes?.[name]?.target);
      return inside(read.flatMap(([, argument]) => interpolated(argument)));
    }
    default:
      return [];
  }
}

const opensDialog = (button: RenderedComponent): boolean =>
  button.parent?.definition?.traits.dialog !== undefined && !isDialog(button);

function sendsEvent({definition}: RenderedComponent): boolean {
  const action = definition?.properties.action;
  return action?.kind === 'action' && action.value.kind !== 'call';
}

/** A form's own buttons: not those of the forms inside it. */
const buttonsOf = (form: RenderedComponent): RenderedComponent[] =>
  select(form, (each) => isButton(each) && formOf(each) === form);

/** The buttons of which one may submit a form: the primary ones, or else the only one. */
function submitButtons(form: RenderedComponent): RenderedComponent[] {
  const buttons = buttonsOf(form);
  const primary = buttons.filter(isPrimary);
  if (primary.length) return primary;
  // Those that open a dialog or add a row leave no doubt which one sends the form.
  const plain = buttons.filter((button) => !opensDialog(button));
  const sending = plain.filter(sendsEvent);
  const only = sending.length ? sending : plain;
  return only.length === 1 && (!form.isRow || savesRow(only[0], form)) ? only : [];
}

function namedPaths({view, scope, definition}: RenderedComponent): Path[] {
  const action = definition?.properties.action;
  return action?.kind === 'action' ? pathsIn(view, scope, action.value) : [];
}

/**
 * A row's only button may save the row or remove it. It is taken to save if it sends one of the row's inputs by name,
 * and the form around the list has no button to do so.
 */
function savesRow(button: RenderedComponent, row: RenderedComponent): boolean {
  const named = new Set(namedPaths(button).map((path) => JSON.stringify(path)));
  if (!inputsIn(row).some((input) => named.has(JSON.stringify(boundPath(input, 'value'))))) return false;
  return !row.parent || !submitButtons(formOf(row.parent)).length;
}

/** Whether errors in the inputs hold this button: it is primary, or its form's only one. */
export const submits = (button: RenderedComponent): boolean =>
  isPrimary(button) || (isButton(button) && submitButtons(formOf(button)).includes(button));

/** Of several primary buttons in a form, the one that stands nearest to an input, if just one does. */
function nearest(buttons: RenderedComponent[], input: RenderedComponent): RenderedComponent | undefined {
  for (let around = input.parent; around; around = around.parent) {
    const inside = buttons.filter((button) => closest(button, (each) => each === around));
    if (inside.length) return inside.length === 1 ? inside[0] : undefined;
  }
  return undefined;
}

const isShown = ({node}: RenderedComponent): boolean => node.isConnected && !node.closest('[hidden]');

function press(button: RenderedComponent | undefined): boolean {
  if (!button || button.node.disabled) return false;
  if (button.node.a2uiPress) button.node.a2uiPress();
  else button.node.dispatchEvent(new CustomEvent('a2ui-fire'));
  return true;
}

/** The primary buttons that send an input by name from outside its forms, as from the card below. */
function distantButtons(input: RenderedComponent): RenderedComponent[] {
  const path = boundPath(input, 'value');
  const sendsInput = (button: RenderedComponent): boolean =>
    namedPaths(button).some((named) => named.every((key, depth) => key === path?.[depth]));
  return select(input.view, (each) => isPrimary(each) && isShown(each) && !closest(each, isDialog) && sendsInput(each));
}

/** Does what Enter does in an input: presses the button of its form, or else of a form around that. */
export function submitFrom(input: RenderedComponent): boolean {
  for (let around: RenderedComponent | undefined = input; around; around = around.parent) {
    if (around.node.a2uiEnter?.()) return true;
    if (around.parent && !startsForm(around)) continue;
    const buttons = submitButtons(around).filter(isShown);
    if (buttons.length || isDialog(around)) return press(nearest(buttons, input));
  }
  const distant = distantButtons(input);
  return distant.length === 1 && press(distant[0]);
}
