import {Component, setClasses} from './component.js';
import {renderMarkdown} from './markdown/index.js';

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
    setClasses(
      this,
      tag ? 'heading' : variant === 'caption' && variant,
      this.text === undefined ? 'awaited' : text.length > LONG && 'long',
      text.length > HUGE && 'huge',
    );
    if (text.length > HUGE) this.style.setProperty('contain-intrinsic-size', `auto 40em auto ${text.length >> 6}em`);
    else if (this.hasAttribute('style')) this.style.removeProperty('contain-intrinsic-size');
    renderMarkdown(this.#heading ?? this, text, this.a2ui, Boolean(tag));
  }
}
