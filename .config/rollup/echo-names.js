// Gzip stores a repeat in a few bytes, but a minifier names variables by position, so like code is seldom the same
// text. This renames each local variable after the one that stands in its place in like code nearby.
import {analyze} from 'eslint-scope';
import MagicString from 'magic-string';
import {nodesOf, withMap} from './syntax.js';

/** The commonest in minified code come first: they take the fewest bits. */
export const LETTERS = [...'etnriaoscludfpmhgvybxSCwTEDOkAjMNPFILRzBVHUWGKqJYXZQ_$'];
/** How far back gzip looks, and its shortest repeat. */
const [WINDOW, SHORTEST] = [32_000, 4];

/** Each variable with its `uses`, and the `rivals` whose name it must not take. Only locals lack a `name`. */
function variablesOf(program) {
  const {scopes} = analyze(program, {ecmaVersion: 2022});
  const variables = new Map();
  // A class's name is declared both inside and outside it, by one identifier.
  const find = ({identifiers: [first], name}) => {
    if (!variables.has(first ?? name)) variables.set(first ?? name, {name, uses: new Set(), rivals: new Set()});
    return variables.get(first ?? name);
  };
  const declaredIn = (scope) => scope.variables.filter(({identifiers}) => identifiers.length);
  for (const scope of scopes) {
    const near = [
      ...declaredIn(scope),
      ...scope.through.map(({resolved, identifier}) => resolved ?? {identifiers: [], name: identifier.name}),
      // A `let` may not repeat the name of a `var` that is hoisted past it, or of its `catch` parameter.
      ...declaredIn(scope.variableScope).filter(({defs}) => defs.some(({parent}) => parent?.kind === 'var')),
      ...(scope.upper?.type === 'catch' ? scope.upper.variables : []),
    ];
    const rivals = new Set(near.map(find));
    for (const declared of declaredIn(scope)) {
      const variable = find(declared);
      // The outer scopes are the global one and the script's wrapper.
      if (scope.variableScope.upper?.upper && !variable.uses.size) variable.name = undefined;
      for (const use of [...declared.identifiers, ...declared.references.map(({identifier}) => identifier)]) {
        variable.uses.add(use);
      }
      for (const rival of rivals) {
        variable.rivals.add(rival);
        rival.rivals.add(variable);
      }
    }
  }
  return [...variables.values()];
}

/** The code as a list of characters in which each use of a variable is one item, the variable itself. */
function toItems(code, variables) {
  const uses = new Map(variables.flatMap((variable) => [...variable.uses].map((use) => [use.start, [variable, use]])));
  const items = [];
  for (let at = 0; at < code.length;) {
    const [variable, use] = uses.get(at) ?? [];
    if (variable) (variable.places ??= []).push(items.length);
    items.push(variable ?? code[at]);
    at = use?.end ?? at + 1;
  }
  return items;
}

function spareName(taken) {
  for (let count = 0; ; count++) if (!taken.has(`_${count.toString(36)}`)) return `_${count.toString(36)}`;
}

function chooseNames(items, locals) {
  const outline = items.map((item) => (item.uses ? '\0' : item)).join('');
  const contexts = (at) => [3, 2, 1, 0].map((back) => outline.slice(at - back, at - back + SHORTEST) + back);
  const alike = new Map();
  for (const at of locals.flatMap(({places}) => places).sort((a, b) => a - b)) {
    for (const context of contexts(at)) (alike.get(context) ?? alike.set(context, []).get(context)).push(at);
  }
  /** The nearest uses of locals that have the same characters around them. */
  const neighbours = (at) =>
    contexts(at).flatMap((context) => {
      const places = alike.get(context);
      const index = places.indexOf(at);
      return places.slice(Math.max(0, index - 250), index + 20);
    });

  /** About how many characters it saves if the use at `at` takes the name of the one at `other`. */
  function repeat(at, other) {
    const {name} = items[other];
    const same = (a, b) =>
      a === b ||
      (a?.uses && b?.uses && (a === items[at] ? b.name === name : a.name ? a.name === b.name : b.name !== name));
    let [before, after] = [1, 1];
    while (before < 30 && same(items[at - before], items[other - before])) before++;
    while (after < 30 && same(items[at + after], items[other + after])) after++;
    // Beyond a few characters, either side would be a repeat of its own.
    return Math.min(before, 7) + Math.min(after, 7) + (before + after) / 10;
  }

  // After the first round, a variable also knows the names that come after it.
  for (const variable of [...locals, ...locals, ...locals]) {
    variable.name = undefined;
    const taken = new Set([...variable.rivals].map(({name}) => name));
    // The weights were found by trial. A rare letter costs bits at each use, and a far repeat costs more than a near one.
    const free = LETTERS.filter((name) => !taken.has(name));
    const scores = new Map(
      free.map((name) => [name, -0.33 * variable.places.length * Math.log2(LETTERS.indexOf(name) + 2)]),
    );
    for (const at of variable.places) {
      const gains = new Map();
      for (const other of new Set(neighbours(at))) {
        const [{name}, distance] = [items[other], Math.abs(at - other)];
        if (distance > WINDOW || !scores.has(name)) continue;
        gains.set(name, Math.max(gains.get(name) ?? 0, repeat(at, other) - 4.4 - 0.1 * Math.log2(distance)));
      }
      for (const [name, gain] of gains) scores.set(name, scores.get(name) + gain);
    }
    variable.name = free.sort((a, b) => scores.get(b) - scores.get(a))[0] ?? spareName(taken);
  }
}

/** At least so many two-letter names, of which neighbours share a letter. */
export function namesInOrder(count, taken = ['do', 'if', 'in']) {
  const letters = LETTERS.slice(0, Math.ceil(Math.sqrt(count)) + 1);
  return LETTERS.flatMap((a) => letters.map((b) => a + b)).filter((name) => !taken.includes(name));
}

export const echoNames = () => ({
  name: 'echo-names',
  renderChunk(code) {
    const nodes = nodesOf(this.parse(code));
    for (const node of nodes) node.range = [node.start, node.end];
    const variables = variablesOf(nodes[0]);
    const items = toItems(code, variables);
    const declared = variables.filter(({places}) => places).sort((a, b) => a.places[0] - b.places[0]);
    const topLevel = declared.filter(({name}) => name?.length > 1);
    const names = namesInOrder(topLevel.length);
    topLevel.forEach((variable, index) => (variable.name = names[index]));
    chooseNames(
      items,
      declared.filter(({name}) => !name),
    );

    const shorthands = new Set(nodes.filter(({shorthand}) => shorthand).map(({start}) => start));
    const result = new MagicString(code);
    for (const {name, uses} of declared) {
      for (const {start, end, name: old} of uses) {
        if (name !== old) result.overwrite(start, end, shorthands.has(start) ? `${old}:${name}` : name);
      }
    }
    return withMap(result);
  },
});
