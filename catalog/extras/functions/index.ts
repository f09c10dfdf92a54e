import type {CatalogFunction} from '../../../src/index.ts';
import {add, divide, multiply, subtract, sum} from './arithmetic.ts';
import {contains, equals, filter, greaterThan, lessThan} from './comparison.ts';
import {listOf} from './values.ts';

/** The bodies of the functions that the extras add. */
export const functions: Record<string, CatalogFunction> = {
  equals,
  lessThan,
  greaterThan,
  contains,
  // The branches are lazy, so the one that is not taken can neither fail nor act.
  choose: ({when, then, otherwise}) => (when ? then : otherwise)?.(),
  add,
  subtract,
  multiply,
  divide,
  sum,
  count: ({list}, context) => listOf(list, context, 'count').length,
  filter,
  set: ({target, value}, context) => context.set(target, value),
  append: ({target, value}, context) => context.append(target, value),
  remove: ({target}, context) => context.remove(target),
};
