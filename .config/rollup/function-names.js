// Names for functions that stay the same while the code around them changes.
import {relative} from 'node:path';
import MagicString from 'magic-string';
import {childrenOf, withMap} from './syntax.js';

export const moduleName = (id) => relative('', id).replaceAll('\\', '/');

/** The name that a piece of syntax gives to what is inside it, if any. */
const labelOf = ({id, key, computed}) =>
  id?.name ?? (key?.name && !computed && (key.type === 'PrivateIdentifier' ? `#${key.name}` : key.name));

/**
 * A module's functions that could be put in parentheses, with names such as `Slot.#draw`. The first nameless function
 * inside that one is `Slot.#draw.0`. Of inner functions only arrows count: the minifier inlines many of the others.
 */
export function functionsOf(program) {
  const found = [];
  const counts = new Map();
  function visit(node, parent, path, isInner) {
    const label = labelOf(node);
    if (label) path = [...path, label];
    const isFunction = /Function/.test(node.type);
    if (isFunction && !label && !labelOf(parent)) {
      const count = counts.get(`${path}`) ?? 0;
      counts.set(`${path}`, count + 1);
      path = [...path, count];
    }
    const fixed = /^[gs]et$/.test(parent?.kind) || parent?.method || node.generator;
    if (isFunction && !fixed && (!isInner || node.type === 'ArrowFunctionExpression')) {
      found.push({name: path.join('.'), node, parent});
    }
    for (const child of childrenOf(node)) visit(child, node, path, isInner || isFunction);
  }
  visit(program, undefined, [], false);
  return found;
}

/** A Rollup plugin that has each function of ours note in the global `called` that it has run. */
export const recordCalls = () => ({
  name: 'record-calls',
  transform(code, id) {
    if (!/^(src|catalog)\/.*\.[jt]s$/.test(moduleName(id))) return null;
    const result = new MagicString(code);
    for (const {name, node} of functionsOf(this.parse(code))) {
      const {start, end, type} = node.body;
      const note = `((globalThis.called ??= {})[${JSON.stringify(moduleName(id))}] ??= new Set()).add("${name}")`;
      if (type === 'BlockStatement') result.appendLeft(start + 1, `${note};`);
      else result.prependRight(start, `(${note}, `).appendLeft(end, ')');
    }
    return withMap(result);
  },
});
