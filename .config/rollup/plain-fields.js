// For each class with fields, an engine compiles an initialiser and makes a symbol for each `#name` as the script loads,
// whether or not the page uses the class. Plain assignments in the constructor cost nothing until it is called.
import {transform} from 'esbuild';
import MagicString from 'magic-string';
import {LETTERS} from './echo-names.js';
import {isClass, nodesOf, withMap} from './syntax.js';

/** Pages hold these, and may log, copy or extend them. */
const KEPT_PRIVATE = ['A2uiSurfaceElement', 'Catalog', 'Session'];

const isLetter = ({type, name}) => type === 'Identifier' && name.length === 1;

/** Names each private member by its position, counting on from those of the base class. */
const publicNames = () => ({
  name: 'public-names',
  renderChunk(code) {
    const result = new MagicString(code);
    const nodes = nodesOf(this.parse(code));
    const declarators = nodes.filter(({type}) => type === 'VariableDeclarator');
    const counts = new Map();
    for (const node of nodes.filter(isClass)) {
      const className = (declarators.find(({init}) => init === node) ?? node).id?.name;
      if (KEPT_PRIVATE.includes(className)) continue;
      const names = node.body.body.filter(({key}) => key?.type === 'PrivateIdentifier').map(({key}) => key.name);
      const first = counts.get(node.superClass?.name) ?? 0;
      counts.set(className, first + names.length);
      const inside = nodesOf(node);
      const clash = inside.find(
        ({object, property, computed}) => object?.type === 'ThisExpression' && !computed && isLetter(property),
      );
      if (clash && first + names.length) this.error(`${className} has a public member of one letter: rename it.`);
      for (const {type, name, start, end} of inside) {
        if (type !== 'PrivateIdentifier' || !names.includes(name)) continue;
        const letter = LETTERS[first + names.indexOf(name)] ?? this.error('A class is too large.');
        // A catalog may give an element a property of one letter.
        result.overwrite(start, end, node.superClass ? `$${letter}` : letter);
      }
    }
    return withMap(result);
  },
});

/** A field without a value is left out, as TypeScript does with this option. */
const assignments = () => ({
  name: 'assignments',
  renderChunk: (code) =>
    transform(code, {
      loader: 'ts',
      sourcemap: true,
      legalComments: 'inline',
      tsconfigRaw: {compilerOptions: {useDefineForClassFields: false}},
    }),
});

export const plainFields = () => [publicNames(), assignments()];
