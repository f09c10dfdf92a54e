import {OnDemand} from '../../../../src/protocol/on-demand.ts';
import {setText} from '../dom.ts';
import {reportThrown} from '../report.ts';
import type {MarkdownHost} from './host.ts';
import {LONGEST_RUN, piecesOf} from './pieces.ts';

const markdown = new OnDemand('Markdown', () => import('./draw.ts'));

/** Whatever could be markup. Most strings have none, and never meet the parser. */
const MARKUP = /[\n\r*_`~[<\\]|&#?\w{1,8};|^ {0,3}[#>]/;

/** The texts to draw once the parser has come. */
const waiting = new Map<HTMLElement, {text: string; host: MarkdownHost; inlineOnly: boolean}>();
let loadFailed = false;

function showPieces(target: HTMLElement, text: string): void {
  const pieces = piecesOf(text).map((piece) => Object.assign(document.createElement('span'), {textContent: piece}));
  target.replaceChildren(...pieces);
}

async function drawWhenLoaded(host: MarkdownHost): Promise<void> {
  try {
    await markdown.load();
  } catch (thrown) {
    if (!loadFailed) reportThrown(host, thrown);
    loadFailed = true;
  }
  const texts = [...waiting];
  waiting.clear();
  for (const [target, {text, host, inlineOnly}] of texts) {
    if (markdown.module) renderMarkdown(target, text, host, inlineOnly);
    else target.textContent = text;
  }
}

/**
 * Shows a text as the children of `target`, which nothing else may change. With `inlineOnly`, as for a heading, the
 * text has no blocks. It waits while the parser loads, and shows as it is if that fails.
 */
export function renderMarkdown(target: HTMLElement, text: string, host: MarkdownHost, inlineOnly: boolean): void {
  if (MARKUP.test(text) && host.markdown) {
    if (markdown.module) {
      try {
        waiting.delete(target);
        if (markdown.module.drawMarkdown(target, text, host, inlineOnly)) return;
      } catch (thrown) {
        reportThrown(host, thrown);
      }
    } else {
      if (!waiting.size) void drawWhenLoaded(host);
      waiting.set(target, {text, host, inlineOnly});
      if (!loadFailed) return;
    }
  } else if (waiting.size) waiting.delete(target);

  const first = target.firstChild;
  if (markdown.module?.forget(target)) host.claim(0);
  if (text.length > LONGEST_RUN) showPieces(target, text);
  else if (first instanceof Text && !first.nextSibling) setText(first, text);
  else target.textContent = text;
}
