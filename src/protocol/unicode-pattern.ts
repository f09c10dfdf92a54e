/**
 * A pattern with `\p{…}` in it, built on first use. For a literal, the engine would look up the property's ranges as
 * the script is parsed, on every page.
 */
export function unicodePattern(source: string, flags = ''): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= RegExp(source, `u${flags}`));
}
