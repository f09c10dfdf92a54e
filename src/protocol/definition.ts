import type {ComponentType} from './catalog.ts';
import type {OldSpelling} from './codec.ts';
import {isCosmetic} from './cosmetic.ts';
import type {Dialect} from './dialect.ts';
import type {ElementMapping} from './element-mapping.ts';
import {Fault, quote} from './errors.ts';
import {literal, type Children, type Expression} from './expression.ts';
import {ExpressionReader} from './expression-reader.ts';
import {isObject, member, type Json, type JsonObject} from './json.ts';
import type {Origin} from './origin.ts';
import {parsePointer, toPointer} from './pointer.ts';
import type {Spec} from './shape.ts';
import {traitsOf, type Traits} from './traits.ts';
import {harmless, invalid, locate, UNKNOWN, validate, wireSpec, type Trail} from './validation.ts';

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
  mapping?: ElementMapping;
  properties: Record<string, Expression>;
  /** Every reference to other components, wherever among the properties it stands. */
  children: Children[];
  checks?: Check[];
  accessibility?: Expression;
  weight?: number;
  traits: Traits;
  /** What one instance counts for against the `instances` limit. */
  cost: number;
  /** The component as it was sent, and its index in that message. */
  source: JsonObject;
  index: number;
  /** Where that message stood, if it came as text. */
  origin?: Origin;
}

/** Members that the protocol gives to every component. 1.0 writes them with an `@` or without. */
const COMMON = /^@?(?:checks|accessibility|metadata|catalogId)$/;

/** Reads one component. What it has learnt by the time of a fault serves to explain that. */
class ComponentReader {
  readonly expressions: ExpressionReader;
  spelling: OldSpelling | undefined;
  readonly #source: JsonObject;
  readonly #dialect: Dialect;
  #spec: Spec | undefined;

  constructor(source: JsonObject, dialect: Dialect) {
    this.#source = source;
    this.#dialect = dialect;
    this.expressions = new ExpressionReader(dialect);
  }

  read(index: number): Definition {
    const source = this.#source;
    const {codec} = this.#dialect;
    const {expressions} = this;
    const {id} = source;
    if (typeof id !== 'string') throw invalid(['id'], id === undefined ? 'is required' : 'must be of type string');
    const type = this.#type();
    const {spec} = type;
    const shapes = spec.shape.properties;
    const values = codec.readProperties(source, spec, this.spelling, expressions.unknown);
    if (values === source) this.#spec = spec;
    validate(spec, values, []);

    const weight = typeof source.weight === 'number' ? source.weight : undefined;
    const properties: Record<string, Expression> = {};
    const definition: Definition = {
      id,
      type: type.name,
      spec,
      tag: type.tag,
      mapping: type.mapping,
      properties,
      children: expressions.children,
      checks: undefined,
      accessibility: undefined,
      weight,
      traits: traitsOf(type.traits, values, spec.defaults),
      cost: 1,
      source,
      index,
      origin: undefined,
    };
    for (const key in spec.defaults) properties[key] = literal(spec.defaults[key]);
    for (const key in values) {
      if (key === 'id' || key === 'component') continue;
      if (Object.hasOwn(shapes, key)) properties[key] = expressions.at(key, shapes[key], values[key]);
      else if (key in source && (key !== 'weight' || weight === undefined)) this.#readCommon(definition, key);
    }
    definition.cost += Math.floor(expressions.cost);
    return definition;
  }

  /** The unknown properties of a component that was refused before they were met. */
  strayKeys(): Trail[] {
    const known = this.#spec?.shape.properties;
    if (!known) return [];
    return Object.keys(this.#source)
      .filter((key) => !Object.hasOwn(known, key) && !COMMON.test(key) && !/^(?:id|component|weight)$/.test(key))
      .map((key) => [key]);
  }

  #type(): ComponentType {
    const {codec, conventions} = this.#dialect;
    const name = codec.readType(this.#source);
    const catalogKey = codec.hasRemoteCalls ? this.#commonKey('catalogId') : undefined;
    const catalog = this.expressions.catalog(catalogKey && this.#source[catalogKey], catalogKey ?? '@catalogId');
    const types = catalog.components(codec.edition);
    this.spelling = codec.spellingOf?.(name, conventions.oldSpellings);
    const type = types.get(name) ?? types.get(this.spelling?.type ?? name);
    if (!type) throw invalid(['component'], `names ${quote(name)}, which is not a component of the catalog`);
    return type;
  }

  #commonKey(name: string): string | undefined {
    const source = this.#source;
    const prefixed = `@${name}`;
    if (!this.#dialect.codec.hasRemoteCalls || !(prefixed in source)) return name in source ? name : undefined;
    if (name in source) throw invalid([name], `cannot stand beside "${prefixed}"`);
    return prefixed;
  }

  /** Reads a member that is none of the component's own properties. */
  #readCommon(definition: Definition, key: string): void {
    const {expressions} = this;
    const {edition, hasRemoteCalls} = this.#dialect.codec;
    const name = COMMON.test(key) && key.replace('@', '');
    if (!name || this.#commonKey(name) !== key) expressions.unknown.push([key]);
    else if (name === 'checks' && definition.spec.checkable) definition.checks = this.#readChecks(key);
    else if (name === 'accessibility') {
      const members = expressions.members(key, wireSpec(name, edition), this.#source[key]);
      definition.accessibility = {kind: 'object', members};
    } else if (name === 'checks' || !hasRemoteCalls) expressions.unknown.push([key]);
  }

  #readChecks(key: string): Check[] {
    const {expressions} = this;
    const rules = this.#source[key];
    if (!Array.isArray(rules)) throw invalid([key], 'must be of type array');
    expressions.trail.push(key);
    const checks = rules.map((rule, index) => {
      expressions.members(index, wireSpec('check', this.#dialect.codec.edition), rule);
      expressions.trail.push(index);
      const {condition, message} = rule as {condition: Json; message?: string};
      const expression = expressions.at('condition', {kind: 'dynamic', type: 'boolean'}, condition);
      expressions.trail.pop();
      // Left uncoerced, a condition can give a whole validation result.
      return {condition: {...expression, type: 'any'} as Expression, message};
    });
    expressions.trail.pop();
    return checks;
  }
}

/** A cosmetic property of the component itself, or of an item such as an option. */
function isOnlyLooks(trail: Trail): boolean {
  const isOwn = trail.length === 1 || (typeof trail.at(-2) === 'number' && !COMMON.test(String(trail[0])));
  return isOwn && isCosmetic(String(trail.at(-1)));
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
  if (!isObject(source)) return void report(inComponent(invalid([], 'must be an object'), source, index));
  // Where both spellings are allowed, once the `@` is seen a bare `path` in free-form data is just data.
  const {sigils} = dialect;
  if (sigils[1] === '@' && /"@(?:path|call)":/.test(JSON.stringify(source))) dialect.sigils = sigils.toReversed();

  const reader = new ComponentReader(source, dialect);
  const {unknown, warnings} = reader.expressions;
  let definition: Definition | undefined;
  let refusal: Fault | undefined;
  try {
    definition = reader.read(index);
    if (!unknown.length && !warnings.length) return definition;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    refusal = fault;
    // A misspelt name is often why a required one is missing, so it is reported too.
    if (!unknown.length) unknown.push(...reader.strayKeys());
  }
  // On an input or a button, an unknown property may be a misspelt rule, or the one that hides a password.
  if (definition?.spec.interactive && !unknown.every(isOnlyLooks)) definition = undefined;

  const placed = (fault: Fault): Fault => {
    const place =
      fault.path && toPointer(dialect.codec.placeInSource(source, parsePointer(fault.path), reader.spelling));
    return inComponent(fault, source, index, place);
  };
  for (const fault of [...unknown.map((trail) => invalid(trail, UNKNOWN)), ...warnings].map(placed)) {
    report(definition ? harmless(fault) : fault);
  }
  if (refusal) report(placed(refusal));
  return definition;
}

/** Gives a fault the name of its component and a pointer from the body of the message. */
export function inComponent(fault: Fault, source: unknown, index: number, path?: string): Fault {
  const id = member(source, 'id');
  const located = locate(
    fault,
    `Component ${typeof id === 'string' ? quote(id) : index}`,
    path,
    `/components/${index}`,
  );
  if (typeof id === 'string') located.componentId = id.slice(0, 200);
  return located;
}
