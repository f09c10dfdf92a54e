import {Fault, quote} from './errors.ts';
import {literal, type Children, type Expression} from './expression.ts';
import {ExpressionReader, type Dialect} from './expression-reader.ts';
import {isObject, member, type Json, type JsonObject} from './json.ts';
import {parsePointer, toPointer} from './pointer.ts';
import type {Spec} from './shape.ts';
import {fromV08, placeInV08, unwrapV08} from './v0-8.ts';
import {invalid, locate, UNKNOWN, validate, wireSpec} from './validation.ts';

export interface Check {
  condition: Expression;
  message?: string;
}

/** A valid component, in the same form whichever version sent it. */
export interface Definition {
  id: string;
  type: string;
  spec: Spec;
  tag?: string;
  properties: Record<string, Expression>;
  /** Every reference to other components, wherever among the properties it stands. */
  children: Children[];
  checks?: Check[];
  accessibility?: Expression;
  weight?: number;
  /** Its bound value is a secret. */
  obscured: boolean;
  /** What one instance counts for against the `instances` limit. */
  cost: number;
  /** The component as it was sent, and its index in that message. */
  source: JsonObject;
  index: number;
}

/** Members that the protocol gives to every component. 1.0 writes them with an `@` or without. */
const COMMON = /^@?(?:checks|accessibility|metadata|catalogId)$/;

function commonKey(source: JsonObject, name: string, {edition}: Dialect): string | undefined {
  const marked = edition === '1.0' && `@${name}` in source;
  if (marked && name in source) throw invalid([name], `cannot stand beside "@${name}"`);
  return marked ? `@${name}` : name in source ? name : undefined;
}

function readChecks(reader: ExpressionReader, key: string, rules: Json, {edition}: Dialect): Check[] {
  if (!Array.isArray(rules)) throw invalid([key], 'must be of type array');
  reader.trail.push(key);
  const checks = rules.map((rule, index) => {
    reader.members(index, wireSpec('check', edition), rule);
    reader.trail.push(index);
    const {condition, message} = rule as {condition: Json; message?: string};
    const expression = reader.at('condition', {kind: 'dynamic', type: 'boolean'}, condition);
    reader.trail.pop();
    // Left uncoerced, a condition can give a whole validation result.
    return {condition: {...expression, type: 'any'} as Expression, message};
  });
  reader.trail.pop();
  return checks;
}

/** Reads a member that is none of the component's own properties. */
function readCommon(definition: Definition, key: string, dialect: Dialect, reader: ExpressionReader): void {
  const {source, spec} = definition;
  const {edition} = dialect;
  const common = COMMON.test(key) && key.replace('@', '');
  if (!common || commonKey(source, common, dialect) !== key) reader.unknown.push([key]);
  else if (common === 'checks' && spec.checkable) definition.checks = readChecks(reader, key, source[key], dialect);
  else if (common === 'accessibility') {
    definition.accessibility = {kind: 'object', members: reader.members(key, wireSpec(common, edition), source[key])};
  } else if (common === 'checks' || edition !== '1.0') reader.unknown.push([key]);
}

function read(source: JsonObject, index: number, dialect: Dialect, reader: ExpressionReader): Definition {
  const {edition} = dialect;
  const {id} = source;
  if (typeof id !== 'string') throw invalid(['id'], id === undefined ? 'is required' : 'must be of type string');
  const old = edition === '0.8' && unwrapV08(source);
  const name = old ? old[0] : source.component;
  if (typeof name !== 'string') throw invalid(['component'], 'must be the name of a component');
  const catalogKey = edition === '1.0' ? commonKey(source, 'catalogId', dialect) : undefined;
  const types = reader.catalog(catalogKey && source[catalogKey], catalogKey ?? '@catalogId').components(edition);
  const type = name === 'MultipleChoice' && edition === '0.8' && !types.has(name) ? 'ChoicePicker' : name;
  const found = types.get(type);
  if (!found) throw invalid(['component'], `names ${quote(name)}, which is not a component of the catalog`);
  const {spec, tag} = found;
  const values = old ? fromV08(name, old[1], found, reader.unknown) : source;
  validate(spec, values, []);

  const properties: Record<string, Expression> = {};
  const definition: Definition = {
    id,
    type,
    spec,
    tag,
    properties,
    children: reader.children,
    checks: undefined,
    accessibility: undefined,
    weight: undefined,
    obscured: values.variant === 'obscured',
    cost: 1,
    source,
    index,
  };
  for (const key in spec.defaults) properties[key] = literal(spec.defaults[key]);
  for (const key in values) {
    if (Object.hasOwn(spec.shape.properties, key))
      properties[key] = reader.at(key, spec.shape.properties[key], values[key]);
  }
  for (const key in source) {
    if (key === 'id' || key === 'component') continue;
    if (key === 'weight' && typeof source.weight === 'number') definition.weight = source.weight;
    else if (old) reader.unknown.push([key]);
    else if (!Object.hasOwn(properties, key)) readCommon(definition, key, dialect, reader);
  }
  definition.cost += Math.floor(reader.cost);
  return definition;
}

/**
 * Validates one component of a message. Each fault goes to `report`; there is a definition unless one of them
 * refuses the component.
 */
export function readDefinition(
  source: Json,
  index: number,
  dialect: Dialect,
  report: (fault: Fault) => void,
): Definition | undefined {
  const reader = new ExpressionReader(dialect);

  let definition: Definition | undefined;
  let refusal: Fault | undefined;
  try {
    if (!isObject(source)) throw invalid([], 'must be an object');
    definition = read(source, index, dialect, reader);
    if (!reader.unknown.length) return definition;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    refusal = fault;
    // A misspelt name is often why a required one is missing, so it is reported too.
    if (dialect.edition !== '0.8' && !reader.unknown.length) reader.unknown.push(...strayKeys(source, dialect));
  }
  const reportHere = (fault: Fault): void => {
    const old = dialect.edition === '0.8' && isObject(source) && fault.path;
    report(inComponent(fault, source, index, old ? toPointer(placeInV08(source, parsePointer(old))) : undefined));
  };
  for (const trail of reader.unknown) reportHere(invalid(trail, UNKNOWN));
  if (refusal) reportHere(refusal);
  return definition?.spec.interactive ? undefined : definition;
}

function strayKeys(source: Json, {catalog, catalogId, edition}: Dialect): string[][] {
  const id = member(source, '@catalogId') ?? member(source, 'catalogId') ?? catalogId;
  const type = catalog(id as string)
    ?.components(edition)
    .get(member(source, 'component') as string);
  const isStray = (key: string) =>
    !Object.hasOwn(type!.spec.shape.properties, key) && !COMMON.test(key) && !/^(?:id|component|weight)$/.test(key);
  return type
    ? Object.keys(source!)
        .filter(isStray)
        .map((key) => [key])
    : [];
}

/** Gives a fault the name of its component and a pointer from the body of the message. */
export function inComponent(fault: Fault, source: unknown, index: number, path?: string): Fault {
  const id = member(source, 'id');
  return locate(fault, `Component ${typeof id === 'string' ? quote(id) : index}`, path, `/components/${index}`);
}
