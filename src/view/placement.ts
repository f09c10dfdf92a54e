import type {ElementOptions} from './component.ts';

/** A list of more children than this is long, and has them in groups of at most this many. */
export const RUN = 32;
/** The first runs are shorter, so that a first draw lays out little more than the screen shows. */
const FIRST_RUN = 12;

export function create(tag: string, part: string): HTMLElement {
  const node = document.createElement(tag);
  node.setAttribute('part', part);
  // Styles go by class: a rule for a part would be tried on every component.
  node.className = `a2ui-${part}`;
  return node;
}

/** A node that is in the page keeps its state, where the browser can do that. */
function move(node: Element, parent: Element, next: Node | null): void {
  if (next === node) return;
  if (typeof parent.moveBefore === 'function' && node.isConnected && parent.isConnected) parent.moveBefore(node, next);
  else parent.insertBefore(node, next);
}

/**
 * Puts a list of nodes in a container. Long lists get wrappers that the browser skips while they are off screen,
 * which is far cheaper than deciding that for each item. A node changes wrapper only when it or many beside it move.
 */
export class Placement {
  readonly #container: Element;
  readonly #options: ElementOptions;
  readonly #slot: string | undefined;
  #groups: Set<HTMLElement> | undefined;
  /** The wrapper that is being filled, and how many nodes it has been given. */
  #last: HTMLElement | undefined;
  #filled = 0;
  /** How many it had when its size was last set. */
  #sized = 0;
  /** The height to assume for an item that has not been laid out, in pixels. */
  #estimate = 40;

  constructor(container: Element, options: ElementOptions, slot?: string) {
    this.#container = container;
    this.#options = options;
    this.#slot = slot;
  }

  /** Gives a node the attributes of this place. */
  mark(node: HTMLElement): void {
    if (this.#slot) node.slot = this.#slot;
    // A list that is itself an item cannot also have the role that its own items would need around them.
    const {childRole} = this.#options;
    if (childRole && this.#container.role !== childRole) node.role = childRole;
  }

  /** Adds a node as the last. `index` is how many there are before it, and `total` how many are expected in all. */
  append(node: Element, previous: Element | undefined, index: number, total = index + 1): void {
    if (!previous) return void this.#container.appendChild(node);
    if (total <= RUN || index < FIRST_RUN || !this.#options.groupsChildren) return previous.after(node);
    const full = this.#filled >= Math.min(RUN, index - this.#filled);
    if (previous.parentNode !== this.#last || full) this.#addGroup(previous, index);
    this.#last!.appendChild(node);
    this.#filled++;
  }

  /**
   * Puts a node after `previous`, or else before `first`. `run` is how many have just been put in a row before it:
   * a long run gets wrappers of its own.
   */
  insert(node: Element, previous: Element | undefined, first: Element | undefined, run = 0): void {
    const from = node.parentElement;
    if (previous && run && run % RUN === 0 && this.#options.groupsChildren)
      move(node, this.#splitAfter(previous), null);
    else {
      const parent = (previous ?? first)?.parentElement ?? this.#container;
      move(node, parent, previous ? previous.nextSibling : (first ?? null));
    }
    this.#dropIfEmpty(from);
  }

  /** Call after a batch of `insert` that may have changed how much the wrappers hold. */
  resize(): void {
    for (const group of this.#groups ?? []) this.#size(group, group.childElementCount);
  }

  remove(node: Element): void {
    const from = node.parentElement;
    node.remove();
    this.#dropIfEmpty(from);
  }

  /** Call after a batch of `append`. */
  finish(): void {
    // A new size costs a restyle, which is not worth it for each item that streams in.
    if (!this.#last || (this.#filled < this.#sized * 1.5 && this.#filled < RUN) || this.#filled === this.#sized) return;
    this.#size(this.#last, this.#filled);
    this.#sized = this.#filled;
  }

  #dropIfEmpty(group: HTMLElement | null): void {
    if (group && !group.firstChild && this.#groups?.delete(group)) group.remove();
  }

  #size(group: HTMLElement, count: number): void {
    group.style.setProperty('contain-intrinsic-block-size', `auto ${Math.round(count * this.#estimate)}px`);
  }

  #addGroup(previous: Element, index: number): void {
    this.finish();
    const isFirst = !this.#groups;
    this.#last = this.#groupAfter(previous);
    this.#filled = this.#sized = 0;
    if (isFirst) this.#measure(this.#last, index);
  }

  /** A new wrapper after a node, or after the wrapper that it is in. */
  #groupAfter(previous: Element): HTMLElement {
    const group = document.createElement('div');
    group.className = 'group';
    (previous.parentNode === this.#container ? previous : previous.parentElement)?.after(group);
    (this.#groups ??= new Set()).add(group);
    return group;
  }

  /** A new wrapper right after a node. What follows the node in its own wrapper goes to another behind that. */
  #splitAfter(previous: Element): HTMLElement {
    if (previous.parentNode !== this.#container && previous.nextElementSibling) {
      const rest = this.#groupAfter(previous);
      while (previous.nextElementSibling) move(previous.nextElementSibling, rest, null);
    }
    return this.#groupAfter(previous);
  }

  /** Learns the height of an item from the first run, after the browser has laid that out in its own time. */
  #measure(group: Element, itemsBefore: number): void {
    const observer = new IntersectionObserver(([{boundingClientRect}]) => {
      observer.disconnect();
      const height = boundingClientRect.top - (this.#container.firstElementChild?.getBoundingClientRect().top ?? 0);
      if (height <= 0 || !boundingClientRect.height) return;
      this.#estimate = height / itemsBefore;
      this.resize();
    });
    observer.observe(group);
  }
}
