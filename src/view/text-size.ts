import {overLimit} from '../protocol/errors.ts';
import type {Limits} from '../protocol/limits.ts';
import {layoutCost} from './layout-cost.ts';

/** Values handed to elements never change in place, so a list's size is counted once however often it is used. */
const sizes = new WeakMap<object, number>();

/** How much text a property's value holds, with what is slow to lay out counted as more. Throws if one string in it is over the limit. */
export function textSize(value: unknown, limits: Limits): number {
  if (typeof value === 'string') {
    if (value.length > limits.stringBytes) throw overLimit('stringBytes', limits, 'A string');
    return value.length + layoutCost(value);
  }
  if (typeof value !== 'object' || !value || value instanceof Node) return 0;
  let size = sizes.get(value);
  if (size === undefined) {
    size = 0;
    const items = Object.values(value);
    for (const item of items) size += textSize(item, limits);
    if (items.length) sizes.set(value, size);
  }
  return size;
}
