// What the parts of a surface's rendered tree know of one another.
import type {Definition} from '../protocol/definition.ts';
import type {Children} from '../protocol/expression.ts';
import type {Place} from '../store/place.ts';
import type {FocusKeeper} from './focus-keeper.ts';
import type {MediaConsent} from './media-consent.ts';
import type {Placement} from './placement.ts';
import type {RenderedComponent, RenderedSurface} from './rendered.ts';
import type {Scheduler} from './scheduler.ts';
import type {Fit, ViewBudget} from './view-budget.ts';

export interface TreeView extends RenderedSurface {
  readonly scheduler: Scheduler;
  readonly budget: ViewBudget;
  readonly focus: FocusKeeper;
  readonly media: MediaConsent;
  readonly disposed: boolean;
  /** How many instances stand for components that have not come. */
  placeholders: number;
  endSlice(done: boolean): void;
  /** An instance for a slot: one that the visitor has used and that is losing its place, or else a new one. */
  instance(slot: TreeSlot, id: string, scope: Place, fit: Fit): TreeNode;
  /** Takes an instance that its slot no longer wants. */
  drop(instance: TreeNode): void;
  /** Hears that an instance is gone. */
  forget(instance: TreeNode): void;
  report(definition: Definition | undefined, thrown: unknown, again?: boolean): void;
  notice(): HTMLElement;
  createElement(definition: Definition): HTMLElement;
  /** Hears that an element will not be shown again. */
  disposeElement(node: HTMLElement): void;
}

export interface TreeNode extends RenderedComponent {
  readonly view: TreeView;
  readonly scope: Place;
  readonly parent: TreeNode | undefined;
  slot: TreeSlot;
  invalidate(): void;
  dispose(): void;
  /** Stops watching the store until the next update. */
  pause(): void;
  /** Has it drawn again, with all that it holds. */
  refresh(): void;
  /** Makes the element anew if it has this tag. */
  rebuild(tag: string): void;
  walk(visit: (instance: TreeNode) => void): void;
}

export interface TreeSlot {
  readonly view: TreeView;
  /** Absent for the root. */
  readonly owner: TreeNode | undefined;
  /** Absent where the owner's element places the nodes itself. */
  readonly placement: Placement | undefined;
  readonly children: Children;
  nodesChanged(): void;
  /** Lets go of an instance that another slot takes over. */
  release(instance: TreeNode): void;
}
