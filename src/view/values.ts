// The values of a component's properties, from their expressions to the element.
import type {Definition} from '../protocol/definition.ts';
import {sameJson} from '../protocol/json.ts';
import type {Limits} from '../protocol/limits.ts';
import {checkMessages, failedChecks, type FailedCheck} from '../store/checks.ts';
import type {Evaluation} from '../store/evaluation.ts';
import type {ComponentElement} from './component.ts';
import {setProperty} from './properties.ts';
import {textSize} from './text-size.ts';

export type Values = Record<string, unknown>;

/** Stands for a value that the element may no longer show, and so is equal to no other. */
export const STALE = Symbol('stale');

const NO_CHECKS: FailedCheck[] = [];

/** Whether a component has only literals and children that the view places, and so needs no evaluation. */
export function isStatic({properties, checks, accessibility}: Definition): boolean {
  for (const name in properties) {
    const {kind} = properties[name];
    if (kind !== 'literal' && !(kind === 'children' && name === 'children')) return false;
  }
  return !checks && !accessibility;
}

/** Puts a component's values in `values`, and gives the amount of text that they hold. */
export function computeValues(
  definition: Definition,
  evaluation: Evaluation | undefined,
  values: Values,
  limits: Limits,
): number {
  const {properties, checks, accessibility, spec} = definition;
  let text = 0;
  for (const name in properties) {
    const expression = properties[name];
    if (name === 'children' && expression.kind === 'children') continue;
    const value = expression.kind === 'literal' ? expression.value : evaluation?.property(definition, name);
    values[name] = value;
    // Counting a password would let the agent learn its length from the limit.
    if (name === 'value' && definition.traits.obscured && expression.kind === 'binding') continue;
    if (expression.kind === 'url' && !expression.urls) continue;
    if (typeof value !== 'object' || spec.shape.properties[name]?.text !== false) text += textSize(value, limits);
  }
  if (spec.checkable) values.checks = checks && evaluation ? failedChecks(checks, evaluation) : NO_CHECKS;
  if (accessibility) values.accessibility = evaluation?.value(accessibility);
  if (checks) text += textSize(checkMessages(checks, values.checks as FailedCheck[]), limits);
  if (accessibility) text += textSize(values.accessibility, limits);
  return text;
}

/** Gives an element the values that differ from `old`, which a new element has none of. True if any does. */
export function applyValues(node: ComponentElement, values: Values, old: Values | undefined): boolean {
  let changed = !old;
  for (const name in values) {
    if (old ? sameJson(old[name], values[name]) : values[name] === undefined) values[name] = old?.[name];
    else {
      setProperty(node, name, values[name]);
      changed = true;
    }
  }
  for (const name in old) {
    if (name in values) continue;
    setProperty(node, name, undefined);
    changed = true;
  }
  return changed;
}
