// The contract between the view and any element that draws a component, the basic catalog's included.
import type {Json} from '../protocol/json.ts';
import type {FailedCheck} from '../store/checks.ts';
import type {TextRange} from '../store/typed-text.ts';
import type {Strings} from './strings.ts';

export type {FailedCheck, TextRange};

/** Stores a file, and gives the URL at which it is then found. `onProgress` takes a fraction from 0 to 1. */
export type Upload = (
  file: File,
  options: {signal: AbortSignal; onProgress(fraction: number): void},
) => Promise<string>;

/**
 * What the view offers an element, as its `a2ui` property. It is set before any other, and `a2uiUpdate` is called
 * when one of its values changes.
 */
export interface ComponentHost {
  readonly componentId: string;
  /** The language that the surface inherits from the page. Always a valid tag. */
  readonly locale: string;
  /** False when the page wants every string shown literally. */
  readonly markdown: boolean;
  readonly strings: Strings;
  /** Whether the agent may still be writing this surface. A change of this alone updates only elements that read it. */
  readonly streaming: boolean;
  /** For an input, or a component whose action goes to the agent or writes to the data: whether it is off. */
  readonly readonly: boolean;
  /** Whether an action of this component waits for its inputs or for the end of its reply. */
  readonly busy: boolean;
  /** Why its last action failed, in words for the visitor. */
  readonly failure: string | undefined;
  /** Whether a URL is left out of its properties until the visitor agrees to load it. */
  readonly mediaWaiting: boolean;
  /** The page's way to store a file, if it has one. */
  readonly upload: Upload | undefined;
  /** Changes when an object around its `value` gets another `id`, so that slow work can tell that it is too late. */
  readonly record?: string;
  /**
   * The address that a link found in this component's text may use; undefined if the URL policy refuses it. `byLabel`
   * says that the text's words chose it, as with a Markdown link definition; it then counts as typed if any of them are.
   */
  link(url: string, byLabel?: boolean): string | undefined;
  /** The parts of a string property that were typed in single-line fields, and so are never markup. In order. */
  typedRanges(property: string): TextRange[];
  /** Does what `a2ui-write` does, also while the element is out of the DOM. */
  write(value: unknown, property?: string): void;
  /** Does what Enter does in a single-line input: presses the form's button. False if there is none. */
  submit(): boolean;
  /** Shows the errors of the inputs in a child, and moves the focus to the first. True if there are none. */
  validate(child: Node): boolean;
  /** Says how many extra nodes the element is about to hold in all. False, and reported, if that is over the limit. */
  claim(nodes: number): boolean;
  /** Counts work against the `steps` limit, and throws once that is passed. */
  spend(steps: number): void;
  /** Reports a fault in this component to the page and the agent. An obscured field's goes only to the page. */
  report(code: string, message: string): void;
}

export interface Accessibility {
  label?: string;
  description?: string;
}

export interface FireOptions {
  /** Resolves the action's relative paths in one item of a bound list: the list's property, and the item's index. */
  item?: [property: string, index: number | string];
}

/** `skipped`: an error holds it, the page cancelled it, the surface is read-only or it repeats the last one. */
export type ActionOutcome = 'done' | 'skipped' | 'failed';

/** The value of an action property. It gives a promise only while the action is under way. */
export type ActionHandle = (options?: FireOptions) => ActionOutcome | Promise<ActionOutcome>;

/** The `detail` of `a2ui-write`, by which an element stores a visitor's edit where a property is bound. */
export interface WriteDetail {
  /** Default: `value`. */
  property?: string;
  value: unknown;
}

/** The `detail` of `a2ui-fire`, which calls the `ActionHandle` in a property. */
export interface FireDetail extends FireOptions {
  /** Default: `action`. */
  property?: string;
}

/** Optional hints, as the static `a2uiOptions` of an element's class. */
export interface ElementOptions {
  /** The element puts its child nodes in place itself, and gets them only as properties. */
  placesChildren?: boolean;
  /** In a long list, children may be put in `<div class="group">` wrappers that skip layout while off screen. */
  groupsChildren?: boolean;
  /** The ARIA role to give each child. */
  childRole?: string;
}

/**
 * What the view sets or calls beside a component's own properties. An element needs none of it.
 *
 * An input is a component with a `value` that takes checks or that writes it, and a button is any other with an
 * `action`. To focus either, the view calls `focus()`, and failing that focuses the first control inside.
 */
export interface ComponentElement extends HTMLElement {
  a2ui?: ComponentHost;
  /** Set on components that take checks. */
  checks?: FailedCheck[];
  /** Set on inputs and buttons; it rises each time the visitor tries to submit what this one holds. */
  submitAttempts?: number;
  /** Set only if the element has this property; otherwise the view puts the label on the element itself. */
  accessibility?: Accessibility;
  /** A button with this set is none of its form's: Enter does not press it. */
  disabled?: boolean;
  /** Where the nodes of `children` go, if not in the element itself. */
  readonly a2uiContainer?: HTMLElement;
  /** Takes each of the component's own properties, whatever its name, in place of their being set. */
  a2uiSet?(name: string, value: unknown): void;
  /** Called once after each batch of property changes, and when a value of the host changes. */
  a2uiUpdate?(): void;
  /** An input's own error, beside its checks: a pattern, bounds, text that it cannot read. It holds a submit. */
  a2uiError?(): string | false | undefined;
  /** What an input shows, where that may differ from its data, as while it has none. It is written before a submit. */
  a2uiValue?(): Json | undefined;
  /** An input's work under way, such as an upload. A submit waits for it, and is given up if it rejects. */
  a2uiPending?(): Promise<unknown> | undefined;
  /**
   * Opens the tab, step or dialog that holds a child, at once. Without this method, a child that the element keeps out
   * of the DOM is no part of the form.
   */
  a2uiReveal?(child: HTMLElement): void;
  /** Called when the view lets go of the element for good, as when its row or surface goes. Not when it is hidden. */
  a2uiDispose?(): void;
  /** Presses a button as a click would. Without it, Enter runs the action. */
  a2uiPress?(): void;
  /** Offered Enter from an input inside it, before any button outside it is. True if it took it. */
  a2uiEnter?(): boolean;
}

/** `HTMLElement`, or a stand-in where there is no DOM, so that importing an element on a server does not throw. */
export const BaseElement = globalThis.HTMLElement ?? class {};
