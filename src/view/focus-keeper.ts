import {AnswerFocus} from './answer-focus.ts';
import {Host} from './host.ts';
import type {RenderedComponent} from './rendered.ts';

export interface FocusHooks {
  /** Drawing that was held back may go on. */
  resume(): void;
  /** The visitor has clicked, focused or scrolled this. */
  used(component: RenderedComponent): void;
  /** Whether it will still be where it is once the latest definitions are drawn. */
  stays(component: RenderedComponent): boolean;
  /** Whether it has left the page but may yet turn up under another parent. */
  mayReturn(component: RenderedComponent): boolean;
}

/** Follows the visitor's focus, scrolling and IME composition, so that drawing disturbs none of them. */
export class FocusKeeper {
  /** What had the focus before the drawing began. It is kept while it waits for a new parent. */
  focused: HTMLElement | null = null;
  /** Whether the drawing has moved something that the visitor had used. */
  moved = false;
  readonly #answers: AnswerFocus;
  readonly #scrolled = new Map<Element, [left: number, top: number]>();
  readonly #root: ShadowRoot;
  readonly #hooks: FocusHooks;
  /** What has the focus while the row that had it is out of its list, and may come back. */
  #standIn: Element | null = null;
  #composing: RenderedComponent | undefined;

  constructor(root: ShadowRoot, hooks: FocusHooks) {
    this.#root = root;
    this.#hooks = hooks;
    this.#answers = new AnswerFocus(root);
    const listen = (type: string, more?: (target: Element, component?: RenderedComponent) => void): void =>
      root.addEventListener(
        type,
        ({target}) => {
          const component = Host.componentAt(target);
          if (component) hooks.used(component);
          more?.(target as Element, component);
        },
        {capture: true, passive: true},
      );
    listen('click');
    listen('focusin');
    // A long list that was drawn afresh would not have its height at once, and the page would lose its scroll position.
    listen('contentvisibilityautostatechange');
    listen('scroll', (target, component) => {
      if (component) this.#scrolled.set(target, [target.scrollLeft, target.scrollTop]);
    });
    listen('compositionstart', (_, component) => (this.#composing = component));
    for (const type of ['compositionend', 'focusout']) {
      listen(type, () => {
        if (this.#composing) hooks.resume();
        this.#composing = undefined;
      });
    }
  }

  expectAnswer(button: RenderedComponent, inputs?: RenderedComponent[]): void {
    this.#answers.expect(button, inputs);
  }

  /** False if drawing would take the input out of the page in the middle of a composition, which ends that. */
  beforeDrawing(): boolean {
    const active = this.#root.activeElement as HTMLElement | null;
    if (active !== this.#standIn) this.#standIn = null;
    if (!this.#standIn) this.focused = active ?? (this.focused?.isConnected ? null : this.focused);
    this.moved = false;
    if (active) this.#answers.notePlace(active);
    const composing = this.#composing;
    return !composing?.node.isConnected || this.#hooks.stays(composing);
  }

  /** Leaving the page for a moment costs an element its focus and its scroll position. This gives them back. */
  afterDrawing(done: boolean): void {
    const {focused} = this;
    const dropped = document.activeElement === document.body;
    if ((dropped || this.#standIn) && focused?.isConnected) focused.focus({preventScroll: true});
    for (const [element, position] of this.#scrolled) {
      if (this.#isGone(element)) this.#scrolled.delete(element);
      else if (this.moved) element.scrollTo(...position);
    }
    if (!done) return;
    const gone = focused !== null && this.#isGone(focused);
    if (gone) this.focused = null;
    const rowLeft = !focused?.isConnected && Host.componentAt(focused)?.scope.gone === true;
    this.#answers.follow(dropped && (gone || rowLeft));
    if (dropped && rowLeft && !gone) this.#standIn = this.#root.activeElement;
    else if (gone) this.#standIn = null;
  }

  #isGone(node: Element): boolean {
    if (node.isConnected) return false;
    const component = Host.componentAt(node);
    return !component || !this.#hooks.mayReturn(component);
  }
}
