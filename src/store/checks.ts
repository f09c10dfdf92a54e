import {toBoolean} from '../protocol/coerce.ts';
import type {Check} from '../protocol/definition.ts';
import {Fault} from '../protocol/errors.ts';
import type {Expression} from '../protocol/expression.ts';
import {member} from '../protocol/json.ts';
import {isContainer} from '../protocol/data-write.ts';
import {Evaluation} from './evaluation.ts';

/** A check that fails at present. */
export interface FailedCheck {
  message?: string;
  code?: string;
  severity: 'error' | 'warning' | 'info';
}

/** The failed checks whose condition read an obscured value. */
const secretFailures = new WeakSet<FailedCheck>();

/**
 * Computes a condition again, with the obscured values. Whatever could tell the agent of them is kept apart: faults
 * go only to the page, the work has a budget of its own, and no call to the agent is begun.
 */
function secretVerdict(condition: Expression, outer: Evaluation): unknown {
  const {surface, scope, environment, owner} = outer;
  const fault = (thrown: unknown): void => owner?.fault(thrown, {toAgent: false});
  const evaluation = new Evaluation(surface, scope, environment, {fault});
  const allowed = surface.budget.allowance(true);
  evaluation.purpose = 'verdict';
  evaluation.steps = allowed;
  const result = evaluation.value(condition);
  surface.budget.spent(allowed - evaluation.steps, true);
  for (const binding of evaluation.bindings) outer.bindings.push(binding);
  for (const promise of evaluation.waiting) outer.waiting.push(promise);
  if (evaluation.topics) outer.topics = evaluation.topics.concat(outer.topics ?? []);
  return result;
}

/** Computes a check's condition, and says whether that took an obscured value. */
function verdict(condition: Expression, evaluation: Evaluation): {result: unknown; secret: boolean} {
  const {owner, reads} = evaluation;
  const firstRead = reads.length;
  const faults: unknown[] = [];
  evaluation.owner = {fault: (thrown) => faults.push(thrown)};
  const result = evaluation.value(condition);
  evaluation.owner = owner;
  const secret = evaluation.touchesSecret(reads.slice(firstRead));
  // That a page's function throws at the blank in place of a secret is nobody's fault.
  for (const thrown of faults) if (!secret || thrown instanceof Fault) owner?.fault(thrown);
  return {result: secret ? secretVerdict(condition, evaluation) : result, secret};
}

/**
 * Whether a result's own message may be shown though the condition read an obscured value. A function's words may;
 * one that was only passed through may be that very value.
 */
function hasOwnWords(condition: Expression, evaluation: Evaluation): boolean {
  const isPlain = (argument: Expression): boolean =>
    argument.kind === 'literal' || (argument.kind === 'binding' && !isContainer(evaluation.value(argument)));
  return condition.kind === 'call' && Object.values(condition.args).every(isPlain);
}

/** The checks that fail. One that waits for an answer counts as passed, and one that throws as failed. */
export function failedChecks(checks: Check[], evaluation: Evaluation): FailedCheck[] {
  const failed: FailedCheck[] = [];
  for (const {condition, message: ruled} of checks) {
    const waited = evaluation.waiting.length;
    const {result, secret} = verdict(condition, evaluation);
    const details = !secret || hasOwnWords(condition, evaluation);
    if (toBoolean(result) || evaluation.waiting.length > waited) continue;
    const [given, code, severity] = ['message', 'code', 'severity'].map((key) => {
      const value = member(result, key);
      return typeof value === 'string' && (details || key === 'severity') ? value : undefined;
    });
    // A stored result is the agent's latest word on this value; a function's message is only its default.
    const message = condition.kind === 'binding' ? (given ?? ruled) : (ruled ?? given);
    const failure: FailedCheck = {
      ...(message && {message}),
      ...(code && {code}),
      severity: severity === 'warning' || severity === 'info' ? severity : 'error',
    };
    failed.push(failure);
    if (secret) secretFailures.add(failure);
  }
  return failed;
}

/**
 * The text to count for a component's checks. It does not depend on an obscured value, or the limit on text would tell
 * the agent each verdict.
 */
export function checkMessages(checks: Check[], failed: FailedCheck[]): unknown[] {
  const ruled = checks.map(({message}) => message);
  const given = failed.filter((each) => !secretFailures.has(each)).map(({message}) => message);
  return [...ruled, ...given];
}
