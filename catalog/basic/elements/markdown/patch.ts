import {setText} from '../dom.ts';
import {inPieces} from './long-paragraph.ts';
import {INLINE, type Branch, type Content} from './tree.ts';

function create(branch: Branch): HTMLElement {
  const {tag} = branch;
  const element = document.createElement(tag);
  if (tag === 'a') Object.assign(element, {target: '_blank', rel: 'noopener noreferrer'});
  // A wide table scrolls in this box, and not every browser lets the keyboard reach a scroller by itself.
  if (tag === 'div') Object.assign(element, {className: 'table', tabIndex: 0});
  patch(element, branch.children, null);
  // Markers and bars belong on the side where the words start, and CSS cannot tell which that is. It is set last,
  // because from then on the browser goes through all the items whenever one is added.
  if (/^(ul|ol|blockquote)$/.test(tag)) element.dir = 'auto';
  setDetail(element, branch);
  return element;
}

function setDetail(element: HTMLElement, {tag, detail}: Branch) {
  const name = tag === 'a' ? 'href' : tag === 'ol' && 'start';
  if (name) {
    if (!detail) element.removeAttribute(name);
    else if (element.getAttribute(name) !== detail) element.setAttribute(name, detail);
  } else if ((tag === 'td' || tag === 'th') && element.style.textAlign !== detail) {
    if (detail) element.style.textAlign = detail;
    else element.removeAttribute('style');
  }
}

/** Puts the inline nodes that start a parent into a paragraph. Moving nodes drops a selection, so it is set again. */
function wrap(parent: HTMLElement): HTMLElement {
  const root = parent.getRootNode() as ShadowRoot & Partial<Pick<Document, 'getSelection'>>;
  // Chromium tells of a selection in a shadow tree through its root, Safari only as a composed range.
  const selection = parent.isConnected ? (root.getSelection?.() ?? getSelection()) : null;
  const [range] = (!root.getSelection && selection?.getComposedRanges?.({shadowRoots: [root]})) || [];
  const anchor = range?.startContainer ?? selection?.anchorNode;
  const anchorOffset = range?.startOffset ?? selection?.anchorOffset;
  const focus = range?.endContainer ?? selection?.focusNode;
  const focusOffset = range?.endOffset ?? selection?.focusOffset;

  const paragraph = document.createElement('p');
  while (INLINE.test(parent.firstChild?.nodeName ?? '')) paragraph.append(parent.firstChild!);
  parent.prepend(paragraph);
  if (anchor && focus && (parent.contains(anchor) || parent.contains(focus))) {
    const moved = (node: Node) => (node === parent ? paragraph : node);
    const within = (node: Node, offset = 0) =>
      node === parent ? Math.min(offset, paragraph.childNodes.length) : offset;
    selection!.setBaseAndExtent(moved(anchor), within(anchor, anchorOffset), moved(focus), within(focus, focusOffset));
  }
  return paragraph;
}

/** Makes a parent's children, from `node` on, show the content. Nodes that already do are left alone. */
export function patch(parent: HTMLElement, content: Content[], node: ChildNode | null): void {
  // A lone paragraph, or an item of a tight list, has no <p> until more follows.
  if (node && (content[0] as Branch | undefined)?.tag === 'p' && INLINE.test(node.nodeName)) node = wrap(parent);
  for (const item of parent.localName === 'span' ? content : inPieces(content)) {
    const isText = typeof item === 'string';
    if (node?.nodeName.toLowerCase() === (isText ? '#text' : item.tag)) {
      if (isText) setText(node as Text, item);
      else draw(node as HTMLElement, item);
      node = node.nextSibling;
      continue;
    }
    const fresh = isText ? item : create(item);
    const replaced = node;
    node = node && node.nextSibling;
    if (replaced) replaced.replaceWith(fresh);
    else parent.append(fresh);
  }
  while (node) {
    const next: ChildNode | null = node.nextSibling;
    node.remove();
    node = next;
  }
}

function draw(element: HTMLElement, branch: Branch): void {
  setDetail(element, branch);
  patch(element, branch.children, element.firstChild);
}
