// What forms, actions and the element's host need of the rendered tree, and of the element around it.
import type {Definition} from '../protocol/definition.ts';
import type {A2uiError} from '../protocol/errors.ts';
import type {Json} from '../protocol/json.ts';
import type {Action, Version} from '../protocol/messages.ts';
import type {Path} from '../protocol/pointer.ts';
import type {Environment, Evaluation, Owner} from '../store/evaluation.ts';
import {resolvePath, type Scope} from '../store/scope.ts';
import type {Surface} from '../store/surface.ts';
import type {ComponentElement, Upload} from './component.ts';
import type {Strings} from './strings.ts';

/** A visitor's edit. */
export interface Change {
  surfaceId: string;
  path: string;
  value: Json;
}

export interface ActionDetails {
  /** The words on the button. */
  label: string;
  /** Whether it submits: the button is primary, or its form's only one. */
  primary: boolean;
  /** The action without obscured values, for whatever is kept. The same object if it has none. */
  redacted: Action;
}

/** What the view needs from the element. */
export interface ViewHost extends Environment {
  readonly markdown: boolean;
  readonly strings: Strings;
  readonly upload?: Upload;
  /** How often a turn has been run again. That outdates the failure that a button shows. */
  readonly retries?: number;
  isReadonly(surfaceId: string): boolean;
  /**
   * False if the page cancelled it, or a promise that lasts until its reply has ended. A failure is thrown or
   * rejected, with the `kind` and `delivered` of a failed turn if it has them.
   */
  act(action: Action, version: Version, details: ActionDetails): false | void | Promise<void>;
  /** Reports an error that the agent is not to hear. */
  tellPage(error: A2uiError): void;
  edited(change: Change): void;
}

export interface MediaGate {
  isWaiting(component: RenderedComponent): boolean;
}

export interface AnswerWatch {
  /** A press is about to be answered. `inputs` are those that a submit sends. */
  expectAnswer(button: RenderedComponent, inputs?: RenderedComponent[]): void;
}

export interface RenderedSurface {
  readonly surface: Surface;
  readonly host: ViewHost;
  readonly container: HTMLElement;
  readonly media: MediaGate;
  readonly focus: AnswerWatch;
  /** Visits each component, in the order of the page. */
  walk(visit: (component: RenderedComponent) => void): void;
  /** An evaluation that draws on the budget, and the way to charge it for what it used. */
  evaluation(scope: Scope, owner: Owner): Evaluation;
  spent(evaluation: Evaluation): void;
  /** Charges the budget for an element's own work. `secret` work depends on an obscured value. */
  spend(steps: number, secret: boolean): void;
}

/** One component drawn in one scope. */
export interface RenderedComponent extends Owner {
  readonly view: RenderedSurface;
  readonly node: ComponentElement;
  /** Absent while it is a placeholder or a notice, and once it is gone. */
  readonly definition: Definition | undefined;
  readonly componentId: string;
  readonly scope: Scope;
  readonly parent: RenderedComponent | undefined;
  /** Where it stands in its parent: `child`, `tabs.0.child`. */
  readonly place: string | undefined;
  /** Whether a template drew it. */
  readonly isRow: boolean;
  /** Rises with each update, so that what was worked out from its values is known to be stale. */
  readonly revision: number;
  /** False if the page wants no Markdown, or this component's did not fit. */
  readonly markdown: boolean;
  /** Visits this component and all below it. */
  walk(visit: (component: RenderedComponent) => void): void;
  /** Has the element set a property afresh, or with no name, has it update though no value has changed. */
  forget(property?: string): void;
  claim(nodes: number): boolean;
}

/** The data path that a property is bound to, if it is. */
export function boundPath({view, definition, scope}: RenderedComponent, property: string): Path | undefined {
  if (!definition || scope.gone || !Object.hasOwn(definition.properties, property)) return undefined;
  const expression = definition.properties[property];
  const inner = expression.kind === 'url' ? expression.value : expression;
  return inner.kind === 'binding' ? resolvePath(view.surface, inner, scope) : undefined;
}

export const isReadonly = ({host, surface}: RenderedSurface): boolean => host.isReadonly(surface.id);
