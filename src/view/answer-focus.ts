import {sameJson, type Json} from '../protocol/json.ts';
import {announce, bringIntoView, focusAnswer} from './focus.ts';
import {Host} from './host.ts';
import {boundPath, type RenderedComponent} from './rendered.ts';
import {isInput} from './roles.ts';
import {focusInput, Validator} from './validation.ts';

const SURFACE = '.a2ui-surface';
/** How long after a press a change is still taken for its answer, in milliseconds. */
const PATIENCE = 120_000;

/** Where the focus may go if its element does. */
interface Fallback {
  node: HTMLElement;
  kind: 'neighbour' | 'ancestor';
}

interface Expected {
  button: RenderedComponent;
  /** For a submit: the inputs that it sent, each with its value. */
  sent: Map<RenderedComponent, Json | undefined> | undefined;
  /** The nodes that have come or changed since. */
  changed: Set<Node>;
  observer: MutationObserver;
  /** Set while the focus waits for something new: it has lost its element, and stands on a neighbour or an ancestor. */
  adrift: Fallback['kind'] | undefined;
  /** What the visitor has been taken to. Text that keeps changing does not call them back. */
  shown: WeakSet<Node>;
  /** Ends the wait. */
  end: AbortController;
}

function valueOf(input: RenderedComponent): Json | undefined {
  const path = boundPath(input, 'value');
  return path && input.view.surface.data.read(path);
}

/** Takes the visitor to the answer to a press, and never leaves the focus on nothing. */
export class AnswerFocus {
  readonly #root: ShadowRoot;
  /** Nearest first. */
  #fallbacks: Fallback[] = [];
  #expected: Expected | undefined;

  constructor(root: ShadowRoot) {
    this.#root = root;
  }

  /** Watches for an answer until the visitor turns to something else. */
  expect(button: RenderedComponent, inputs: RenderedComponent[] | undefined): void {
    this.#expected?.end.abort();
    const changed = new Set<Node>();
    const observer = new MutationObserver((records) => note(records, changed));
    observer.observe(this.#root, {subtree: true, childList: true, characterData: true});
    const end = new AbortController();
    const stop = (): void => end.abort();
    const timer = setTimeout(stop, PATIENCE);
    const {signal} = end;
    signal.addEventListener('abort', () => {
      clearTimeout(timer);
      observer.disconnect();
      this.#expected = undefined;
    });
    const onInput = (event: Event): void => {
      // The second half of a double press is no change of mind.
      const again = event instanceof KeyboardEvent ? event.key === 'Enter' : event.composedPath().includes(button.node);
      if (event.type === 'wheel' || !again) stop();
    };
    for (const type of ['keydown', 'pointerdown', 'wheel'])
      addEventListener(type, onInput, {capture: true, passive: true, signal});
    const sent = inputs && new Map(inputs.map((input) => [input, valueOf(input)]));
    this.#expected = {button, sent, changed, observer, adrift: undefined, shown: new WeakSet(), end};
  }

  /** Call before drawing, with what has the focus. */
  notePlace(focused: Element): void {
    this.#fallbacks = [];
    for (let component = Host.componentAt(focused); component; component = component.parent) {
      const {node, isRow} = component;
      const neighbour = isRow && (node.nextElementSibling ?? node.previousElementSibling);
      this.#fallbacks.push({node, kind: 'ancestor'});
      if (neighbour instanceof HTMLElement) this.#fallbacks.push({node: neighbour, kind: 'neighbour'});
    }
    const surface = focused.closest<HTMLElement>(SURFACE);
    const all = surface?.closest<HTMLElement>('.surfaces') ?? surface?.parentElement;
    for (const node of [surface, all]) if (node) this.#fallbacks.push({node, kind: 'ancestor'});
  }

  /** Call after drawing. `lost` says that what had the focus is gone. */
  follow(lost: boolean): void {
    const fallback = lost ? this.#fallbacks.find(({node}) => node.checkVisibility()) : undefined;
    if (lost) this.#fallbacks = [];
    const expected = this.#expected;
    if (fallback) focusAnswer(fallback.node);
    if (!expected) return;
    note(expected.observer.takeRecords(), expected.changed);
    expected.adrift = fallback?.kind ?? expected.adrift;
    if (this.#showAnswer(expected)) expected.end.abort();
  }

  /** True once there is nothing more to wait for. */
  #showAnswer(expected: Expected): boolean {
    const {button, sent, changed, adrift, shown} = expected;
    const validator = new Validator(button.view);
    // An input that fails with the very value that passed has been refused. One that was emptied has not.
    for (const [input, value] of sent ?? []) {
      if (!input.node.checks?.length || !sameJson(value, valueOf(input)) || !validator.failsCheck(input)) continue;
      focusInput(input);
      return true;
    }
    // A row that has gone is not replaced by a total that changes with it.
    const isNew = (node: Node): boolean => node instanceof HTMLElement && ('a2ui' in node || node.matches(SURFACE));
    const candidates = adrift === 'neighbour' ? changed.values().filter(isNew) : changed;
    const answer = (adrift || sent) && firstWithWords(candidates, button);
    changed.clear();
    if (!answer || (shown.has(answer) && !adrift)) return false;
    shown.add(answer);
    if (adrift) focusAnswer(answer);
    else announce(answer);
    bringIntoView(answer);
    // What comes first may be only "Booking…", which the real answer then replaces.
    expected.adrift = undefined;
    return false;
  }
}

function note(records: MutationRecord[], changed: Set<Node>): void {
  for (const {type, target, addedNodes} of records) {
    if (type === 'characterData') changed.add(target);
    for (const node of addedNodes) changed.add(node);
  }
}

/** Of the components and surfaces that hold these nodes, the first on the page that says something. */
function firstWithWords(nodes: Iterable<Node>, button: RenderedComponent): HTMLElement | undefined {
  let first: HTMLElement | undefined;
  for (const node of nodes) {
    const isLater = first && first.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
    if (!node.isConnected || isLater || node instanceof Comment || !node.textContent?.trim()) continue;
    const isSurface = node instanceof HTMLElement && node.matches(SURFACE);
    const component = Host.componentAt(node);
    // What the form's own controls show of a press is no answer.
    if (button.node.contains(node) || (component && isInput(component) && component.node !== node)) continue;
    const element = isSurface ? node : component?.node;
    if (element?.checkVisibility()) first = element;
  }
  return first;
}
