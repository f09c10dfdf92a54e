// Completion of components, functions and properties, from the catalog.

const catalog = await A2UI.extrasCatalog;

const propertiesOf = (type) => Object.keys(type?.spec.shape.properties ?? {});

/** The basic catalog is the default one, so the author must know which names need the other. */
const noteOn = (name, edition) =>
  A2UI.basicCatalog.components(edition).has(name) || A2UI.basicCatalog.functions(edition).has(name) ? '' : ' · extras';

/** The position of the bracket that is still open at the end of the text, or -1. */
function openBracket(text) {
  const open = [];
  for (const {0: token, index} of text.matchAll(/"(?:[^"\\\n]|\\.)*"?|[[\](){}]/g)) {
    if ('[({'.includes(token)) open.push(index);
    else if ('])}'.includes(token)) open.pop();
  }
  return open.at(-1) ?? -1;
}

export function completeJson(context) {
  const word = context.matchBefore(/"\w*/);
  if (!word) return null;
  const before = context.state.sliceDoc(0, word.from);
  const edition = /"version":\s*"v?1\.0"/.test(before) ? '1.0' : '0.9';
  const result = (names, type) => ({from: word.from + 1, options: [...names].map((label) => ({label, type}))});
  if (/"component":\s*$/.test(before)) return result(catalog.components(edition).keys(), 'class');
  if (/"@?call":\s*$/.test(before)) return result(catalog.functions(edition).keys(), 'function');
  const object = before.slice(openBracket(before));
  if (object[0] !== '{' || !/[{,]\s*$/.test(object)) return null;
  const [, component] = /^\{[^[{]*"component":\s*"(\w+)"/.exec(object) ?? [];
  const names = ['id', 'component', ...propertiesOf(catalog.components(edition).get(component))];
  return result(
    names.filter((name) => !object.includes(`"${name}":`)),
    'property',
  );
}

export function completeExpress(context, format) {
  const word = context.matchBefore(/\w*/);
  const before = context.state.sliceDoc(0, word.from);
  const inString = before
    .slice(before.lastIndexOf('\n') + 1)
    .replace(/"(?:[^"\\]|\\.)*"/g, '')
    .includes('"');
  if (inString || /[$/]$/.test(before) || (!word.text && !context.explicit)) return null;
  const edition = format === 'express' ? '1.0' : '0.9';
  const [components, functions] = [catalog.components(edition), catalog.functions(edition)];
  const calls = (types, type) =>
    [...types].map(([label, each]) => ({
      label,
      type,
      detail: `(${propertiesOf(each).join(', ')})${noteOn(label, edition)}`,
    }));
  const [, callee] = /(\w+)\($/.exec(before.slice(0, openBracket(before) + 1).slice(-100)) ?? [];
  const keywords = propertiesOf(components.get(callee) ?? functions.get(callee)).map((label) => ({
    label,
    apply: `${label}=`,
    type: 'property',
    boost: 1,
  }));
  return {from: word.from, options: [...keywords, ...calls(components, 'class'), ...calls(functions, 'function')]};
}
