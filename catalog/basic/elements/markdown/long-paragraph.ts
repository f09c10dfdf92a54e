import {LONGEST_RUN, piecesOf} from './pieces.ts';
import {INLINE, type Content} from './tree.ts';

const SHORTEST_PIECE = 10_000;

/** Characters, and one more for each element. */
const lengthOf = (content: Content[]): number =>
  content.reduce((sum, item) => sum + (typeof item === 'string' ? item.length : 1 + lengthOf(item.children)), 0);

/** The same content, with the words and marks that start it in spans if they are too many for one. */
export function inPieces(content: Content[]): Content[] {
  const firstBlock = content.findIndex((item) => typeof item !== 'string' && !INLINE.test(item.tag));
  const paragraph = firstBlock < 0 ? content : content.slice(0, firstBlock);
  if (lengthOf(paragraph) <= LONGEST_RUN) return content;
  const spans: Content[] = [];
  let children: Content[] = [];
  let length = 0;
  for (const item of paragraph.flatMap<Content>((each) => (typeof each === 'string' ? piecesOf(each) : each))) {
    if (!children.length) spans.push({tag: 'span', detail: '', children});
    children.push(item);
    length += lengthOf([item]);
    const endsWord = typeof item === 'string' && /\s/.test(item.slice(-1));
    if (length < (endsWord ? SHORTEST_PIECE : 2 * SHORTEST_PIECE)) continue;
    children = [];
    length = 0;
  }
  return spans.concat(content.slice(paragraph.length));
}
