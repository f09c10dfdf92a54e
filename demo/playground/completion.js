// Completion of components, functions and properties, from the catalog.

const catalog = await A2UI.extrasCatalog;
const signatures = {0.9: A2UI.signatures(catalog.schema('0.9')), '1.0': A2UI.signatures(catalog.schema('1.0'))};

const ICONS = {component: 'class', function: 'function'};

const callOption = ({kind, name, description}) => ({label: name, type: ICONS[kind], info: description});
const propertyOption = ({name, type, description}) => ({
  label: name,
  type: 'property',
  detail: type,
  info: description,
});
const parametersOf = (name, edition) => signatures[edition].find((each) => each.name === name)?.parameters ?? [];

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
  const result = (options) => ({from: word.from + 1, options});
  const [, key] = /"@?(\w+)":\s*$/.exec(before.slice(-100)) ?? [];
  const kind = {component: 'component', call: 'function'}[key];
  if (kind) return result(signatures[edition].filter((each) => each.kind === kind).map(callOption));
  const object = before.slice(openBracket(before));
  if (object[0] !== '{') return null;
  const [, component] = /^\{[^[{]*"component":\s*"(\w+)"/.exec(object) ?? [];
  const parameters = parametersOf(component, edition);
  if (key) return result(parameters.find(({name}) => name === key)?.values?.map((label) => ({label})) ?? []);
  const unused = [{name: 'id'}, {name: 'component'}, ...parameters].filter(({name}) => !object.includes(`"${name}":`));
  return result(unused.map(propertyOption));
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
  const calls = signatures[edition].map((each) => ({
    ...callOption(each),
    detail: each.signature.slice(each.name.length),
  }));
  const [, callee] = /(\w+)\($/.exec(before.slice(0, openBracket(before) + 1).slice(-100)) ?? [];
  const keywords = parametersOf(callee, edition).map((each) => ({
    ...propertyOption(each),
    apply: `${each.name}=`,
    boost: 1,
  }));
  return {from: word.from, options: [...keywords, ...calls]};
}
