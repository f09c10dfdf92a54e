/**
 * Given each item's old position (undefined for a new one), finds the most items that can stay where they are while
 * the others move around them. The item at the index `pinned`, if there is one, is among them.
 */
export function stableItems(positions: (number | undefined)[], pinned: number): Set<number> {
  const pinnedAt = positions[pinned];
  // For each length, the index at which the best rising run of that length ends, and its position.
  const ends: number[] = [];
  const endPositions: number[] = [];
  const previous: (number | undefined)[] = [];
  positions.forEach((position, index) => {
    if (position === undefined || (pinnedAt !== undefined && index < pinned !== position < pinnedAt)) return;
    let low = 0;
    for (let high = ends.length; low < high;) {
      const middle = (low + high) >> 1;
      if (endPositions[middle] < position) low = middle + 1;
      else high = middle;
    }
    previous[index] = ends[low - 1];
    ends[low] = index;
    endPositions[low] = position;
  });
  const stable = new Set<number>();
  for (let index = ends.at(-1); index !== undefined; index = previous[index]) stable.add(index);
  return stable;
}
