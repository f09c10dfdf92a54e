// Hides the marks that are half written at the end of a text that is still coming.
import type {StateInline} from 'markdown-it';

/**
 * How sure it is that more will come. A stream may stay open long after a text is whole, so `possible` hides only
 * what is hardly ever meant as it stands. Once the text has been seen to grow, more is `likely`.
 */
export type Certainty = 'possible' | 'likely';

/** How far back from the end a half-written mark is looked for. */
const TAIL = 2000;

/** A last line that is only the start of a list item, a heading, a rule, an underline or a fence. */
const BLOCK_MARKS = /(^|\n)(?:[ \t>#*+=`~_-]+|[ >]*\d{1,9}[.)] ?)$/;
/** The head of a table, until the line under it is whole. */
const TABLE_HEAD = /(^|(?:^|\n)(?:[^|\n][^\n]*)?\n)\|[^\n]*(?:\n[|: -]*)?$/;

const LINK_ADDRESS = /!?\[([^[\]]*)\]\((?:[^()\n]|\([^()\n]*\)?)*$/;
const LINK_TEXT = /!?\[([^[\]]*)\]?$/;
/** The start of a `<br>`, a link in angle brackets, an entity or an escape. */
const OTHER_MARK = /(?:<(?:b(?:r ?\/?)?|h\w{0,4}|(?:https?|mailto):[^\s<>]*)?|&#?[a-z\d]{0,8}|(?<!\\)\\)$/;

function editTail(source: string, edit: (tail: string) => string): string {
  const start = Math.max(0, source.length - TAIL);
  return source.slice(0, start) + edit(source.slice(start));
}

export function withoutOpenBlock(source: string): string {
  // A table's row is no head, though the rows before it may be out of the tail's sight.
  return editTail(source, (tail) => {
    const cut = tail.replace(BLOCK_MARKS, '$1');
    return source.length > TAIL && cut.startsWith('|') ? cut : cut.replace(TABLE_HEAD, '$1');
  });
}

/** The ticks that open a code span which has not been closed, and where they end. */
function openCodeSpan(text: string): {ticks: string; end: number} | undefined {
  let open: {ticks: string; end: number} | undefined;
  for (const {0: ticks, index} of text.matchAll(/(?<!\\)`+/g)) {
    if (!open) open = {ticks, end: index + ticks.length};
    else if (ticks === open.ticks) open = undefined;
  }
  return open;
}

/** The last block's content, with an open code span closed and an open link cut back to its words. */
export function withoutOpenSpan(content: string, certainty: Certainty): string {
  const code = openCodeSpan(content);
  if (
    code &&
    code.end < content.length &&
    (certainty === 'likely' || /(?:^|\s)`\w/.test(content.slice(Math.max(0, code.end - 2), code.end + 1)))
  ) {
    return content.replace(/`{1,3}$/, '') + code.ticks;
  }
  return editTail(content, (tail) => {
    if (certainty === 'possible') return tail.replace(LINK_ADDRESS, '$1');
    if (code) return tail.slice(0, -code.ticks.length);
    return tail.replace(LINK_ADDRESS, '$1').replace(LINK_TEXT, '$1').replace(OTHER_MARK, '');
  });
}

/** Empties the marks of emphasis that have found no partner yet. */
export function hideOpenMarks({delimiters, tokens}: StateInline, certainty: Certainty): void {
  const lastWord = tokens.findLastIndex(({type, content}) => type !== 'text' || !/^[*_~]*$/.test(content));
  for (const {token, open, length, marker} of delimiters) {
    const strong = marker === '~'.charCodeAt(0) || (marker === '*'.charCodeAt(0) && length === 2);
    const hidden = certainty === 'likely' ? open || token > lastWord : open && strong;
    if (hidden && tokens[token].type === 'text') tokens[token].content = '';
  }
  // A single tilde is no delimiter yet.
  const last = tokens.at(-1);
  if (certainty === 'likely' && last?.type === 'text') last.content = last.content.replace(/~$/, '');
}
