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

/** What a Rollup hook returns for a MagicString. */
export const withMap = (edited) => ({code: edited.toString(), map: edited.generateMap({hires: 'boundary'})});
