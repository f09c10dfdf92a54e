import type {Catalog} from './catalog.ts';
import type {Sigil} from './codec.ts';
import {INITIAL} from './codecs/v0-8-components.ts';
import type {Dialect} from './dialect.ts';
import {Fault, quote} from './errors.ts';
import {literal, type Binding, type Call, type Children, type Expression} from './expression.ts';
import {isObject, member, put, type Json, type JsonObject} from './json.ts';
import {toPointer} from './pointer.ts';
import type {ObjectShape, Shape, Spec, Validator, ValueType} from './shape.ts';
import {breach, invalid, UNKNOWN, validate, wireSpec, type Trail} from './validation.ts';

const ANY: Shape = {kind: 'dynamic', type: 'any'};
const OPEN: ObjectShape = {kind: 'object', properties: {}, rest: ANY};
const isLiteral = (expression: Expression): boolean => expression.kind === 'literal';
const valueOf = (expression: Expression): Json => (expression as {value: Json}).value;

const looksLikeCall = (value: JsonObject): boolean =>
  typeof value.call === 'string' && Object.keys(value).every((key) => /^(?:call|args|returnType|catalogId)$/.test(key));

function vetWith(accepts: Validator, expression: Expression, trail: Trail): void {
  ((expression.kind === 'url' ? expression.value : expression) as Binding).vet = (result) => {
    if (accepts(result)) return;
    const {path, message} = breach(accepts, []);
    throw invalid(trail, `The data for ${quote(trail.join('/') + path)} ${message}.`);
  };
}

/** Reads the values of one component into expressions, and notes what it meets on the way. */
export class ExpressionReader {
  readonly trail: Trail = [];
  /** Properties that were left out because their schema lacks them. */
  readonly unknown: Trail[] = [];
  /** Values that are valid and were kept, but are probably not what was meant. */
  readonly warnings: Fault[] = [];
  readonly children: Children[] = [];
  /** The work of one instance, counted in instances: a long list of options weighs more than a label. */
  cost = 0;
  /** Who makes the calls: a component, or the agent through `callRendererFunction`. */
  readonly #caller: 'renderer' | 'agent';
  /** Whether a function that has no body here is left to the agent. */
  readonly #remote: boolean;
  readonly #dialect: Dialect;
  /** Inside an event or a call's arguments, where bindings are usual and free-form objects are not. */
  #expectsBindings = false;

  constructor(dialect: Dialect, caller: 'renderer' | 'agent' = 'renderer', remote = dialect.codec.hasRemoteCalls) {
    this.#dialect = dialect;
    this.#caller = caller;
    this.#remote = remote;
  }

  /** Reads the member `key` of the value at the end of the trail. */
  at(key: string | number, shape: Shape, value: Json): Expression {
    this.trail.push(key);
    const expression = this.read(shape, value);
    if (shape.accepts) vetWith(shape.accepts, expression, [...this.trail]);
    this.trail.pop();
    return expression;
  }

  /** Validates and reads one of the protocol's own objects, or a function's arguments. */
  members(key: string | number, spec: Spec | undefined, value: Json | undefined): Record<string, Expression> {
    this.trail.push(key);
    if (spec) validate(spec, value, this.trail);
    else if (!isObject(value)) throw invalid(this.trail, 'must be an object');
    const outer = this.#expectsBindings;
    this.#expectsBindings = true;
    const members = this.#members(spec?.shape ?? OPEN, value);
    this.#expectsBindings = outer;
    this.trail.pop();
    return members;
  }

  catalog(id: Json | undefined, key: string): Catalog {
    if (id !== undefined && typeof id !== 'string') throw invalid([...this.trail, key], 'must be of type string');
    const name = id ?? this.#dialect.catalogId;
    const catalog = name === undefined ? undefined : this.#dialect.catalog(name);
    if (catalog) return catalog;
    const problem =
      name === undefined
        ? 'is required where the surface names no catalog'
        : `names the unknown catalog ${quote(name)}`;
    throw new Fault('CATALOG_NOT_FOUND', problem, toPointer([...this.trail, key]));
  }

  read(shape: Shape, value: Json): Expression {
    if (shape.urls || shape.kind === 'url') {
      if (shape.kind === 'static') return {...shape, kind: 'url', value: literal(value)};
      const computed = shape.kind === 'url' && isObject(value);
      return {...shape, kind: 'url', value: computed ? this.#computed(value) : this.read(ANY, value)};
    }
    switch (shape.kind) {
      case 'dynamic':
        if (shape.target) return this.#target(value);
        if (shape.union && isObject(value) && Object.keys(value).some((key) => /^@?(?:path|call)$/.test(key)))
          return this.#computed(value);
        return typeof value === 'object' && value ? this.#dynamic(shape.type, value) : literal(value);
      case 'child':
      case 'children':
        if (value === null) break;
        return this.#children(value, shape.kind === 'child');
      case 'action':
        if (value === null) break;
        return this.#action(value);
      case 'recursive':
        return this.read(shape.shape?.() ?? ANY, value);
      case 'list':
        if (!Array.isArray(value)) break;
        if (shape.item.kind === 'child') return this.#children(value, false);
        this.cost += value.length;
        return this.#list(shape.item, value);
      case 'object':
        if (isObject(value)) return this.#object(shape, value);
    }
    return literal(value);
  }

  #list(item: Shape, value: Json[]): Expression {
    const items = value.map((entry, index) => this.at(index, item, entry));
    return items.every(isLiteral) ? literal(items.map(valueOf)) : {kind: 'list', items};
  }

  #object(shape: ObjectShape, value: JsonObject): Expression {
    const members = this.#members(shape, value);
    const folded: JsonObject = {};
    for (const key in members) {
      if (!isLiteral(members[key])) return {kind: 'object', members};
      put(folded, key, valueOf(members[key]));
    }
    return literal(folded);
  }

  #members(shape: ObjectShape, value: JsonObject): Record<string, Expression> {
    const members: Record<string, Expression> = {};
    for (const key in value) {
      const inner = Object.hasOwn(shape.properties, key) ? shape.properties[key] : shape.rest;
      const hasSigil =
        key[0] === '@' && inner === shape.rest && inner?.kind === 'dynamic' && this.#dialect.sigils[0] === '@';
      if (hasSigil && key[1] !== '@')
        throw invalid([...this.trail, key], 'is reserved: write "@@" for a key that starts with "@"');
      if (inner) put(members, hasSigil ? key.slice(1) : key, this.at(key, inner, value[key]));
      else this.unknown.push([...this.trail, key]);
    }
    return members;
  }

  #dynamic(type: ValueType, value: JsonObject | Json[]): Expression {
    if (Array.isArray(value)) return this.#list(ANY, value);
    const {sigils, codec} = this.#dialect;
    for (let index = 0; index < (type === 'any' ? 1 : sigils.length); index++) {
      const sigil = sigils[index];
      const path = sigil ? '@path' : 'path';
      const call = sigil ? '@call' : 'call';
      // Without the sigil, a free-form object may simply have members named `path` or `call` among others.
      const sure = type !== 'any' || sigil;
      if (path in value && (sure || (typeof value.path === 'string' && Object.keys(value).length === 1))) {
        this.#only(value, [path]);
        return this.#binding(type, value, path);
      }
      if (call in value && codec.hasCalls && (sure || looksLikeCall(value))) return this.#call(type, value, call);
    }
    const [sigil] = sigils;
    if (type === 'any') {
      if (this.#expectsBindings) this.#warnOfOtherSpelling(value, sigil);
      return this.#object(OPEN, value);
    }
    throw invalid(
      this.trail,
      `must be a ${type}, a binding {"${sigil}path": …}${codec.hasCalls ? ` or a call {"${sigil}call": …}` : ''}`,
    );
  }

  /** A binding or a call as another version spells it is plain data by the protocol, but seldom meant so. */
  #warnOfOtherSpelling(value: JsonObject, sigil: Sigil): void {
    const other = sigil ? '' : '@';
    const isBinding = typeof value[`${other}path`] === 'string' && Object.keys(value).length === 1;
    if (!isBinding && !(sigil ? looksLikeCall(value) && 'args' in value : '@call' in value)) return;
    const key = isBinding ? 'path' : 'call';
    const problem = `is taken as plain data. For its value, write "${sigil}${key}" in place of "${other}${key}"`;
    this.warnings.push(new Fault('EXPRESSION_ERROR', problem, toPointer(this.trail)));
  }

  /** Reads an object that can only be a binding or a call, and leaves its result uncoerced. */
  #computed(value: JsonObject): Expression {
    return {...(this.#dynamic('string', value) as Binding | Call), type: 'any'};
  }

  #target(value: Json): Binding {
    const expression = isObject(value) && this.#computed(value);
    if (!expression || expression.kind !== 'binding') throw invalid(this.trail, 'must be a binding');
    return expression;
  }

  #only(value: JsonObject, keys: string[]): void {
    for (const key in value) if (!keys.includes(key)) this.unknown.push([...this.trail, key]);
  }

  #string(value: JsonObject, key: string): string {
    const text = value[key];
    if (typeof text !== 'string') throw invalid([...this.trail, key], 'must be of type string');
    return text;
  }

  #binding(type: ValueType, value: JsonObject, key: string): Binding {
    const {path, from} = this.#dialect.codec.readPath(this.#string(value, key));
    this.cost += path.length / 64;
    return {kind: 'binding', type, path, from, initial: (value as {[INITIAL]?: Json})[INITIAL]};
  }

  #call(type: ValueType, value: JsonObject, key: string): Call {
    const {codec, sigils} = this.#dialect;
    const {edition, hasRemoteCalls} = codec;
    const name = this.#string(value, key);
    const args = value.args ?? {};
    const refuse = (problem: string): Fault => invalid([...this.trail, key], `names ${quote(name)}, which ${problem}`);
    this.#only(value, [key, 'args', hasRemoteCalls ? 'catalogId' : key, sigils.includes('') ? 'returnType' : key]);
    this.cost += 1 / 16;
    if (name === '@index' && hasRemoteCalls) {
      if ('catalogId' in value) throw refuse('belongs to no catalog');
      return {kind: 'call', type, name, args: this.members('args', wireSpec('index', edition), args)};
    }
    const catalogId = hasRemoteCalls ? (value.catalogId as string | undefined) : undefined;
    const catalog = this.catalog(catalogId, 'catalogId');
    const target = catalog.functions(edition).get(name);
    if (!target?.body && (!this.#remote || name[0] === '@')) {
      throw refuse(target ? 'has no body in this renderer' : 'is not a function of the catalog');
    }
    const allowed = target?.spec.allowedCallers ?? 'rendererOnly';
    if (allowed !== 'rendererOrAgent' && allowed !== `${this.#caller}Only`)
      throw refuse(`the ${this.#caller} may not call`);
    const returns = target?.spec.returnType ?? 'any';
    if (!hasRemoteCalls && returns !== 'any' && (value.returnType ?? returns) !== returns) {
      throw invalid([...this.trail, 'returnType'], `must be ${returns}`);
    }
    const members = this.members('args', target?.spec, args);
    for (const [argument, preset] of Object.entries(target?.spec.defaults ?? {})) members[argument] ??= literal(preset);
    return {kind: 'call', type, name, args: members, catalog, catalogId: catalogId ?? this.#dialect.catalogId, target};
  }

  #children(value: Json, single: boolean): Children {
    const children: Children = {kind: 'children', place: this.trail.join('.'), ids: [], single};
    if (isObject(value)) {
      validate(wireSpec('template', '1.0'), value, this.trail);
      this.#only(value, ['componentId', 'path']);
      children.ids = [value.componentId as string];
      children.template = this.#binding('any', value, 'path');
    } else children.ids = (Array.isArray(value) ? value : [value]).map(String);
    this.children.push(children);
    return children;
  }

  #action(value: Json): Expression {
    const place = this.trail.join('.');
    const event = member(value, 'event');
    const call = member(value, 'functionCall');
    if ((event === undefined) === (call === undefined))
      throw invalid(this.trail, 'must have either "event" or "functionCall"');
    this.#only(value as JsonObject, ['event', 'functionCall']);
    const action: Expression =
      call === undefined
        ? {kind: 'object', members: this.members('event', wireSpec('event', this.#dialect.codec.edition), event)}
        : this.call('functionCall', call);
    return {kind: 'action', place, value: action};
  }

  /** Reads a member that can only be a call. */
  call(key: string, value: Json): Call {
    this.trail.push(key);
    const keys = this.#dialect.sigils.map((sigil) => `${sigil}call`);
    const found = keys.find((name) => member(value, name) !== undefined);
    if (!found) throw invalid([...this.trail, keys[0]], 'is required');
    const call = this.#call('any', value as JsonObject, found);
    this.trail.pop();
    return call;
  }

  /** Throws for the first unknown property, where none can be let pass. */
  refuseUnknown(): void {
    if (this.unknown.length) throw invalid(this.unknown[0], UNKNOWN);
  }
}
