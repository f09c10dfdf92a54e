import type {Signature} from '../../compile/describe.ts';
import {quote} from '../../protocol/errors.ts';
import {takes} from './schema-check.ts';
import {CompileError, type SyntaxNode} from './syntax.ts';

export type Arguments = Map<string, SyntaxNode>;

/** Follows variables to what they hold. */
export type Peek = (node: SyntaxNode) => SyntaxNode;

export const isOmitted = ({kind, value}: SyntaxNode): boolean =>
  kind === 'skip' || (kind === 'literal' && value === null);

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
  }
  return named;
}

/**
 * A TextField's variant is third in v0.9 and fourth in 1.0, and a program does not say which it was written for. Read
 * by position alone, "obscured" could become a placeholder or a pattern, and a password would show.
 */
function placeVariant(names: string[], signature: Signature, values: SyntaxNode[], keywords: SyntaxNode[]): void {
  const variants = signature.properties.variant?.enum;
  const at = names.indexOf('variant');
  if (!Array.isArray(variants) || (at !== 2 && at !== 3)) return;
  const other = 5 - at;
  const written = values[other]?.value;
  // In other capitals it is refused as a variant, which is safer than to show the password.
  const stray = /^obscured$/i.test(`${written}`) ? 'obscured' : written;
  if (!variants.includes(stray)) return;
  const own = values[at] && !isOmitted(values[at]) ? values[at] : undefined;
  const given = own ?? keywords.find((item) => item.key === 'variant');
  if (given && (at === 2 || variants.includes(given.value))) {
    if (stray === 'obscured' && given.value !== written)
      throw new CompileError(given, 'TextField is given "variant" twice');
  } else {
    [names[2], names[3]] = [names[3], names[2]];
  }
}

/** A number in last position passes over optional enums, if only one later property takes numbers. */
function placeNumber(names: string[], {properties, required}: Signature, at: number): void {
  const skippable = (name: string): boolean =>
    Array.isArray(properties[name].enum) && !required.includes(name) && !takes(properties[name], 'number');
  if (at >= names.length || !skippable(names[at])) return;
  const numeric = names.slice(at).filter((name) => takes(properties[name], 'number'));
  if (numeric.length === 1 && names.slice(at, names.indexOf(numeric[0])).every(skippable)) names[at] = numeric[0];
}

/** The property that each position of this call fills. */
export function positionsOf(type: string, signature: Signature, items: SyntaxNode[], peek: Peek): string[] {
  const names = Object.keys(signature.properties);
  const values: SyntaxNode[] = [];
  for (const item of items) if (item.key === undefined) values.push(peek(item));
  if (type === 'TextField') placeVariant(names, signature, values, items);
  if (typeof values.at(-1)?.value === 'number') placeNumber(names, signature, values.length - 1);
  return names;
}
