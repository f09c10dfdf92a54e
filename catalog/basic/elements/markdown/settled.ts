// A growing text is parsed again only from the last point before which nothing that is added can change it.
import {INLINE, type Branch, type Content, type Link, type Tree} from './tree.ts';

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
  /** For a point in a list inside an item: the point to go back to once anything follows that list. */
  outer?: Settled;
}

export const NOTHING: Settled = {length: 0, elements: 0, links: new Map(), lastBlock: null};

const ITEM_MARKER = /^ *(?:[-+*]|\d+[.)]) {1,4}(?=\S)/;
const isBlank = (line: string): boolean => /^[ \t]*$/.test(line);
const branches = (content: Content[]) => content.filter((item) => typeof item !== 'string');

/** The items of a list, or the rows of a table's body. */
export function itemsOf(block: Branch): Branch[] {
  if (block.tag === 'ul' || block.tag === 'ol') return branches(block.children);
  if (block.tag !== 'div') return [];
  const [table] = branches(block.children);
  return branches(branches(table.children)[1]?.children ?? []);
}

/** The list with which a list's last item ends. */
export function innerList(block: Branch): Branch | undefined {
  const last = itemsOf(block).at(-1)?.children.at(-1);
  return typeof last === 'object' && (last.tag === 'ul' || last.tag === 'ol') ? last : undefined;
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

  const lineOf = ({start}: Branch, further = 0): string => lines[(start?.line ?? 0) + further];

  /** The point before the last whole item of a list or table that ends the text, and whose element is `node`. */
  function within(block: Branch, node: Node | null | undefined, outerHead = ''): Settled | undefined {
    const items = itemsOf(block);
    const index = items.findLastIndex(startsWholeLine);
    const isTable = block.tag === 'div';
    const lastItem = back((isTable ? node?.firstChild?.lastChild : node)?.lastChild, items.length - index);
    if (index < 2 || !lastItem) return undefined;
    const loose = items.some(isLoose);
    let head = `${lineOf(block)}\n${lineOf(block, 1)}\n`;
    if (!isTable) {
      // Whether a list is loose shows only in its paragraphs, and may hang on its last line.
      const isKnown = loose
        ? items.slice(1, index + 1).some(followsBlank)
        : items.slice(0, index).some(startsWithWords);
      const marker = ITEM_MARKER.exec(lineOf(items[index]));
      if (!isKnown || !marker) return undefined;
      head = `${outerHead}${marker[0]}x\n${loose ? '\n' : ''}`;
    }
    return at(items[index], blocks.length - 1, {head, lastItem, loose});
  }

  const last = blocks.at(-1);
  if (!last) return old;
  // A block is closed for good once a blank line, and then a whole line that starts another block, follow it.
  const index = blocks.findLastIndex((block) => startsWholeLine(block) && followsBlank(block));
  const point = within(last, target.lastChild) ?? (index > 0 ? at(blocks[index], index) : old);

  const list = innerList(last);
  const marker = list && ITEM_MARKER.exec(lineOf(itemsOf(last).at(-1) ?? last));
  const deeper = marker && within(list, target.lastChild?.lastChild?.lastChild, `${marker[0]}x\n\n`);
  return deeper ? {...deeper, outer: point.outer ?? point} : point;
}
