// An engine skims each function as a script loads, and parses it again when it is first called. A function in
// parentheses is compiled at once instead, which for a script loaded by `src` is done off the main thread.
// This puts parentheses around those that a first draw calls.
import {readFileSync} from 'node:fs';
import MagicString from 'magic-string';
import {functionsOf, moduleName} from './function-names.js';
import {isClass, nodesOf, withMap} from './syntax.js';

/** The functions, by module. A name that no longer exists is passed over. */
export const FIRST_DRAW = new URL('first-draw.json', import.meta.url);

/** Minifiers drop parentheses, so until they are done these are a call. A method is marked by this as a directive. */
const MARK = '__EAGER__';

const HELPERS = `
const asClass = ${MARK}((type, members) => ((type.prototype = members).constructor = type));
const withMethods = ${MARK}((type, methods) => (Object.assign(type.prototype, methods), type));`;

const wanted = JSON.parse(readFileSync(FIRST_DRAW, 'utf8'));

const markFunctions = () => ({
  name: 'mark-functions',
  transform(code, id) {
    const names = wanted[moduleName(id)]?.split(' ');
    if (!names) return null;
    const result = new MagicString(code);
    for (const {name, node, parent} of functionsOf(this.parse(code))) {
      if (!names.includes(name)) continue;
      if (parent.type === 'MethodDefinition') result.appendLeft(node.body.start + 1, `'${MARK}';`);
      else if (node.type === 'FunctionDeclaration' && node.id) {
        if (nodesOf(node).some(({type, name}) => type === 'ThisExpression' || name === 'arguments')) continue;
        // An arrow function is shorter. It is not hoisted, so its module must not call it earlier while it loads.
        const head = `const ${node.id.name} = ${MARK}(${node.async ? 'async ' : ''}`;
        result.overwrite(node.start, node.id.end, head).appendLeft(node.body.start, '=>').appendLeft(node.end, ');');
      } else result.prependRight(node.start, `${MARK}(`).appendLeft(node.end, ')');
    }
    return withMap(result);
  },
});

const has = (node, kind) => nodesOf(node).some(({type}) => type === kind);

/** A method cannot be in parentheses, so a marked one becomes a property of the prototype. Needs `plainFields`. */
const markMethods = () => ({
  name: 'mark-methods',
  renderChunk(code) {
    const result = new MagicString(code);
    const nodes = nodesOf(this.parse(code));
    const marks = nodes.filter(({directive}) => directive === MARK);
    const toProperty = ({start, end, key, value}) =>
      result
        .overwrite(start, value.start, `${key.name}: ${MARK}(${value.async ? 'async ' : ''}function`)
        .appendLeft(end, ')');

    for (const node of nodes.filter(isClass)) {
      const members = node.body.body;
      const marked = members.filter(({value}) => marks.includes(value?.body?.body?.[0]));
      const methods = marked.filter((member) => member.kind === 'method' && !member.static && !has(member, 'Super'));
      // Private members, and the name of a class expression, exist only inside the class.
      if (!marked.length || has(node, 'PrivateIdentifier') || (node.type === 'ClassExpression' && node.id)) continue;
      const [head, tail] = node.type === 'ClassDeclaration' ? [`const ${node.id.name} = `, ';'] : ['', ''];
      const [constructor, ...others] = members;
      if (constructor.kind === 'constructor' && !node.superClass && !members.some((member) => member.static)) {
        // With no `super` to call, the constructor can be a plain function too.
        result.overwrite(node.start, constructor.value.start, `${head}asClass(${MARK}(function`);
        result.appendLeft(constructor.end, '), {').appendLeft(node.end, `)${tail}`);
        methods.forEach(toProperty);
        for (const {end} of others) result.appendLeft(end, ',');
      } else if (methods.length) {
        result.prependRight(node.start, `${head}withMethods(`).appendLeft(node.end, ', {');
        result.prependRight(node.end, `})${tail}`);
        for (const method of methods)
          toProperty(method).appendLeft(method.end, ',').move(method.start, method.end, node.end);
      }
    }
    for (const {start, end} of marks) result.remove(start, end);
    result.appendLeft(nodes.find(({directive}) => directive === 'use strict').end, HELPERS);
    return withMap(result);
  },
});

export const markEager = () => [markFunctions(), markMethods()];

/** Leaves the parentheses of each mark. It goes after the minifiers. */
export const unmarkEager = () => ({
  name: 'unmark-eager',
  renderChunk: (code) => withMap(new MagicString(code).replaceAll(RegExp(` ?\\b${MARK}(?=\\()`, 'g'), '')),
});
