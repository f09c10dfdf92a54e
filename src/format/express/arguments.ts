import type {Signature} from '../../compile/describe.ts';
import {commonTypes} from '../../compile/shapes.ts';
import {quote} from '../../protocol/errors.ts';
import type {Json, JsonObject} from '../../protocol/json.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';
import type {Entry} from './vocabulary.ts';

export type Arguments = Map<string, SyntaxNode>;

/** Follows variables to what they hold. */
export type Peek = (node: SyntaxNode) => SyntaxNode;

export const isOmitted = ({kind, value}: SyntaxNode): boolean =>
  kind === 'skip' || (kind === 'literal' && value === null);

/** Whether a property takes literals of a JSON type. */
export function takes(schema: JsonObject, type: 'number' | 'boolean' | 'string'): boolean {
  const types = [(commonTypes.get(schema.$ref as string)?.[1] ?? schema).type].flat();
  if (types.includes(type) || (type === 'number' && types.includes('integer'))) return true;
  if (Array.isArray(schema.enum)) return schema.enum.some((choice) => typeof choice === type);
  const parts = [schema.anyOf ?? [], schema.oneOf ?? [], schema.allOf ?? []].flat() as JsonObject[];
  return parts.some((part) => takes(part, type));
}

/** Gives each argument its name: positions from `names`, keywords as written. Omitted ones are left out. */
export function nameArguments(
  call: SyntaxNode,
  items: SyntaxNode[],
  names: readonly string[],
  accepts: (keyword: string) => boolean,
  peek: Peek,
): Arguments {
  const named: Arguments = new Map();
  let position = 0;
  for (const item of items) {
    const name = item.key ?? names[position++];
    if (item.key !== undefined && !accepts(name)) {
      throw new CompileError(item, `${call.text} has no ${quote(name)}; it takes ${names.join(', ') || 'nothing'}`);
    }
    if (isOmitted(peek(item))) continue;
    if (name === undefined) {
      throw new CompileError(item, `${call.text} has too many arguments; it takes ${names.join(', ') || 'none'}`);
    }
    if (named.has(name)) throw new CompileError(item, `${call.text} is given ${quote(name)} twice`);
    named.set(name, item);
    item.parameter = name;
  }
  return named;
}

/** The enum property that makes a component's value a secret. */
export interface Obscuring {
  property: string;
  choices: Json[];
  secret: string;
}

export function obscuringOf({signature, traits = signature.traits}: Entry): Obscuring | undefined {
  if (typeof traits?.obscured !== 'object') return undefined;
  const [[property, wanted] = []] = Object.entries(traits.obscured);
  const choices = property && signature.properties[property]?.enum;
  return property && Array.isArray(choices) ? {property, choices, secret: String([wanted].flat()[0])} : undefined;
}

/** The choice that a value names, if any. In other capitals the secret one counts too, and is then refused. */
export function choiceIn({choices, secret}: Obscuring, value: Json | undefined): Json | undefined {
  if (typeof value !== 'string') return undefined;
  return value.toLowerCase() === secret.toLowerCase() ? secret : choices.find((choice) => choice === value);
}

/**
 * The property that hides a value has another position in v0.9 than in 1.0, and a program does not say which it was
 * written for. Read by position alone, its choice could become a placeholder or a pattern, and a password would show.
 */
function placeObscuring(names: string[], entry: Entry, call: SyntaxNode, values: SyntaxNode[]): void {
  const obscuring = obscuringOf(entry);
  if (!obscuring) return;
  const {property, choices, secret} = obscuring;
  const {properties, required} = entry.signature;
  const at = names.indexOf(property);
  const isFreeText = (name?: string): boolean =>
    name !== undefined && name !== 'value' && !required.includes(name) && takes(properties[name], 'string');
  const other = isFreeText(names[at - 1]) ? at - 1 : at + 1;
  const stray = isFreeText(names[other]) && choiceIn(obscuring, values[other]?.value);
  if (!stray) return;
  const own = values[at] && !isOmitted(values[at]) ? values[at] : undefined;
  const given = own ?? call.items.find((item) => item.key === property);
  if (!given || (other < at && !choices.includes(given.value))) {
    [names[at], names[other]] = [names[other], names[at]];
  } else if (stray === secret && given.value !== values[other].value) {
    throw new CompileError(given, `${call.text} is given ${quote(property)} twice`);
  }
}

/** A number in last position passes over optional enums and booleans, if only one later property takes numbers. */
function placeNumber(names: string[], {properties, required}: Signature, at: number): void {
  const skippable = (name: string): boolean =>
    (Array.isArray(properties[name].enum) || takes(properties[name], 'boolean')) &&
    !required.includes(name) &&
    !takes(properties[name], 'number');
  if (at >= names.length || !skippable(names[at])) return;
  const numeric = names.slice(at).filter((name) => takes(properties[name], 'number'));
  if (numeric.length === 1 && names.slice(at, names.indexOf(numeric[0])).every(skippable)) names[at] = numeric[0];
}

/** The property that each position of this call fills. */
export function positionsOf(call: SyntaxNode, entry: Entry, items: SyntaxNode[], peek: Peek): string[] {
  const {signature} = entry;
  const names = Object.keys(signature.properties);
  const values: SyntaxNode[] = [];
  for (const item of items) if (item.key === undefined) values.push(peek(item));
  placeObscuring(names, entry, call, values);
  if (typeof values.at(-1)?.value === 'number') placeNumber(names, signature, values.length - 1);
  return names;
}
