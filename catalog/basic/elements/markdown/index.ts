import {nextTask} from '../../../../src/protocol/next-task.ts';
import {OnDemand, whileLoading} from '../../../../src/protocol/on-demand.ts';
import {setText} from '../dom.ts';
import {reportThrown} from '../report.ts';
import type {MarkdownHost} from './host.ts';
import {LONGEST_RUN, piecesOf, splitAtFigures} from './pieces.ts';

const markdown = new OnDemand('Markdown', () => import('./draw.ts'));

/** Whatever could be markup. Most strings have none, and never meet the parser. */
const MARKUP = /[\n\r*_`~[<\\]|&#?\w{1,8};|^ {0,3}[#>]/;

/** The texts to draw once the parser has come. */
const waiting = new Map<HTMLElement, {text: string; host: MarkdownHost; inlineOnly: boolean}>();
let loadFailed = false;
/** Milliseconds of drawing them after which the page gets a turn. */
const SLICE = 40;

/** The elements in plain text are not charged to the budget, so there may be only a few. */
const MOST_FIGURES = 12;

const holding = (tag: string, textContent: string) => Object.assign(document.createElement(tag), {textContent});

function showPlain(target: HTMLElement, text: string): void {
  if (text.length > LONGEST_RUN) return target.replaceChildren(...piecesOf(text).map((part) => holding('span', part)));
  const parts = splitAtFigures(text);
  const figures = (parts.length - 1) / 2;
  const first = target.firstChild;
  // A text that is one figure needs no element: its class keeps it whole.
  if (figures && figures <= MOST_FIGURES && parts[1] !== text) {
    target.replaceChildren(...parts.map((part, index) => (index % 2 ? holding('bdi', part) : part)));
  } else if (first instanceof Text && !first.nextSibling) setText(first, text);
  else target.textContent = text;
}

async function drawWhenLoaded(host: MarkdownHost): Promise<void> {
  try {
    await markdown.load();
  } catch (thrown) {
    if (!loadFailed) reportThrown(host, thrown);
    loadFailed = true;
  }
  let deadline = performance.now() + SLICE;
  for (const [target, {text, host, inlineOnly}] of waiting) {
    waiting.delete(target);
    if (markdown.module) renderMarkdown(target, text, host, inlineOnly);
    else showPlain(target, text);
    if (performance.now() < deadline) continue;
    await nextTask();
    deadline = performance.now() + SLICE;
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
      if (!waiting.size) void whileLoading(drawWhenLoaded(host));
      waiting.set(target, {text, host, inlineOnly});
      if (!loadFailed) return;
    }
  } else if (waiting.size) waiting.delete(target);

  if (markdown.module?.forget(target)) host.claim(0);
  showPlain(target, text);
}
