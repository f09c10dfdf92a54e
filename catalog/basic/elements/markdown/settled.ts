// A growing text is parsed again only from the last point before which nothing that is added can change it.
import {INLINE} from './patch.ts';
import type {Branch, Content, Link, Tree} from './tree.ts';

/** The leading blocks of a text, and the leading items or rows of the list or table after them. */
export interface Settled {
  /** The length of their source. */
  length: number;
  elements: number;
  /** One link for each host that they lead to, by which to tell that the URL policy is as it was. */
  links: Map<string, Link>;
  /** The node of the last whole block. */
  lastBlock: ChildNode | null;
  /** Present if the point is inside a list or a table. */
  inside?: {
    /** Source that puts the parser in the same list or table: one stand-in item, or the table's head. */
    head: string;
    lastItem: ChildNode;
    loose: boolean;
  };
}

export const NOTHING: Settled = {length: 0, elements: 0, links: new Map(), lastBlock: null};

const ITEM_MARKER = /^ *(?:[-+*]|\d+[.)])/;
const isBlank = (line: string): boolean => /^[ \t]*$/.test(line);
const branches = (content: Content[]) => content.filter((item) => typeof item !== 'string');

/** The items of a list, or the rows of a table's body. */
export function itemsOf(block: Branch): Branch[] {
  if (block.tag === 'ul' || block.tag === 'ol') return branches(block.children);
  if (block.tag !== 'div') return [];
  const [table] = branches(block.children);
  return branches(branches(table.children)[1]?.children ?? []);
}

/** The items of a loose list hold paragraphs, and those of a tight one bare text. */
export const isLoose = (item: Branch): boolean => branches(item.children)[0]?.tag === 'p';

function startsWithWords({children: [first]}: Branch): boolean {
  return typeof first === 'string' || INLINE.test(first?.tag ?? '');
}

function back(node: ChildNode | null | undefined, steps: number): ChildNode | null {
  let found = node ?? null;
  for (let step = 0; step < steps && found; step++) found = found.previousSibling;
  return found;
}

/**
 * The furthest such point, once `tree` has been drawn in `target`. The tree's `source` is the head, if any, and then
 * the text from the old point on. `offset` is what to add to its counts of elements to get those of the whole text.
 */
export function settle(old: Settled, source: string, tree: Tree, offset: number, target: HTMLElement): Settled {
  const lines = source.split('\n');
  const blocks = branches(tree.content);
  // A line that is still being written may yet turn out to start nothing.
  const startsWholeLine = ({start}: Branch): boolean => start !== undefined && start.line < lines.length - 1;
  const followsBlank = ({start}: Branch): boolean => Boolean(start?.line && isBlank(lines[start.line - 1]));

  function at({start = {line: 0, elements: 0}}: Branch, blockIndex: number, inside?: Settled['inside']): Settled {
    const links = old === NOTHING ? new Map<string, Link>() : old.links;
    for (const link of tree.links) links.set(URL.parse(link[0])?.origin ?? '', link);
    return {
      length: old.length - (old.inside?.head.length ?? 0) + lines.slice(0, start.line).join('\n').length + 1,
      elements: offset + start.elements,
      links,
      lastBlock: back(target.lastChild, blocks.length - blockIndex),
      inside,
    };
  }

  const last = blocks.at(-1);
  const items = last ? itemsOf(last) : [];
  const itemIndex = items.findLastIndex(startsWholeLine);
  if (last?.start && itemIndex > 1) {
    const item = items[itemIndex];
    const isTable = item.tag === 'tr';
    const loose = items.some(isLoose);
    // Whether a list is loose shows only in its paragraphs, and may hang on its last line.
    const isKnown = loose
      ? items.slice(1, itemIndex + 1).some(followsBlank)
      : items.slice(0, itemIndex).some(startsWithWords);
    const lastNode = isTable ? target.lastChild?.firstChild?.lastChild?.lastChild : target.lastChild?.lastChild;
    const lastItem = back(lastNode, items.length - itemIndex);
    if (lastItem && (isTable || isKnown)) {
      const head = isTable
        ? `${lines[last.start.line]}\n${lines[last.start.line + 1]}\n`
        : `${ITEM_MARKER.exec(lines[item.start?.line ?? 0])?.[0]} x\n${loose ? '\n' : ''}`;
      return at(item, blocks.length - 1, {head, lastItem, loose});
    }
  }
  // A block is closed for good once a blank line, and then a whole line that starts another block, follow it.
  const blockIndex = blocks.findLastIndex((block) => startsWholeLine(block) && followsBlank(block));
  return blockIndex > 0 ? at(blocks[blockIndex], blockIndex) : old;
}
