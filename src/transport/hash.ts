/** FNV-1a. Passing an earlier result as `seed` extends the text that it stands for. */
export function hash(text: string, seed = 0x811c9dc5): number {
  for (let i = 0; i < text.length; i++) seed = Math.imul(seed ^ text.charCodeAt(i), 0x01000193);
  return seed;
}
