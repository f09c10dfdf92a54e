import {toBoolean} from '../protocol/coerce.ts';
import type {Check} from '../protocol/definition.ts';
import {member} from '../protocol/json.ts';
import type {Evaluation} from './evaluation.ts';

/** A check that fails at present. */
export interface FailedCheck {
  message?: string;
  code?: string;
  severity: 'error' | 'warning' | 'info';
}

/** The checks that fail. One that waits for an answer counts as passed, and one that throws as failed. */
export function failedChecks(checks: Check[], evaluation: Evaluation): FailedCheck[] {
  const failed: FailedCheck[] = [];
  for (const {condition, message: ruled} of checks) {
    const waited = evaluation.waiting.length;
    const result = evaluation.value(condition);
    if (toBoolean(result) || evaluation.waiting.length > waited) continue;
    const [given, code, severity] = ['message', 'code', 'severity'].map((key) => {
      const value = member(result, key);
      return typeof value === 'string' ? value : undefined;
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
