/** Within this many pixels of the end counts as being there. */
const NEAR = 24;

/** Keeps the end of a growing list in view, until the visitor scrolls up. */
export class Scroller {
  following = true;
  readonly #box: HTMLElement;
  readonly #onChange: () => void;
  #top = 0;

  constructor(box: HTMLElement, content: HTMLElement, onChange: () => void) {
    this.#box = box;
    this.#onChange = onChange;
    box.addEventListener('scroll', () => this.#notice(), {passive: true});
    const observer = new ResizeObserver(() => {
      this.#notice();
      if (this.following) this.#jump();
    });
    observer.observe(box);
    observer.observe(content);
  }

  /** Goes to the end, and stays there. */
  follow(): void {
    this.#jump();
    this.#set(true);
  }

  /** Call when content has been taken out: the browser may scroll up for that, which is not the visitor's doing. */
  contentRemoved(): void {
    if (this.following) this.#top = 0;
  }

  #jump(): void {
    this.#box.scrollTop = this.#box.scrollHeight;
    this.#top = this.#box.scrollTop;
  }

  #notice(): void {
    const {scrollTop, scrollHeight, clientHeight} = this.#box;
    const distance = scrollHeight - clientHeight - scrollTop;
    const wentUp = scrollTop < this.#top - 1;
    this.#top = scrollTop;
    if (wentUp && distance > 1) this.#set(false);
    else if (distance < NEAR) this.#set(true);
  }

  #set(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    this.#onChange();
  }
}
