import {Ajv2020} from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import {messageOf} from '../protocol/errors.ts';
import {clone, isObject, type Json, type JsonObject} from '../protocol/json.ts';
import {recursionOf, type Recursion} from './references.ts';
import {commonTypes} from './shapes.ts';
import {badSchema, mapSubschemas} from './subschemas.ts';

const ANNOTATION =
  /^(?:description|title|default|examples|format|readOnly|deprecated|discriminator|unevaluatedItems|id|\$.*|x-.*)$/;

/** What Ajv's code asks for by `require`. `equal` is in the scope of the compiled catalog. */
const RUNTIME = '(id)=>({default:id.endsWith("equal")?equal:(text)=>[...text].length})';

/**
 * Most properties have only a `type` or an `enum`. Those share two functions, which report as Ajv's do: a function
 * for each would be most of a compiled catalog, and every page would have to load and compile them.
 */
const SHARED = `
const rule=(keyword,params,test)=>Object.assign(test,{errors:[{keyword,params}]});
const typeOf=(value)=>value===null?"null":Array.isArray(value)?"array":typeof value;
const ofType=(type)=>rule("type",{type},(value)=>type.includes(typeOf(value)));
const oneOf=(allowedValues)=>rule("enum",{allowedValues},(value)=>allowedValues.includes(value));`;

const JSON_TYPES: Json[] = ['string', 'number', 'boolean', 'object', 'array', 'null'];

/** Code for a validator from `SHARED`, if the schema needs no more. */
function sharedValidator(schema: JsonObject): string | undefined {
  if (Object.keys(schema).length > 1) return undefined;
  const types = [schema.type].flat();
  if (types.length && types.every((type) => JSON_TYPES.includes(type))) return `ofType(${JSON.stringify(types)})`;
  const values = Array.isArray(schema.enum) ? schema.enum : [];
  const areScalars = values.length && values.every((value) => typeof value !== 'object');
  return areScalars ? `oneOf(${JSON.stringify(values)})` : undefined;
}

/** Writes a validator for each distinct schema. */
export class ValidatorWriter {
  readonly #ajv = new Ajv2020({
    code: {source: true},
    strict: false,
    messages: false,
    // Otherwise 0.3 would be no multiple of 0.1.
    multipleOfPrecision: 9,
    logger: false,
    loopEnum: 2,
  });
  /** The name of each validator, by the text of its schema. */
  readonly #names = new Map<string, string>();
  readonly #recursions = new Map<Recursion, string>();

  constructor() {
    // `flatten` leaves no `unevaluated…` keyword, so validators need not track what they have seen.
    this.#ajv.opts.unevaluated = false;
  }

  /** Code for the validator of a schema, unless the schema allows anything. */
  add(source: JsonObject, place: string): string | undefined {
    const schema = this.#flatten(source, false);
    const text = JSON.stringify(schema);
    if (!text.replaceAll('"allOf"', '').includes('"')) return undefined;
    const shared = sharedValidator(schema);
    if (shared) return shared;
    let name = this.#names.get(text);
    if (!name) {
      name = `v${this.#names.size}`;
      this.#names.set(text, name);
      this.#register(schema, name, place);
      try {
        this.#ajv.getSchema(name);
      } catch (thrown) {
        throw badSchema(place, messageOf(thrown));
      }
    }
    return `validators.${name}`;
  }

  /** Statements that make the validators. */
  get declaration(): string {
    const module = standalone(this.#ajv, Object.fromEntries([...this.#names.values()].map((name) => [name, name])));
    return `${SHARED}const validators={};(function(exports,require){${module}})(validators,${RUNTIME});`;
  }

  #register(schema: JsonObject, name: string, place: string): void {
    const ajv = this.#ajv;
    if (!ajv.validateSchema(schema)) {
      const [{instancePath, keyword}] = ajv.errors!;
      throw badSchema(place + instancePath, `it breaks JSON Schema's "${keyword}" rule`);
    }
    // Ajv changes a schema that has `nullable`.
    ajv.addSchema(clone(schema), name);
  }

  #nameOf(recursion: Recursion): string {
    let name = this.#recursions.get(recursion);
    if (!name) {
      name = `r${this.#recursions.size}`;
      this.#recursions.set(recursion, name);
      this.#register(this.#flatten(recursion.schema, true), name, recursion.pointer);
    }
    return name;
  }

  /** A schema for the literals alone. Unless `strict`, unknown properties are left to the reader, to report them. */
  #flatten(schema: Json, strict: boolean): JsonObject {
    const source = schema as JsonObject;
    const inner = mapSubschemas(source, (part, place) =>
      this.#flatten(part, strict || /^\/(?:anyOf|oneOf|not|if)/.test(place)),
    );
    const closes = (key: string): boolean => inner[key] === false && key.endsWith('Properties');
    const kept = Object.entries(inner).filter(
      ([key]) => !ANNOTATION.test(key) && (strict || source.patternProperties || !closes(key)),
    );
    const {oneOf, unevaluatedProperties, ...flat} = Object.fromEntries(kept);
    if (unevaluatedProperties !== undefined && !flat.allOf) flat.additionalProperties ??= unevaluatedProperties;
    if (isObject(flat.properties)) flat.properties = recursionsLast(flat.properties);
    // Once flat, the branches for a literal and for a binding may overlap, and so do formats, which are not checked.
    const overlaps = oneOf && /"(?:\$ref|format)"/.test(JSON.stringify(source.oneOf));
    const recursion = recursionOf(source);
    const common = commonTypes.get(source.$ref as string)?.[1];
    // A `type` beside a common type is that of its literals.
    if (common?.type && flat.type) flat.type = [...new Set([flat.type, 'object'].flat())];
    return {
      ...common,
      ...flat,
      ...(oneOf && {[overlaps ? 'anyOf' : 'oneOf']: oneOf}),
      ...(recursion && {$ref: this.#nameOf(recursion)}),
    };
  }
}

/** The wrong branch of a union then fails before it descends. Otherwise each level of a tree would double the work. */
function recursionsLast(properties: JsonObject): JsonObject {
  const recurses = ([, schema]: [string, Json]): number => Number(JSON.stringify(schema).includes('"$ref":'));
  return Object.fromEntries(Object.entries(properties).sort((a, b) => recurses(a) - recurses(b)));
}
