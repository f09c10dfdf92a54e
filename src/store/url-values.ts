// The values of properties that hold URLs, at any depth.
import type {Expression, UrlExpression} from '../protocol/expression.ts';
import {isObject, mapValues, member} from '../protocol/json.ts';
import type {Path} from '../protocol/pointer.ts';
import type {UrlUse} from '../protocol/shape.ts';
import {checkUrl, urlUseOf, type UrlRules} from '../protocol/url-policy.ts';

/** What is needed here of an `Evaluation`. */
interface Evaluator {
  readonly environment: UrlRules;
  readonly owner: {mayLoad?(url: string): boolean} | undefined;
  readonly reads: Path[];
  value(expression: Expression): unknown;
  text(value: unknown): string;
  isTyped(paths: Path[]): boolean;
  nested(work: () => unknown): unknown;
  spend(steps: number): void;
  fail(fault: unknown): void;
}

/** Computes a value. A URL in it that the policy refuses is null, and one that waits for consent is undefined. */
export function checkedUrls(evaluation: Evaluator, {value: expression, use, urls}: UrlExpression): unknown {
  const {reads, environment, owner} = evaluation;
  const inner = (value: Expression, itsUse = use): unknown => evaluation.value({kind: 'url', value, use: itsUse, urls});
  const useAt = (key: string) => (member(urls, key) as UrlUse | false | undefined) ?? urlUseOf(key) ?? false;
  // Each URL is judged by what it alone was made from, so an edit elsewhere in a list does not refuse it.
  if (expression.kind === 'list') return expression.items.map((item) => inner(item));
  if (urls && expression.kind === 'object')
    return mapValues(expression.members, (item, key) => inner(item, useAt(key)));

  const first = reads.length;
  const check = (value: unknown, itsUse: UrlUse | false | undefined, path: Path): unknown => {
    evaluation.spend(1);
    if (Array.isArray(value)) return value.map((item, index) => check(item, itsUse, [...path, `${index}`]));
    if (urls && isObject(value)) return mapValues(value, (item, key) => check(item, useAt(key), [...path, key]));
    if (!itsUse) return value;
    if (!value) return undefined;
    const url = evaluation.text(value);
    evaluation.spend(32 + url.length / 8);
    const madeFrom = expression.kind === 'binding' ? [reads[first].concat(path)] : reads.slice(first);
    try {
      const checked = checkUrl(url, itsUse, evaluation.isTyped(madeFrom), environment);
      return itsUse === 'media' && owner?.mayLoad?.(checked) === false ? undefined : checked;
    } catch (fault) {
      evaluation.fail(fault);
      return null;
    }
  };
  // Counted as a call, so that a fault inside gives a refused URL and not an empty one.
  const value = evaluation.nested(() => evaluation.value(expression));
  return check(value, use, []);
}
