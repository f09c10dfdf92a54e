import {member, type Json, type JsonObject} from './json.ts';

/** The part that a component plays in a form. */
export interface Traits {
  /** The button that submits its form. */
  primary?: boolean;
  /** Its `value` is a secret. */
  obscured?: boolean;
  /** An input of one line: what is typed there is literal text, and Enter submits. */
  singleLine?: boolean;
  /** Each of its children is a form of its own. */
  form?: boolean;
  /** The property whose child stands in a dialog. */
  dialog?: string;
}

/** Holds while each property named has the value given, or one of a list of them. Null stands for absence. */
export type Condition = Record<string, Json>;

/** A component's `x-traits`, such as `{"primary": {"variant": "primary"}}`. */
export type TraitRules = {[trait in keyof Traits]?: Traits[trait] | Condition};

export const TRAIT_NAMES: (keyof Traits)[] = ['primary', 'obscured', 'singleLine', 'form', 'dialog'];

const NO_TRAITS: Traits = {};

/** The traits of a component with these properties. */
export function traitsOf(rules: TraitRules | undefined, values: JsonObject, defaults?: JsonObject): Traits {
  if (!rules) return NO_TRAITS;
  const holds = ([name, wanted]: [string, Json]): boolean => {
    const value = member(values, name) ?? member(defaults, name) ?? null;
    return Array.isArray(wanted) ? wanted.includes(value) : wanted === value;
  };
  const traits: Record<string, boolean | string> = {};
  for (const [trait, rule] of Object.entries(rules)) {
    traits[trait] = typeof rule === 'object' ? Object.entries(rule).every(holds) : rule;
  }
  return traits;
}
