import {commonTypes} from '../../compile/shapes.ts';
import {isObject, member, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';

const NOUNS: Record<string, string> = {array: 'a list', object: 'a map', integer: 'a whole number', null: 'null'};
const typeOf = (value: Json): string => (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);
const isComputed = (value: Json): boolean =>
  isObject(value) && ('@path' in value || '@call' in value || 'path' in value || 'call' in value);

export const branchesOf = (schema: JsonObject): JsonObject[] | undefined =>
  (schema.anyOf ?? schema.oneOf) as JsonObject[] | undefined;

/** Whether a property takes literals of a JSON type. */
export function takes(schema: JsonObject, type: 'number' | 'boolean' | 'string'): boolean {
  const types = [(commonTypes.get(schema.$ref as string)?.[1] ?? schema).type].flat();
  if (types.includes(type) || (type === 'number' && types.includes('integer'))) return true;
  if (Array.isArray(schema.enum)) return schema.enum.some((choice) => typeof choice === type);
  return [...(branchesOf(schema) ?? []), ...((schema.allOf ?? []) as JsonObject[])].some((part) => takes(part, type));
}

function typeProblem(value: Json, type: Json): string | undefined {
  const actual = typeOf(value);
  if (type === actual) return undefined;
  const types = [type].flat() as string[];
  if (types.includes(actual) || (types.includes('integer') && Number.isInteger(value))) return undefined;
  return ` must be ${types.map((name) => NOUNS[name] ?? `a ${name}`).join(' or ')}`;
}

function commonProblem(value: Json, name: string): string | undefined {
  const [shape, flat] = commonTypes.get(name)!;
  if (shape.kind !== 'dynamic' || isComputed(value)) return undefined;
  if (flat.anyOf) return ' must be a path or a call';
  if (shape.type === 'any') return undefined;
  return shape.type === 'stringList' ? problemWith(value, {...flat, type: 'array'}) : typeProblem(value, shape.type);
}

function memberProblem(value: JsonObject, schema: JsonObject): string | undefined {
  const missing = (schema.required as string[] | undefined)?.find((key) => !Object.hasOwn(value, key));
  if (missing) return ` needs "${missing}"`;
  for (const key of Object.keys(value)) {
    const inner = member(schema.properties, key) ?? (schema.patternProperties ? true : schema.additionalProperties);
    const problem = inner === false ? ' is unknown' : isObject(inner) && problemWith(value[key], inner);
    if (problem) return `/${key.slice(0, 200)}${problem}`;
  }
  return undefined;
}

function itemProblem(list: Json[], {items, prefixItems, minItems, maxItems}: JsonObject): string | undefined {
  if (list.length < (minItems as number)) return ` needs at least ${minItems} items`;
  if (list.length > (maxItems as number)) return ` takes at most ${maxItems} items`;
  for (let i = 0; isObject(items) && !prefixItems && i < list.length; i++) {
    const problem = problemWith(list[i], items);
    if (problem) return `/${i}${problem}`;
  }
  return undefined;
}

/**
 * The end of a sentence that says how a value breaks its schema. This finds the usual faults while their line is still
 * known, with no code generation; the catalog's own validator has the last word on every message.
 */
export function problemWith(value: Json, schema: JsonObject): string | undefined {
  if (schema.$ref) return commonProblem(value, schema.$ref as string);
  const choices = (schema.enum ?? ('const' in schema && [schema.const])) as Json[] | false;
  if (choices && !choices.includes(value) && !choices.some((choice) => sameJson(choice, value))) {
    const given = typeof value === 'string' ? `, not ${JSON.stringify(value.slice(0, 200))}` : '';
    return ` must be one of ${choices.join(', ')}${given}`;
  }
  let problem = schema.type === undefined ? undefined : typeProblem(value, schema.type);
  if (Array.isArray(value)) problem ??= itemProblem(value, schema);
  else if (isObject(value)) problem ??= memberProblem(value, schema);
  else if (typeof value === 'number') {
    if (value < (schema.minimum as number)) problem ??= ` must be at least ${schema.minimum}`;
    if (value > (schema.maximum as number)) problem ??= ` must be at most ${schema.maximum}`;
  }
  if (schema.allOf) for (const part of schema.allOf as JsonObject[]) problem ??= problemWith(value, part);
  const problems = branchesOf(schema)?.map((branch) => problemWith(value, branch));
  return problem ?? (problems?.every(Boolean) ? problems[0] : undefined);
}
