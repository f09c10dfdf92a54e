import {Ajv2020, stringify} from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import {clone, member, type Json, type JsonObject} from '../protocol/json.ts';
import {badSchema, mapSubschemas} from './describe.ts';
import {commonTypes} from './shapes.ts';

const ANNOTATION =
  /^(?:description|title|default|examples|format|readOnly|deprecated|discriminator|unevaluatedItems|\$.*|x-.*)$/;

/** A schema for the literals alone. Unknown properties are left to the reader, which need not refuse them. */
function flatten(schema: Json, inUnion = false): JsonObject {
  const source = schema as JsonObject;
  const inner = mapSubschemas(source, (part, place) =>
    flatten(part, inUnion || /^\/(?:anyOf|oneOf|not|if)/.test(place)),
  );
  const kept = Object.entries(inner).filter(
    ([key, value]) =>
      !ANNOTATION.test(key) && (inUnion || source.patternProperties || value !== false || !key.endsWith('Properties')),
  );
  const {oneOf, unevaluatedProperties, ...flat} = Object.fromEntries(kept);
  if (unevaluatedProperties !== undefined && !flat.allOf) flat.additionalProperties ??= unevaluatedProperties;
  // Once flat, the branches for a literal and for a binding may overlap, and so do formats, which are not checked.
  const overlaps = oneOf && /"(?:\$ref|format)"/.test(JSON.stringify(source.oneOf));
  return {
    ...commonTypes.get(source.$ref as string)?.[1],
    ...flat,
    ...(oneOf && {[overlaps ? 'anyOf' : 'oneOf']: oneOf}),
  };
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const STEP = RegExp(String.raw`\.([\w$]+)|\[(\d+|${STRING})\]`, 'g');
/** Strings are matched too, so that nothing inside one is taken for code. */
const OWN_NAMES = RegExp(
  String.raw`${STRING}|(?<![\w$.])(?:(validate)\d+|schema\d+((?:${STEP.source})*))(?![\w$:])`,
  'g',
);

/** Takes from Ajv's code what a flat validator does not need. */
const trim = (code: string): string =>
  code
    .replaceAll('require("ajv/dist/runtime/equal").default', 'equal')
    .replaceAll('require("ajv/dist/runtime/ucs2length").default', '(text)=>[...text].length')
    // It is called on its own, so it needs no context and its errors no schema path.
    .replace(RegExp(`schemaPath:${STRING},`, 'g'), '')
    .replace(/\(data, \{instancePath="", parentData[^)]*\)/g, '(data)')
    .replace(/instancePath:instancePath\+/g, 'instancePath:')
    .replace(/\{instancePath,/g, '{')
    .replace(
      /if\(vErrors === null\)\{vErrors = \[(err\d+)\];\}else \{vErrors\.push\(\1\);\}/g,
      '(vErrors??=[]).push($1);',
    )
    // Errors are read only after a failure, and an `enum` needs no loop of its own.
    .replace(/validate\.errors = vErrors;(?=return errors)/g, '')
    .replace(
      /(valid\d+) = false;for\(const (v\d+) of ([^)]+)\)\{if\((func\d+\(data\d*, \2\))\)\{\1 = true;break;\}\}/g,
      '$1 = $3.some(($2)=>$4);',
    );

/** Writes a validator for each schema. Those that differ only in data, such as two `enum`s, share their code. */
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
  readonly #written = new Map<string, string>();
  readonly #declare: (code: string) => string;

  /** `declare` gives the name of a variable that holds the value of some code. */
  constructor(declare: (code: string) => string) {
    this.#declare = declare;
    // `flatten` leaves no `unevaluated…` keyword, so validators need not track what they have seen.
    this.#ajv.opts.unevaluated = false;
  }

  /** The name of the validator for a schema, unless the schema allows anything. */
  add(source: JsonObject, place: string): string | undefined {
    const schema = flatten(source);
    const key = JSON.stringify(schema);
    if (!key.replaceAll('"allOf"', '').includes('"')) return undefined;
    if (!this.#written.has(key)) this.#written.set(key, this.#write(schema, this.#compile(schema, place)));
    return this.#written.get(key);
  }

  #compile(schema: JsonObject, place: string): string {
    const ajv = this.#ajv;
    if (!ajv.validateSchema(schema)) {
      const {instancePath, keyword} = ajv.errors![0];
      throw badSchema(place + instancePath, `it breaks JSON Schema's "${keyword}" rule`);
    }
    try {
      // Ajv changes a schema that has `nullable`.
      return standalone(ajv, ajv.compile(clone(schema)));
    } catch (error) {
      throw badSchema(place, (error as Error).message);
    }
  }

  /** Makes Ajv's module into a function that takes the parts of the schema which the code reads. */
  #write(schema: JsonObject, module: string): string {
    const parts: string[] = [];
    const partAt = (steps: string): string => {
      const keys = [...steps.matchAll(STEP)].map(([, name, literal]) => name ?? String(JSON.parse(literal)));
      const value = JSON.stringify(keys.reduce(member, schema as Json | undefined));
      // Only errors name the types, which shape the code in any case.
      if (keys.at(-1) === 'type') return value;
      const part = this.#declare(value);
      return `part${parts.includes(part) ? parts.indexOf(part) : parts.push(part) - 1}`;
    };
    const code = module
      .replace(/^"use strict";(?:module\.exports[.\w]* = \w+;)*const schema\d+ = /, '')
      .slice(`${stringify(schema)};`.length)
      .replace(OWN_NAMES, (text, own?: string, steps?: string) => own ?? (steps === undefined ? text : partAt(steps)));
    const maker = this.#declare(`function(${parts.map((_, index) => `part${index}`)}){${trim(code)}return validate}`);
    return this.#declare(`${maker}(${parts})`);
  }
}
