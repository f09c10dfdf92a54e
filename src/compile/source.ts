import {Ajv2020} from 'ajv/dist/2020.js';
import standalone from 'ajv/dist/standalone/index.js';
import {checkPropertyNames, type CompiledCatalog} from '../protocol/catalog.js';
import {schemaFor, type CatalogSchema} from '../protocol/catalog-schema.js';
import {isObject, mapValues, type Json, type JsonObject} from '../protocol/json.js';
import type {Shape} from '../protocol/shape.js';
import {innerSchema, resultSchema} from './bound-data.js';
import {badSchema, describeCatalog, mapSubschemas, type Signature} from './describe.js';
import {commonTypes} from './shapes.js';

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

/** An object literal with the members of `data`, and more that are given as code. */
const withCode = (data: object, ...code: (string | undefined)[]): string =>
  `{${[JSON.stringify(data).slice(1, -1), ...code].filter(Boolean)}}`;

/** Builds one function body that holds each distinct validator and spec once. */
class SpecWriter {
  readonly #ajv = new Ajv2020({
    code: {source: true},
    strict: false,
    messages: false,
    // Otherwise 0.3 would be no multiple of 0.1.
    multipleOfPrecision: 9,
    logger: false,
    loopEnum: 2,
  });
  readonly #validators = new Map<string, string>();
  readonly #constants = new Map<string, string>();

  constructor() {
    // `flatten` leaves no `unevaluated…` keyword, so validators need not track what they have seen.
    this.#ajv.opts.unevaluated = false;
  }

  /** The name of the variable that holds this signature's spec. */
  add({properties, rules, shape, ...traits}: Signature, place: string): string {
    // Most properties have the same few schemas, so a validator for each property is far less code than one for each component.
    const members = Object.entries(properties).map(([name, schema]) => {
      const at = `${place}/properties/${name}`;
      const validator = this.#validator(schema, at);
      // A function's arguments are for its body to judge.
      const checked = place.startsWith('/components') ? schema : undefined;
      const code = this.#shape(shape.properties[name], checked, at, validator && `validate:${validator}`);
      return `${JSON.stringify(name)}:${this.#constant(code)}`;
    });
    const whole = rules.length ? this.#validator({allOf: rules}, place) : undefined;
    const shapeCode = withCode({kind: shape.kind, rest: shape.rest}, `properties:{${members}}`);
    return this.#constant(
      withCode({...traits, description: undefined}, `shape:${shapeCode}`, whole && `validate:${whole}`),
    );
  }

  /** Code for a shape, with a validator at each place where the schema has rules for bound data. */
  #shape(shape: Shape, schema: JsonObject | undefined, place: string, more?: string): string {
    if (shape.kind === 'list') {
      const {item, ...rest} = shape;
      return withCode(rest, `item:${this.#shape(item, innerSchema(schema), place)}`, more);
    }
    if (shape.kind === 'object') {
      const {properties, ...rest} = shape;
      const members = Object.entries(properties).map(
        ([key, inner]) => `${JSON.stringify(key)}:${this.#shape(inner, innerSchema(schema, key), place)}`,
      );
      return withCode(rest, `properties:{${members}}`, more);
    }
    const rules = schema && schema['x-check-data'] !== false && /dynamic|url/.test(shape.kind) && resultSchema(schema);
    const validator = rules && this.#validator(rules, place);
    return withCode(shape, validator ? `accepts:${validator}` : undefined, more);
  }

  #constant(value: string): string {
    if (!this.#constants.has(value)) this.#constants.set(value, `c${this.#constants.size}`);
    return this.#constants.get(value)!;
  }

  /** Code that names the validator for a schema, unless the schema allows anything. */
  #validator(source: JsonObject, place: string): string | undefined {
    const schema = flatten(source);
    const key = JSON.stringify(schema);
    if (!key.replaceAll('"allOf"', '').includes('"')) return undefined;
    if (!this.#validators.has(key)) {
      const name = `v${this.#validators.size}`;
      if (!this.#ajv.validateSchema(schema)) {
        const {instancePath, keyword} = this.#ajv.errors![0];
        throw badSchema(place + instancePath, `it breaks JSON Schema's "${keyword}" rule`);
      }
      try {
        this.#ajv.addSchema(schema, name).getSchema(name);
      } catch (error) {
        throw badSchema(place, (error as Error).message);
      }
      this.#validators.set(key, name);
    }
    return this.#validators.get(key);
  }

  get declarations(): string {
    const names = Object.fromEntries([...this.#validators.values()].map((name) => [name, name]));
    const validators = standalone(this.#ajv, names)
      .replaceAll('require("ajv/dist/runtime/equal").default', 'equal')
      .replaceAll('require("ajv/dist/runtime/ucs2length").default', '(text)=>[...text].length')
      // Each validator is flat and called on its own, so it needs no context and its errors no schema path.
      .replace(/schemaPath:"(?:[^"\\]|\\.)*",/g, '')
      .replace(/\(data, \{instancePath="", parentData[^)]*\)/g, '(data)')
      .replace(/instancePath:instancePath\+/g, 'instancePath:')
      .replace(/\{instancePath,/g, '{')
      .replace(
        /if\(vErrors === null\)\{vErrors = \[(err\d+)\];\}else \{vErrors\.push\(\1\);\}/g,
        '(vErrors??=[]).push($1);',
      )
      // Errors are read only after a failure, and an `enum` needs no loop of its own.
      .replace(/validate\d+\.errors = vErrors;(?=return errors)/g, '')
      .replace(
        /(valid\d+) = false;for\(const (v\d+) of ([^)]+)\)\{if\((func\d+\(data\d*, \2\))\)\{\1 = true;break;\}\}/g,
        '$1 = $3.some(($2)=>$4);',
      );
    return `${validators.replace(/exports\.(v\d+) =/g, 'const $1 =').replace('"use strict";', '')};${[...this.#constants].map(([value, name]) => `const ${name}=${value};`).join('')}`;
  }
}

/** JavaScript for `CompiledCatalog.specs`. */
export function specsSource(schema: CatalogSchema): string {
  const writer = new SpecWriter();
  const editions = (['1.0', '0.9', '0.8'] as const).map((edition) => {
    const description = describeCatalog(schemaFor(schema, edition));
    description.components.forEach(({shape}, name) => checkPropertyNames(name, shape));
    const sections = (['components', 'functions'] as const).map((section) => {
      const specs = mapValues(Object.fromEntries(description[section]), (signature, name) =>
        writer.add(signature, `/${section}/${name}`),
      );
      return `${section}:{${Object.entries(specs).map(([name, spec]) => `${JSON.stringify(name)}:${spec}`)}}`;
    });
    return `"${edition}":{${sections}}`;
  });
  return `(equal)=>{${writer.declarations}return{${editions}}}`;
}

/** A JavaScript expression whose value is the `CompiledCatalog` for a schema. It needs no imports and no `eval`. */
export function catalogSource(schema: CatalogSchema): string {
  if (!isObject(schema)) throw badSchema('/', 'a catalog must be an object');
  const specs = specsSource(schema);
  return `{catalogId:${JSON.stringify(schema.catalogId)},document:()=>(${JSON.stringify(schema)}),specs:${specs}}`;
}

/** A file for the compiled catalog: a module's default export, or a script that adds to `A2UI.compiledCatalogs`. */
export const catalogFile = (schema: CatalogSchema, kind: 'module' | 'script'): string =>
  `${kind === 'module' ? 'export default' : `A2UI.compiledCatalogs[${JSON.stringify(schema?.catalogId)}] =`} ${catalogSource(schema)};\n`;

/** Compiles a schema for use at once. In a page this needs `unsafe-eval`. */
export function compileCatalog(schema: CatalogSchema): CompiledCatalog {
  try {
    new Function('');
  } catch {
    throw new Error(
      'This page\'s Content Security Policy forbids compiling a catalog. Load the output of "a2ui-surface compile" instead.',
    );
  }
  return new Function(`return ${catalogSource(schema)}`)();
}
