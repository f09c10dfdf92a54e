// What part a component plays in a form, as its schema tells.
import type {Definition} from '../protocol/definition.ts';
import type {RenderedComponent} from './rendered.ts';

/** Whether the visitor edits its `value`. A container with one, such as a wizard with its step, only keeps its place. */
export function takesInput({spec, children, properties}: Definition): boolean {
  const {value} = spec.shape.properties;
  if (!value || !spec.interactive) return false;
  return spec.checkable || (!children.length && properties.action?.kind !== 'action' && value.kind !== 'static');
}

export const isInput = ({definition}: RenderedComponent): boolean => !!definition && takesInput(definition);

export const isButton = (component: RenderedComponent): boolean =>
  component.definition?.properties.action?.kind === 'action' && !isInput(component);

export const isPrimary = ({definition}: RenderedComponent): boolean => definition?.traits.primary === true;
