import type {MarkdownHost} from './host.ts';
import {patch} from './patch.ts';
import {innerList, isLoose, itemsOf, NOTHING, settle, type Settled} from './settled.ts';
import {toTree, type Branch} from './tree.ts';
import {maskTyped} from './typed.ts';
import {withoutOpenBlock, type Certainty} from './unfinished.ts';

/** The blocks that one line can be: a heading, but not "# of guests", or a quotation, but not "> 5" or "> $5". */
const ONE_LINE_BLOCK = /^ {0,3}(?:#{1,6}[ \t]+(?!of )(?:[^\s#]|$)|> +[^\s\d$€£¥])/;
const HEADING_MARKS = /^\s*#{1,6}[ \t]+(?!of )(?=\S|$)/;

/** A text that has not grown for this many milliseconds is taken to be whole, though its stream is open. */
const QUIET = 3000;

interface Drawn {
  text: string;
  settled: Settled;
  /** Runs while the text counts as growing. */
  timer?: ReturnType<typeof setTimeout>;
}

const drawnIn = new WeakMap<HTMLElement, Drawn>();

/** Lets go of a target that is about to show plain text. True if it showed Markdown. */
export function forget(target: HTMLElement): boolean {
  clearTimeout(drawnIn.get(target)?.timer);
  return drawnIn.delete(target);
}

/** False if the host has no room for the elements. Throws a `Fault` past a limit. */
export function drawMarkdown(target: HTMLElement, written: string, host: MarkdownHost, inlineOnly: boolean): boolean {
  const typed = host.typedRanges('text');
  const masked = typed.length ? maskTyped(written, typed) : undefined;
  const text = (masked?.source ?? written).replaceAll(/\r\n?/g, '\n');
  const before: Drawn = drawnIn.get(target) ?? {text: target.textContent, settled: NOTHING};
  const continues = !masked && before.text !== '' && text.slice(0, before.text.length) === before.text;
  const grown = continues && text.length > before.text.length;
  const drawn: Drawn = {text, settled: NOTHING};
  clearTimeout(before.timer);
  drawnIn.set(target, drawn);

  let unfinished: Certainty | undefined;
  if (host.streaming && !text.endsWith('\n\n'))
    unfinished = grown || (continues && before.timer) ? 'likely' : 'possible';
  if (unfinished === 'likely') {
    drawn.timer = setTimeout(() => {
      drawn.timer = undefined;
      if (target.isConnected) drawMarkdown(target, written, host, inlineOnly);
    }, QUIET);
  }

  function drawFrom(settled: Settled, inline: boolean): boolean {
    const {inside, lastBlock, outer} = settled;
    const whole = (inside?.head ?? '') + (inlineOnly ? text.replace(HEADING_MARKS, '') : text.slice(settled.length));
    const source = unfinished === 'likely' ? withoutOpenBlock(whole) : whole;
    const tree = toTree(source, host, {inline, unfinished, unmask: masked?.unmask});
    const [first, ...rest] = tree.content as Branch[];
    if (tree.hasDefinitions && settled !== NOTHING) return drawFrom(NOTHING, inline);

    let offset = settled.elements;
    if (inside) {
      const endsInInnerList =
        outer && !rest.length && itemsOf(first).length === 1 && itemsOf(first)[0].children.length === 2;
      const block = outer ? endsInInnerList && innerList(first) : first;
      const items = block ? itemsOf(block) : [];
      const standIn = items[0]?.tag === 'li' ? items.shift() : undefined;
      if (!items[0]?.start || (standIn && isLoose(standIn) !== inside.loose)) return drawFrom(outer ?? NOTHING, inline);
      offset -= items[0].start.elements;
      if (!host.claim(offset + tree.elements)) return false;
      patch(inside.lastItem.parentNode as HTMLElement, items, inside.lastItem.nextSibling);
      patch(target, rest, (lastBlock?.nextSibling ?? target.firstChild)?.nextSibling ?? null);
    } else {
      const lone = !lastBlock && !rest.length && first?.tag === 'p';
      if (!host.claim(offset + tree.elements - Number(lone))) return false;
      patch(target, lone ? first.children : tree.content, lastBlock ? lastBlock.nextSibling : target.firstChild);
    }
    if (!inline && !masked && !tree.hasDefinitions) drawn.settled = settle(settled, source, tree, offset, target);
    return true;
  }

  const inline = inlineOnly || !(text.trim().includes('\n') || ONE_LINE_BLOCK.test(text));
  const {settled} = before;
  const holds = grown && !inline && [...settled.links.values()].every(([href, address]) => host.link(href) === address);
  return drawFrom(holds ? settled : NOTHING, inline);
}
