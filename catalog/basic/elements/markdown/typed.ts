// What a visitor typed stands in the source as a numbered token, so the parser can take none of it for a mark or for
// the label of a link. The tokens are made of Unicode's noncharacters, which exist for such private use.
import type {TextRange} from '../../../../src/view/component.ts';

export interface Masked {
  source: string;
  /** Puts the typed parts back in a piece of the source. */
  unmask(piece: string): string;
}

export function maskTyped(text: string, ranges: TextRange[]): Masked {
  const written = (start: number, end?: number) => text.slice(start, end).replaceAll('\ufdd0', '\ufffd');
  let source = '';
  let from = 0;
  ranges.forEach(([start, end], index) => {
    source += `${written(from, start)}\ufdd0${index}\ufdd1`;
    from = end;
  });
  return {
    source: source + written(from),
    unmask: (piece) => piece.replace(/\ufdd0(\d+)\ufdd1/g, (_, index: number) => text.slice(...ranges[index])),
  };
}
