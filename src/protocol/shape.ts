import type {Json} from './json.ts';
import type {TraitRules} from './traits.ts';

export type ValueType = 'string' | 'number' | 'boolean' | 'stringList' | 'any';

/** Where a schema keeps the things that a renderer must act on: bindings, children, actions and URLs. */
export type Shape = {
  urls?: UrlKeys;
  /** Judges the result of a binding or a call, where the schema has rules for it. */
  accepts?: Validator;
  /** `x-write`: an argument that must be a binding. The function gets the place, to write to it. */
  target?: true;
  /** `x-lazy`: an argument that the function gets as a function, to evaluate it only if need be. */
  lazy?: true;
  /** `"x-text": false`: a property whose strings are not shown, and so are not counted as text. */
  text?: false;
} & (
  | {kind: 'static' | 'child' | 'children' | 'action'}
  /** A literal, a binding or a call. One of type `any` may hold bindings at any depth; `union` if not free-form. */
  | {kind: 'dynamic'; type: ValueType; union?: boolean}
  /** A string, literal or computed, that must pass the URL policy. */
  | {kind: 'url'; use: UrlUse}
  | {kind: 'list'; item: Shape}
  /** Where a schema comes back to one that holds it. Only a compiled catalog has `shape`. */
  | {kind: 'recursive'; pointer: string; shape?: () => Shape}
  | ObjectShape
);

export type UrlUse = 'media' | 'link';

/** Marks data that may hold URLs at any depth. Keys that are not listed here are judged by their names. */
export type UrlKeys = Record<string, UrlUse | false>;

export interface ObjectShape {
  kind: 'object';
  /** In the catalog's order: own properties, then shared ones. */
  properties: Record<string, Shape>;
  /** The shape of other properties. Without it they are unknown. */
  rest?: Shape;
}

export interface ValidationIssue {
  /** Absent for the value itself. */
  instancePath?: string;
  keyword: string;
  params: Record<string, unknown>;
}

/** An Ajv validator. */
export interface Validator {
  (value: unknown): boolean;
  errors?: ValidationIssue[] | null;
}

/** What a catalog says of a component or a function, beyond the validity of its literals. */
export interface Declaration {
  /** A component's properties, or a function's arguments. */
  shape: ObjectShape;
  required: string[];
  defaults?: Record<string, Json>;
  checkable?: boolean;
  traits?: TraitRules;
  /** Takes input or can carry an action, so that an unknown property refuses it. */
  interactive?: boolean;
  allowedParents?: string[];
  allowedChildren?: string[];
  returnType?: string;
  allowedCallers?: 'rendererOnly' | 'agentOnly' | 'rendererOrAgent';
  requiresUserActivation?: boolean;
}

export interface Spec extends Declaration {
  shape: Omit<ObjectShape, 'properties'> & {properties: Record<string, Shape & {validate?: Validator}>};
  /** For rules over several properties. */
  validate?: Validator;
}
