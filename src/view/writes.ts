// The visitor's changes to the data, by an input or by a local action.
import {Intake, type Json} from '../protocol/json.ts';
import {toPointer, type Path} from '../protocol/pointer.ts';
import type {Writer} from '../store/function-call.ts';
import type {WriteDetail} from './component.ts';
import {boundPath, isReadonly, type RenderedComponent, type RenderedSurface} from './rendered.ts';
import {isInput} from './roles.ts';

const writeCounts = new WeakMap<RenderedSurface, number>();

/** The inputs that the visitor has changed since they were last sent. */
export const editedInputs = new WeakSet<RenderedComponent>();

/** The components whose elements have ever written. */
export const writers = new WeakSet<RenderedComponent>();

/** Rises with each change that the visitor makes on a surface. */
export const writeCount = (view: RenderedSurface): number => writeCounts.get(view) ?? 0;

/** Changes a surface's data as the visitor, and tells the page. */
export function visitorWriter(view: RenderedSurface): Writer {
  const {surface, host} = view;
  const {data} = surface;
  const copy = (value: unknown): Json => new Intake(surface.limits).copy(value);
  const changed = (path: Path, value: unknown): void => {
    writeCounts.set(view, writeCount(view) + 1);
    host.edited({surfaceId: surface.id, path: toPointer(path), value: copy(value)});
  };
  return {
    set(path, value) {
      data.edit(path, copy(value));
      changed(path, value);
    },
    append(path, value) {
      data.append(path, copy(value));
      changed(path, data.readSecret(path));
    },
    remove(path) {
      const parent = path.slice(0, -1);
      data.remove(path);
      changed(parent, data.readSecret(parent));
    },
  };
}

/** Stores what an element holds where one of its properties is bound. */
export function write(component: RenderedComponent, {property = 'value', value}: WriteDetail): void {
  const {view} = component;
  const path = boundPath(component, property);
  writers.add(component);
  // An input bound to the root would replace the whole model.
  if (!path?.length) return;
  if (isReadonly(view)) {
    // An element that knows nothing of read-only gets its value back. A tab or a dialog may still open.
    if (isInput(component)) component.forget(property);
    return;
  }
  try {
    // The element has changed by itself, so the value last given to it says nothing of what it shows.
    component.forget(property);
    editedInputs.add(component);
    if (component.definition?.traits.obscured) view.surface.data.noteInput(path, component.componentId);
    visitorWriter(view).set(path, value as Json);
  } catch (fault) {
    component.fault(fault, {toAgent: !component.definition?.traits.obscured});
  }
}
