import type {Token} from 'markdown-it';
import type {MarkdownHost} from './host.ts';
import {LINKABLE, MAX_DEPTH, overMarkdownLimit, Parse, spend} from './parser.ts';
import {splitAtFigures} from './pieces.ts';
import {withoutOpenSpan, type Certainty} from './unfinished.ts';

export const INLINE = /^(?:#text|a|bdi|br|code|em|s|strong)$/i;

/** List items and table cells. A browser lays out a list or a table whole, even where it is off screen. */
const MAX_ITEMS = 10_000;

/** An element to draw. Its `detail` is a link's address, a list's first number or a cell's alignment. */
export interface Branch {
  tag: string;
  detail: string;
  children: Content[];
  /** For a block, an item or a row: its first line, and how many elements come before it. */
  start?: {line: number; elements: number};
}

export type Content = Branch | string;

/** A link as written, and the address that the URL policy gave for it. */
export type Link = [href: string, address: string | undefined];

export interface Tree {
  content: Content[];
  elements: number;
  links: Link[];
  hasDefinitions: boolean;
}

export interface TreeOptions {
  inline: boolean;
  /** Set if the source may end in a half-written mark. */
  unfinished?: Certainty;
  unmask?(piece: string): string;
}

/** Parses Markdown into what to draw. Throws a `Fault` past a limit. */
export function toTree(source: string, host: MarkdownHost, options: TreeOptions): Tree {
  const {unfinished, unmask = (piece) => piece} = options;
  const parse = new Parse();
  const blocks = options.inline ? undefined : parse.blocks(source);
  const {defined} = parse;
  const tree: Tree = {content: [], elements: 0, links: [], hasDefinitions: defined.size > 0};
  const items = blocks?.filter(({type}) => /^(?:list_item|t[dh])_open$/.test(type)) ?? [];
  if (items.length > MAX_ITEMS) throw overMarkdownLimit('items', MAX_ITEMS);

  function addText(siblings: Content[], text: string): void {
    if (typeof siblings.at(-1) === 'string') siblings[siblings.length - 1] += text;
    else if (text) siblings.push(text);
  }

  function addElement(parent: Content[], tag: string, detail = '', lines?: Token['map']): Content[] {
    const children: Content[] = [];
    parent.push({tag, detail, children, start: lines ? {line: lines[0], elements: tree.elements} : undefined});
    tree.elements++;
    return children;
  }

  function addWords(parent: Content[], words: string): void {
    splitAtFigures(words).forEach((part, index) => addText(index % 2 ? addElement(parent, 'bdi') : parent, part));
  }

  /** The list that takes the children of an opening token: its parent's, if it has no element of its own. */
  function enter(parent: Content[], {tag, hidden, attrs, map}: Token): Content[] {
    const detail = String(attrs?.[0][1] ?? '');
    if (hidden) return parent;
    if (tag === 'table') return addElement(addElement(parent, 'div', '', map), tag);
    if (tag !== 'a') return addElement(parent, tag, detail.replace('text-align:', ''), map);
    const href = unmask(detail);
    // One long definition can serve any number of links.
    spend(href.length / 64);
    if (!LINKABLE.test(href)) return parent;
    const address = host.link(href, defined.has(detail));
    tree.links.push([href, address]);
    return address ? addElement(parent, tag, address) : parent;
  }

  const parseLast = (content: string): Token[] =>
    parse.inline(unfinished ? withoutOpenSpan(content, unfinished) : content, unfinished);

  function add(tokens: Token[], into: Content[], depth: number): void {
    const outer: Content[][] = [];
    // The cells that a table's last row still lacks come after the one that is being written.
    const last = tokens.findLast(({content}) => content);
    let parent = into;
    for (const token of tokens) {
      const {type, tag, content, nesting} = token;
      if (nesting > 0) {
        if (depth + outer.push(parent) > MAX_DEPTH) throw overMarkdownLimit('depth', MAX_DEPTH);
        parent = enter(parent, token);
      } else if (nesting < 0) parent = outer.pop() ?? into;
      else if (type === 'inline')
        add(token === last ? parseLast(content) : parse.inline(content), parent, depth + outer.length);
      // Images are never loaded, so only their alternative text is wanted.
      else if (type === 'image') add(token.children ?? [], parent, depth + outer.length);
      else if (type === 'softbreak') addText(parent, '\n');
      else if (tag === 'code') {
        const box = token.block ? addElement(parent, 'pre', '', token.map) : parent;
        addElement(box, tag).push(unmask(content.replace(/\n$/, '')));
      } else if (tag) addElement(parent, tag, '', token.map);
      else addWords(parent, unmask(content));
    }
  }

  add(blocks ?? parseLast(source), tree.content, 0);
  return tree;
}
