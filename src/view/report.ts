import {inComponent, type Definition} from '../protocol/definition.ts';
import {Fault, toError} from '../protocol/errors.ts';
import type {RenderedSurface} from './rendered.ts';

const told = new WeakMap<Definition, Set<string>>();

/**
 * Reports a component's fault to the page alone, once. It is kept apart from the faults that the agent hears, so that
 * it cannot crowd one of those out.
 */
export function reportToPage({host, surface}: RenderedSurface, definition: Definition, thrown: unknown): void {
  const {code, message} = toError(thrown, 'EXPRESSION_ERROR');
  const messages = told.get(definition) ?? new Set();
  if (messages.has(message) || messages.size >= surface.limits.errors) return;
  told.set(definition, messages.add(message));
  const error = toError(inComponent(new Fault(code, message), definition.source, definition.index));
  host.tellPage({...error, surfaceId: surface.id});
}
