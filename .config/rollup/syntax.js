export const childrenOf = (node) =>
  Object.values(node)
    .flat()
    .filter((child) => child?.type);

/** A syntax node and all that are inside it, each before its children. */
export function nodesOf(node, found = []) {
  found.push(node);
  for (const child of childrenOf(node)) nodesOf(child, found);
  return found;
}

export const isClass = ({type}) => /^Class(Declaration|Expression)/.test(type);

/** The property names in some JavaScript, and its strings, any of which may be used as one. */
export function namesIn(nodes) {
  const named = nodes.filter(({computed}) => !computed).map(({key, property}) => (key ?? property)?.name);
  const strings = nodes.map(({value}) => value?.cooked ?? value).filter((value) => typeof value === 'string');
  return {properties: named.filter(Boolean), strings};
}

/** What a Rollup hook returns for a MagicString. */
export const withMap = (edited) => ({code: edited.toString(), map: edited.generateMap({hires: 'boundary'})});
