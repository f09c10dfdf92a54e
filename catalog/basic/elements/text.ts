import {Component} from './component.ts';
import {renderMarkdown} from './markdown/index.ts';

/** From this many characters, blocks that are off screen skip layout. */
const LONG = 4000;
/** From this many the whole text does, since it may be a single block. */
const HUGE = 20_000;

export class Text extends Component {
  text?: string;
  variant?: string;
  #heading?: HTMLElement;

  a2uiUpdate(): void {
    const {text = '', variant} = this;
    // An empty heading would still be announced, so there is none until there are words.
    const tag = text && variant?.[0] === 'h' ? variant : undefined;
    if (tag !== this.#heading?.localName) {
      renderMarkdown(this.#heading ?? this, '', this.a2ui, false);
      this.replaceChildren();
      this.#heading = tag ? this.appendChild(document.createElement(tag)) : undefined;
    }
    this.setClasses(
      tag ? 'heading' : variant === 'caption' && variant,
      this.text === undefined ? 'awaited' : text.length > LONG && 'long',
      text.length > HUGE && 'huge',
    );
    // It has an effect only while the text is huge.
    if (text.length > HUGE) this.style.containIntrinsicSize = `auto 40em auto ${text.length >> 6}em`;
    renderMarkdown(this.#heading ?? this, text, this.a2ui, Boolean(tag));
    // A button must know whether it has words.
    const {parentElement} = this;
    if (parentElement?.matches('a2ui-basic-button>*')) (parentElement.parentNode as Component).a2uiUpdate();
  }
}
