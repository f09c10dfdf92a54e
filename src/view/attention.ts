import type {Json} from '../protocol/json.ts';
import {Instance} from './instance.ts';
import type {ComponentElement} from './component.ts';

/** The instance whose element is, or is around, a node. */
export function instanceAt(target: EventTarget | null): Instance | undefined {
  for (let node = target as Node | null; node; node = node.parentNode) {
    const host = (node as ComponentElement).a2ui;
    if (host instanceof Instance) return host;
  }
  return undefined;
}

/** The `id` that the agent gave to the list item that an instance draws. */
function itemId({view: {surface}, scope: {path}}: Instance): Json | undefined {
  const place = [...path, 'id'];
  return path.length && surface.edits.provenance([place]) === 'agent' ? surface.model.read(place) : undefined;
}

/** Follows the visitor's focus, scrolling and IME composition, so that drawing disturbs none of them. */
export class Attention {
  /** What had the focus before the drawing began. It is kept while it waits for a new parent. */
  focused: HTMLElement | null = null;
  /** Whether the drawing has moved something that the visitor had used. */
  moved = false;
  #composing: Instance | undefined;
  /** The id of the list item in which the focus was put, and the caret as it stood before that item moved. */
  #item: Json | undefined;
  #caret: [start: number | null, end: number | null] | undefined;
  readonly #scrolled = new Map<Element, [left: number, top: number]>();
  readonly #root: ShadowRoot;

  /** `resume` is called when drawing that was held back may go on. */
  constructor(root: ShadowRoot, resume: () => void) {
    this.#root = root;
    const listen = (type: string, more?: (target: Element, instance?: Instance) => void): void =>
      root.addEventListener(
        type,
        ({target}) => {
          const instance = instanceAt(target);
          instance?.view.memory.use(instance);
          more?.(target as Element, instance);
        },
        {capture: true, passive: true},
      );
    listen('click');
    listen('focusin', (_, instance) => (this.#item = instance && itemId(instance)));
    // A long list that was drawn afresh would not have its height at once, and the page would lose its scroll position.
    listen('contentvisibilityautostatechange');
    listen('scroll', (target) => this.#scrolled.set(target, [target.scrollLeft, target.scrollTop]));
    listen('compositionstart', (_, instance) => (this.#composing = instance));
    for (const type of ['compositionend', 'focusout']) {
      listen(type, () => {
        if (this.#composing) resume();
        this.#composing = undefined;
      });
    }
  }

  /** False if drawing would take the input out of the page in the middle of a composition, which ends that. */
  beforeDrawing(): boolean {
    this.focused =
      (this.#root.activeElement as HTMLElement | null) ?? (this.focused?.isConnected ? null : this.focused);
    this.moved = false;
    const input = this.focused as HTMLInputElement | null;
    if (input && this.#item !== undefined) this.#caret ??= [input.selectionStart, input.selectionEnd];
    const composing = this.#composing;
    return !composing?.node.isConnected || composing.view.memory.stays(composing);
  }

  /** Leaving the page for a moment costs an element its focus and its scroll position. This gives them back. */
  afterDrawing(done: boolean): void {
    const {focused} = this;
    const isGone = (node: Element): boolean => !node.isConnected && !instanceAt(node)?.view.memory.waiting;
    if (focused?.isConnected && !this.#root.activeElement && document.activeElement === document.body)
      focused.focus({preventScroll: true});
    if (focused && isGone(focused)) this.focused = null;
    for (const [element, position] of this.#scrolled) {
      if (isGone(element)) this.#scrolled.delete(element);
      else if (this.moved) element.scrollTo(...position);
    }
    if (done && this.#caret) this.#followItem(this.#caret);
  }

  /** Rows are drawn by position. When an item moves, the focus goes with it, or the next key would act on another. */
  #followItem([start, end]: [number | null, number | null]): void {
    const focused = this.#root.activeElement;
    const from = instanceAt(focused);
    const wanted = this.#item;
    this.#caret = undefined;
    if (!from || this.#composing || wanted === (this.#item = itemId(from))) return;
    const listOf = ({scope}: Instance): string => `${scope.path.slice(0, -1)}`;
    const to = [...from.view.checkable].find(
      (other) => other.componentId === from.componentId && itemId(other) === wanted && listOf(other) === listOf(from),
    );
    const controls = ({node}: Instance) => [...node.querySelectorAll<HTMLInputElement>(focused!.localName)];
    const control = to && controls(to)[controls(from).indexOf(focused as HTMLInputElement)];
    control?.focus({preventScroll: true});
    if (typeof start === 'number') control?.setSelectionRange(start, end);
  }
}
