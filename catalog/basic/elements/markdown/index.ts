import {toError} from '../../../../src/protocol/errors.ts';
import type {ComponentHost} from '../../../../src/view/component.ts';
import {patch, setText} from './patch.ts';
import {toTree, type Branch, type Link} from './tree.ts';

/** Whatever could be markup. Most strings have none, and never meet the parser. */
const MARKUP = /[\n\r*_`~[<\\]|&#?\w{1,7};|^ {0,3}[#>]/;

/** The blocks that one line can be: a heading, but not "# of guests", or a quotation, but not "> 5" or "> $5". */
const ONE_LINE_BLOCK = /^ {0,3}(?:#{1,6}[ \t]+(?!of )(?:[^\s#]|$)|> +[^\s\d$€£¥])/;

/** The leading blocks of a text, which nothing that is added to it can change. */
interface Settled {
  /** Their source, and the line after it that shows that they have ended. */
  prefix: string;
  /** The length of their source. */
  length: number;
  blocks: number;
  elements: number;
  links: Link[];
}

const NOTHING: Settled = {prefix: '', length: 0, blocks: 0, elements: 0, links: []};
const settledIn = new WeakMap<HTMLElement, Settled>();

/**
 * Shows a text as the children of `target`, which nothing else may change. With `inlineOnly`, as for a heading, the
 * text has no blocks.
 */
export function renderMarkdown(target: HTMLElement, text: string, host: ComponentHost, inlineOnly: boolean): void {
  if (MARKUP.test(text) && host.markdown) {
    try {
      if (drawMarkup(target, text.replace(/\r\n?/g, '\n'), host, inlineOnly)) return;
    } catch (thrown) {
      const {code, message} = toError(thrown, 'EXECUTION_ERROR');
      host.report(code, message);
    }
  }
  const first = target.firstChild;
  if (!first) target.textContent = text;
  else if (first instanceof Text && !first.nextSibling) setText(first, text);
  else {
    settledIn.delete(target);
    host.claim(0);
    patch(target, [text], first);
  }
}

/** False if the host has no room for the elements. */
function drawMarkup(target: HTMLElement, text: string, host: ComponentHost, inlineOnly: boolean): boolean {
  const inline = inlineOnly || !(text.trim().includes('\n') || ONE_LINE_BLOCK.test(text));
  let settled = settledIn.get(target) ?? NOTHING;
  if (inline || !text.startsWith(settled.prefix) || settled.links.some(([href, was]) => host.link(href) !== was)) {
    settled = NOTHING;
  }
  const rest = inlineOnly ? text.replace(/^\s*#{1,6}[ \t]+(?!of )(?=\S|$)/, '') : text.slice(settled.length);
  const {content, starts, elements, links, hasDefinitions} = toTree(rest, inline ? 'inline' : 'block', host);
  settledIn.delete(target);
  if (hasDefinitions && settled.blocks) return drawMarkup(target, text, host, inlineOnly);

  const lone = !settled.blocks && content.length === 1 && (content[0] as Branch).tag === 'p';
  if (!host.claim(settled.elements + elements - +lone)) return false;
  patch(target, lone ? (content[0] as Branch).children : content, target.childNodes[settled.blocks] ?? null);
  if (inline || hasDefinitions) return true;

  // A block is closed for good once a blank line, and then a whole line that starts another block, follow it.
  const lines = starts.length > 1 ? rest.split('\n') : [];
  const index = starts.findLastIndex(({line}, i) => i && line < lines.length - 1 && /^[ \t]*$/.test(lines[line - 1]));
  if (index > 0) {
    const start = starts[index];
    const length = settled.length + lines.slice(0, start.line).join('\n').length + 1;
    settled = {
      prefix: text.slice(0, length + lines[start.line].length + 1),
      length,
      blocks: settled.blocks + index,
      elements: settled.elements + start.elements,
      links: settled.links.concat(links.slice(0, start.links)),
    };
  }
  if (settled.blocks) settledIn.set(target, settled);
  return true;
}
