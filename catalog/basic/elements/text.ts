import {defaultLimits} from '../../../src/protocol/limits.ts';
import {partsLoading} from '../../../src/protocol/on-demand.ts';
import {layoutCost} from '../../../src/view/layout-cost.ts';
import {renderMarkdown} from './markdown/index.ts';
import {EMPTIED} from './naming.ts';
import {ThinElement} from './thin-element.ts';

/** Up to this many characters a text may be a label, a cell or a figure. */
const SHORT = 200;
/** From this many, blocks that are off screen skip layout. */
const LONG = 4000;
/** From this many the whole text does, since it may be a single block. */
const HUGE = 20_000;

/** An amount, a date or a time, which is no use in two pieces. */
const FIGURE = /^[-+−(]?[$€£¥]?\d[\d\s.,:/%()€-]{0,20}(?:[ap]m|[ap]\.m\.)?$/i;
/** A sign that stands between two texts, and gives their order a meaning. */
const JOINER = /^(?:[-–—/:+×=<>›←→⇒⟶➔➜➝➡]\ufe0f?|->|to|of|vs\.?)$/;
const FORWARD_ARROW = /[→⇒⟶➔➜➝➡]/;
const RIGHT_TO_LEFT = /[\u05d0-\u08ff]/;
const LONG_WORD = /\S{25}/;

/** The classes for what the layout must know of the words. */
function classesOf(text: string | undefined): string {
  if (text === undefined) return ' awaited';
  if (text.length > LONG) return text.length > HUGE ? ' breakable long huge' : ' breakable long';
  if (text.length > SHORT) return ' breakable';
  if (FIGURE.test(text)) return ' figure';
  if (text.length < 4 && JOINER.test(text)) return FORWARD_ARROW.test(text) ? ' joiner forward' : ' joiner';
  return (text.length > 24 && LONG_WORD.test(text) ? ' breakable' : '') + (RIGHT_TO_LEFT.test(text) ? ' rtl' : '');
}

/**
 * Texts are so many that calling each as it is connected slows a long list by a tenth. So a text has no
 * `connectedCallback`, and looks where it stands just after it was first drawn.
 */
export class BasicText extends ThinElement {
  /** Tells of the texts that were not in the page by then, when they come into sight. */
  static #latecomers: IntersectionObserver | undefined;

  static {
    this.reactive('text', 'variant');
  }

  declare text?: string;
  declare variant?: string;
  #heading: HTMLElement | undefined;
  #hadWords = false;
  #isPlaced = false;

  override get updateComplete(): Promise<unknown> {
    return super.updateComplete.then(partsLoading);
  }

  protected update(): void {
    const text = this.#affordable(this.text ?? '');
    const variant = this.variant;
    // An empty heading would still be announced, so there is none until there are words.
    const tag = text && variant?.[0] === 'h' ? variant : undefined;
    if (tag !== this.#heading?.localName) {
      renderMarkdown(this.#heading ?? this, '', this.a2ui, false);
      this.replaceChildren();
      this.#heading = tag ? this.appendChild(document.createElement(tag)) : undefined;
    }
    const kind = tag ? 'a2ui-text heading' : variant === 'caption' ? 'a2ui-text caption' : 'a2ui-text';
    this.setClasses(kind + classesOf(this.text));
    // It has an effect only while the text is huge.
    if (text.length > HUGE) this.style.containIntrinsicSize = `auto 40em auto ${Math.round(text.length / 64)}em`;
    renderMarkdown(this.#heading ?? this, text, this.a2ui, Boolean(tag));
    const hasWords = text.trim() !== '';
    if (this.#hadWords && !hasWords) this.dispatchEvent(new Event(EMPTIED, {bubbles: true}));
    this.#hadWords = hasWords;
  }

  protected override afterRequest(): void {
    if (this.#isPlaced) return;
    if (this.isConnected) {
      this.#isPlaced = true;
      this.placed();
      BasicText.#latecomers?.unobserve(this);
      return;
    }
    // The container of a whole list that waits in a closed tab brings the styles for all of it.
    if (this.parentNode instanceof ThinElement && !this.hasAttribute('data-weight')) return;
    BasicText.#latecomers ??= new IntersectionObserver((entries) => {
      for (const {target} of entries) if (target.isConnected) (target as BasicText).afterRequest();
    });
    BasicText.#latecomers.observe(this);
  }

  /** A surface refuses text that would stall the page before it gets here. Text from elsewhere, as in a chat, is cut. */
  #affordable(text: string): string {
    if (text.length <= LONG || layoutCost(text) <= defaultLimits.textBytes) return text;
    this.a2ui.report('LIMIT_EXCEEDED', 'The text would take too long to lay out, so only its start is shown.');
    return `${text.slice(0, LONG / 2)}…`;
  }
}
