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

function holds(condition: Condition, values: JsonObject, defaults: JsonObject | undefined): boolean {
  for (const name in condition) {
    const wanted = condition[name];
    const value = member(values, name) ?? member(defaults, name) ?? null;
    if (Array.isArray(wanted) ? !wanted.includes(value) : wanted !== value) return false;
  }
  return true;
}

/** The traits of a component with these properties. */
export function traitsOf(rules: TraitRules | undefined, values: JsonObject, defaults?: JsonObject): Traits {
  if (!rules) return NO_TRAITS;
  const traits: Record<string, boolean | string | undefined> = {};
  for (const trait in rules) {
    const rule = rules[trait as keyof Traits];
    traits[trait] = typeof rule === 'object' ? holds(rule, values, defaults) : rule;
  }
  return traits;
}
