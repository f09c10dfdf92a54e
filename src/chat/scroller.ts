/** Within this many pixels of the end counts as being there. */
const NEAR = 24;

/** Keeps the end of a growing list in view, until the visitor scrolls up. The box has the class `following` till then. */
export class Scroller {
  readonly #box: HTMLElement;
  #following = true;
  #top = 0;

  constructor(box: HTMLElement, content: Element) {
    this.#box = box;
    box.addEventListener('scroll', () => this.#notice(), {passive: true});
    const observer = new ResizeObserver(() => {
      this.#notice();
      if (this.#following) this.#jump();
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
    if (this.#following) this.#top = 0;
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
    this.#following = following;
    this.#box.classList.toggle('following', following);
  }
}
