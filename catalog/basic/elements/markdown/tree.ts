import type {Token} from 'markdown-it';
import type {ComponentHost} from '../../../../src/view/component.ts';
import {LINKABLE, MAX_DEPTH, overMarkdownLimit, spend, startParsing} from './parser.ts';

/** An element to draw. Its `detail` is a link's address, a list's first number or a cell's alignment. */
export interface Branch {
  tag: string;
  detail: string;
  children: Content[];
}

export type Content = Branch | string;

/** A link as written, and the address that the URL policy gave for it. */
export type Link = [href: string, address: string | undefined];

/** Where a top-level block starts, with how many elements and links come before it. */
export interface BlockStart {
  line: number;
  elements: number;
  links: number;
}

export interface Tree {
  content: Content[];
  /** One for each item of `content`, unless the source was inline. */
  starts: BlockStart[];
  elements: number;
  links: Link[];
  /** A link definition acts on the whole text, wherever it stands. */
  hasDefinitions: boolean;
}

/** Parses Markdown into what to draw. Throws a `Fault` past a limit. */
export function toTree(source: string, level: 'block' | 'inline', host: ComponentHost): Tree {
  const {env, parse} = startParsing();
  const tree: Tree = {content: [], starts: [], elements: 0, links: [], hasDefinitions: false};
  const open = [tree.content];

  function addText(text: string) {
    const siblings = open.at(-1)!;
    if (typeof siblings.at(-1) === 'string') siblings[siblings.length - 1] += text;
    else if (text) siblings.push(text);
  }

  function addElement(tag: string, detail = '', parent = open.at(-1)!): Content[] {
    const children: Content[] = [];
    parent.push({tag, detail, children});
    tree.elements++;
    return children;
  }

  /** The list that takes the children of an opening token: its parent's, if it has no element of its own. */
  function enter({tag, hidden, attrs}: Token): Content[] {
    const detail = String(attrs?.[0][1] ?? '');
    if (hidden) return open.at(-1)!;
    if (tag === 'table') return addElement(tag, '', addElement('div'));
    if (tag !== 'a') return addElement(tag, detail.replace('text-align:', ''));
    // One long definition can serve any number of links.
    spend(detail.length >> 6);
    const address = LINKABLE.test(detail) ? host.link(detail) : undefined;
    if (LINKABLE.test(detail)) tree.links.push([detail, address]);
    return address ? addElement(tag, address) : open.at(-1)!;
  }

  function add(tokens: Token[]) {
    for (const token of tokens) {
      const {type, tag, content, nesting, map} = token;
      if (map && open.length === 1) tree.starts.push({line: map[0], elements: tree.elements, links: tree.links.length});
      if (nesting > 0) {
        if (open.push(enter(token)) > MAX_DEPTH + 1) throw overMarkdownLimit('depth', MAX_DEPTH);
      } else if (nesting < 0) open.pop();
      else if (type === 'inline') add(parse(content, 'inline'));
      else if (type === 'softbreak') addText('\n');
      else if (tag === 'code') {
        const code = addElement(tag, '', token.block ? addElement('pre') : undefined);
        code.push(content.replace(/\n$/, ''));
      } else if (tag) addElement(tag);
      else addText(content);
    }
  }

  add(parse(source, level));
  tree.hasDefinitions = !!env.references;
  return tree;
}
