import type {Catalog, FunctionType} from './catalog.ts';
import type {Json} from './json.ts';
import type {Path} from './pointer.ts';
import type {UrlKeys, UrlUse, ValueType} from './shape.ts';

/** A property's value in the one form that every version is read into. */
export type Expression =
  | {kind: 'literal'; value: Json}
  | {kind: 'list'; items: Expression[]}
  | ObjectExpression
  | UrlExpression
  | Binding
  | Call
  | Children
  | ActionExpression;

export interface ObjectExpression {
  kind: 'object';
  members: Record<string, Expression>;
}

/** A value that is a URL or a list of them (`use`), or that may hold some (`urls`). */
export interface UrlExpression {
  kind: 'url';
  use?: UrlUse | false;
  urls?: UrlKeys;
  value: Expression;
}

interface Computed {
  /** Throws if a result breaks the rules of the property that it is for. */
  vet?(result: unknown): void;
}

export interface Binding extends Computed {
  kind: 'binding';
  type: ValueType;
  path: Path;
  /** Where the path starts. In v0.8 a leading slash means `either`: the item if it has that field, else the root. */
  from: 'root' | 'item' | 'either';
  /** v0.8: what to write there while nothing is. */
  initial?: Json;
}

export interface Call extends Computed {
  kind: 'call';
  type: ValueType;
  name: string;
  args: Record<string, Expression>;
  /** Absent for `@index`. */
  catalog?: Catalog;
  /** The id by which the agent named the catalog. */
  catalogId?: string;
  /** Absent for a function that only the agent knows. */
  target?: FunctionType;
  /** The last format string that this call filled in, parsed. */
  format?: {text: string; parts: Expression[]};
}

/** One child, a list of them, or a template. */
export interface Children {
  kind: 'children';
  /** Where it stands in the component: `child`, `tabs.0.child`. */
  place: string;
  ids: string[];
  single?: boolean;
  /** The list over which the one id repeats. */
  template?: Binding;
}

export interface ActionExpression {
  kind: 'action';
  place: string;
  /** An object with `name`, `context` and `userMessage`, or else the call to make. */
  value: Expression;
}

export const literal = (value: Json): Expression => ({kind: 'literal', value});
