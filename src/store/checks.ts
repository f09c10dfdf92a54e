import {toBoolean} from '../protocol/coerce.ts';
import type {Check} from '../protocol/definition.ts';
import type {Expression} from '../protocol/expression.ts';
import {member} from '../protocol/json.ts';
import {isContainer} from '../protocol/data-write.ts';
import type {Evaluation} from './evaluation.ts';

/** A check that fails at present. */
export interface FailedCheck {
  message?: string;
  code?: string;
  severity: 'error' | 'warning' | 'info';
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
    const {result, secret} = evaluation.verdict(condition);
    if (toBoolean(result) || evaluation.waiting.length > waited) continue;
    const details = !secret || hasOwnWords(condition, evaluation);
    const [given, code, severity] = ['message', 'code', 'severity'].map((key) => {
      const value = member(result, key);
      return typeof value === 'string' && (details || key === 'severity') ? value : undefined;
    });
    // A stored result is the agent's latest word on this value; a function's message is only its default.
    const message = condition.kind === 'binding' ? (given ?? ruled) : (ruled ?? given);
    failed.push({
      ...(message && {message}),
      ...(code && {code}),
      severity: severity === 'warning' || severity === 'info' ? severity : 'error',
    });
  }
  return failed;
}
