import {html, nothing, render} from 'lit/html.js';
import {BasicText, type ComponentHost, type Strings} from '../index.ts';
import {failureWords} from '../view/strings.ts';
import type {EndingEntry, Entry, TextEntry, ToolEntry} from './entries.ts';
import {glyph} from './glyphs.ts';

/** What entries are drawn with. */
export interface EntryContext {
  readonly strings: Strings;
  /** Whether the text may still grow or was cut short, so that marks which are not closed stay hidden. */
  isPartial(entry: Entry): boolean;
  /** Runs the turn again. Undefined unless this is the entry that offers it. */
  retryFor(entry: Entry): (() => void) | undefined;
  /** What the Markdown of an entry may use. */
  proseHost(entry: Entry): Pick<ComponentHost, 'markdown' | 'link' | 'claim' | 'report'>;
}

const PARTS: Record<Entry['kind'], string> = {
  message: 'message user-message',
  prose: 'message agent-message',
  action: 'action',
  answer: 'action',
  reasoning: 'reasoning',
  tool: 'tool',
  card: 'chat-card',
  ending: 'ending',
};

const TOOL_WORDS: Record<ToolEntry['state'], string> = {
  running: 'toolRunning',
  waiting: 'toolWaiting',
  done: 'toolDone',
  failed: 'toolFailed',
  declined: 'toolDeclined',
};

export function endingWords({state}: EndingEntry, strings: Strings): string {
  if (state === 'stopped') return strings.stopped;
  return state === 'limited' ? strings.limitReached : failureWords(state, strings);
}

/** The node of one entry. */
export class EntryView {
  readonly node = document.createElement('div');
  drawn = false;
  #prose: BasicText | undefined;

  constructor(kind: Entry['kind']) {
    this.node.className = 'chat-entry';
    this.node.dataset.kind = kind;
    this.node.setAttribute('part', PARTS[kind]);
  }

  update(entry: Entry, context: EntryContext): void {
    const {node} = this;
    this.drawn = true;
    if ('state' in entry) node.dataset.state = entry.state;
    if (entry.kind === 'prose') this.#updateProse(entry, context);
    // The renderer puts a card's surface here.
    else if (entry.kind !== 'card' || entry.state === 'expired') render(template(entry, context), node);
  }

  /** This runs for each token, so it uses no template. */
  #updateProse(entry: TextEntry, context: EntryContext): void {
    const {node} = this;
    if (!this.#prose) {
      this.#prose = new BasicText();
      this.#prose.setAttribute('part', 'text');
      node.role = 'article';
      node.append(this.#prose);
    }
    const streaming = context.isPartial(entry);
    if (node.ariaLabel !== context.strings.agent) node.ariaLabel = context.strings.agent;
    this.#prose.a2ui = {...this.#prose.a2ui, ...context.proseHost(entry), streaming};
    this.#prose.text = entry.text;
    this.#prose.a2uiUpdate();
  }
}

function template(entry: Entry, context: EntryContext): unknown {
  const {strings} = context;
  switch (entry.kind) {
    case 'message':
      return html`<p role="article" aria-label=${strings.you} dir="auto">${entry.text}</p>`;
    case 'action':
      return html`${glyph('press')}<span role="article" aria-label=${strings.you} dir="auto">${entry.text}</span>`;
    case 'answer': {
      const approved = entry.state === 'approved';
      const verdict = approved ? strings.approved : strings.declined;
      return html`${glyph(approved ? 'check' : 'cross')}<span dir="auto">${entry.text} <b>${verdict}</b></span>`;
    }
    case 'reasoning':
      return html`<details><summary>${glyph('chevron')}${strings.reasoning}</summary><p dir="auto">${entry.text}</p></details>`;
    case 'tool': {
      const {state, name} = entry;
      const words = strings[TOOL_WORDS[state]] ?? '{tool}';
      const mark = state === 'done' ? 'check' : state === 'running' || state === 'waiting' ? 'ring' : 'cross';
      return html`${glyph(mark)}<span dir="auto">${words.replace('{tool}', () => name)}</span>`;
    }
    case 'ending': {
      const retry = context.retryFor(entry);
      const failed = entry.state !== 'stopped' && entry.state !== 'limited';
      return html`<div class="a2ui-outcome ${failed ? 'failed' : ''}" part=${failed ? 'error' : 'stopped'}><span dir="auto">${endingWords(entry, strings)}</span>${
        retry ? html`<button type="button" part="retry" @click=${retry}>${strings.retry}</button>` : nothing
      }</div>`;
    }
    default:
      return html`<div class="a2ui-notice" part="notice">${strings.expired}</div>`;
  }
}
