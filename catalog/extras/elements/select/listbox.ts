import {html, render} from 'lit';
import type {Content} from '../element.ts';
import {symbol} from '../symbols.ts';
import type {Option} from './options.ts';

/** Of more options than this, only a window is drawn, each on one line. */
export const ALL_DRAWN = 250;
const WINDOW = 32;
const OVERSCAN = 8;

/** The options that a Select offers at the moment. The focus stays in the Select's input. */
export class Listbox {
  readonly element = document.createElement('div');
  #options: Option[] = [];
  #chosen = new Set<string>();
  #activeIndex = -1;
  /** The first option that is drawn. */
  #first = 0;

  constructor(id: string, choose: (option: Option) => void) {
    const {element} = this;
    Object.assign(element, {id, role: 'listbox', tabIndex: -1, part: 'listbox'});
    element.addEventListener('scroll', () => this.#followScroll());
    element.addEventListener('click', ({target}) => {
      const position = (target as Element).closest('[role=option]')?.ariaPosInSet;
      if (position) choose(this.#options[Number(position) - 1]);
    });
  }

  /** The option that Enter would choose. */
  get active(): Option | undefined {
    return this.#options[this.#activeIndex];
  }

  get activeId(): string | undefined {
    return this.active && `${this.element.id}-${this.#activeIndex}`;
  }

  get #isWindowed(): boolean {
    return this.#options.length > ALL_DRAWN;
  }

  get #optionHeight(): number {
    return this.element.scrollHeight / this.#options.length;
  }

  /** The active option stays so if it is still among these. */
  offer(options: Option[], chosen: string[]): void {
    const {active} = this;
    if (options !== this.#options) this.#activeIndex = active ? options.findIndex((o) => o.value === active.value) : -1;
    this.#options = options;
    this.#chosen = new Set(chosen);
    this.#draw();
  }

  /** Makes an option the active one, or with -1 none, and scrolls to it. */
  activate(index: number): void {
    this.#activeIndex = Math.min(index, this.#options.length - 1);
    if (index < this.#first || index >= this.#first + WINDOW) this.#first = index - OVERSCAN;
    this.#draw();
    if (index <= 0) this.element.scrollTop = 0;
    else this.element.querySelector('.active')?.scrollIntoView({block: 'nearest'});
  }

  /** A single step past either end comes round to the other. */
  move(steps: number): void {
    const count = this.#options.length;
    const target = this.#activeIndex + steps;
    if (Math.abs(steps) > 1) this.activate(Math.max(0, target));
    else this.activate(target < 0 ? count - 1 : target % count);
  }

  #followScroll(): void {
    if (!this.#isWindowed) return;
    this.#first = Math.floor(this.element.scrollTop / this.#optionHeight) - OVERSCAN;
    this.#draw();
  }

  #draw(): void {
    const {element} = this;
    const total = this.#options.length;
    const count = this.#isWindowed ? WINDOW : total;
    const first = Math.max(0, Math.min(this.#first, total - count));
    this.#first = first;
    element.classList.toggle('windowed', this.#isWindowed);
    element.style.setProperty('--before', `${first}`);
    element.style.setProperty('--after', `${total - count - first}`);
    const drawn = this.#options.slice(first, first + count);
    render(
      drawn.map((option, offset) => this.#renderOption(option, first + offset)),
      element,
    );
  }

  #renderOption({label, value}: Option, index: number): Content {
    const isChosen = this.#chosen.has(value);
    return html`<div id="${this.element.id}-${index}" role="option" part=${isChosen ? 'option selected' : 'option'}
      class=${index === this.#activeIndex ? 'active' : ''} aria-selected=${isChosen} aria-posinset=${index + 1}
      aria-setsize=${this.#options.length}><span>${label}</span>${isChosen ? symbol('check') : ''}</div>`;
  }
}
