import type {FailedCheck} from '../store/checks.ts';
import type {Strings} from './strings.ts';

/** The contract between the view and any element that draws a component, the basic catalog's included. */

/** What the view offers an element, as its `a2ui` property. It is set before any other. */
export interface ComponentHost {
  readonly componentId: string;
  /** The language that the surface inherits from the page. */
  readonly locale: string;
  /** False when the page wants every string shown literally. */
  readonly markdown: boolean;
  readonly strings: Strings;
  /** The address that a link found in this component's text may use; undefined if the URL policy refuses it. */
  link(url: string): string | undefined;
  /** Says how many extra nodes the element is about to hold in all. False, and reported, if that is over the limit. */
  claim(nodes: number): boolean;
  /** Reports a fault in this component to the page and the agent. */
  report(code: string, message: string): void;
}

export type {FailedCheck};

export interface Accessibility {
  label?: string;
  description?: string;
}

export interface FireOptions {
  /** Resolves the action's relative paths in one item of a bound list: the list's property, and the item's index. */
  item?: [property: string, index: number | string];
}

/** `skipped`: a check failed, the page cancelled, the context could not be computed or the last one is under way. */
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

/** What the view sets or calls beside a component's own properties. An element needs none of it. */
export interface ComponentElement extends HTMLElement {
  a2ui?: ComponentHost;
  /** Set on components that take checks. */
  checks?: FailedCheck[];
  /** Set on components that take checks; it rises each time the visitor tries to submit what this one holds. */
  submitAttempts?: number;
  /** Set only if the element has this property; otherwise the view puts the label on the element itself. */
  accessibility?: Accessibility;
  /** Called once after each batch of property changes, and when the locale, strings or URL policy change. */
  a2uiUpdate?(): void;
}

/** `HTMLElement`, or a stand-in where there is no DOM, so that importing an element on a server does not throw. */
export const BaseElement = globalThis.HTMLElement ?? class {};
