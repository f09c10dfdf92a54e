import type {CompiledCatalog} from '../protocol/catalog.ts';
import {schemaFor, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, mapValues, type JsonObject} from '../protocol/json.ts';
import type {Shape} from '../protocol/shape.ts';
import {innerSchema, resultSchema} from './bound-data.ts';
import {badSchema, describeCatalog, type Signature} from './describe.ts';
import {ValidatorWriter} from './validators.ts';

/** An object literal with the members of `data`, and more that are given as code. */
const withCode = (data: object, ...code: (string | undefined)[]): string =>
  `{${[JSON.stringify(data).slice(1, -1), ...code].filter(Boolean)}}`;

/** Builds one function body that holds each distinct validator and spec once. */
class SpecWriter {
  readonly #validators = new ValidatorWriter((code) => this.#constant(code));
  readonly #constants = new Map<string, string>();

  /** The name of the variable that holds this signature's spec. */
  add({properties, rules, shape, ...traits}: Signature, place: string): string {
    // Most properties have the same few schemas, so a validator for each property is far less code than one for each component.
    const members = Object.entries(properties).map(([name, schema]) => {
      const at = `${place}/properties/${name}`;
      const validator = this.#validators.add(schema, at);
      // A function's arguments are for its body to judge.
      const checked = place.startsWith('/components') ? schema : undefined;
      const code = this.#shape(shape.properties[name], checked, at, validator && `validate:${validator}`);
      return `${JSON.stringify(name)}:${this.#constant(code)}`;
    });
    const whole = rules.length ? this.#validators.add({allOf: rules}, place) : undefined;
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
    const validator = rules && this.#validators.add(rules, place);
    return withCode(shape, validator ? `accepts:${validator}` : undefined, more);
  }

  #constant(value: string): string {
    if (!this.#constants.has(value)) this.#constants.set(value, `c${this.#constants.size}`);
    return this.#constants.get(value)!;
  }

  get declarations(): string {
    return [...this.#constants].map(([value, name]) => `const ${name}=${value};`).join('');
  }
}

/** JavaScript for `CompiledCatalog.specs`. */
export function specsSource(schema: CatalogSchema): string {
  const writer = new SpecWriter();
  const editions = (['1.0', '0.9', '0.8'] as const).map((edition) => {
    const description = describeCatalog(schemaFor(schema, edition));
    const sections = (['components', 'functions'] as const).map((section) => {
      const specs = mapValues(Object.fromEntries(description[section]), (signature, name) =>
        writer.add(signature, `/${section}/${name}`),
      );
      return `${section}:{${Object.entries(specs).map(([name, spec]) => `${JSON.stringify(name)}:${spec}`)}}`;
    });
    return `"${edition}":{${sections}}`;
  });
  // A browser only skims a `function` until it is called, but it parses an arrow function in full, twice.
  return `function(equal){${writer.declarations}return{${editions}}}`;
}

/** A JavaScript expression whose value is the `CompiledCatalog` for a schema. It needs no imports and no `eval`. */
export function catalogSource(schema: CatalogSchema): string {
  if (!isObject(schema)) throw badSchema('/', 'a catalog must be an object');
  const specs = specsSource(schema);
  return `{catalogId:${JSON.stringify(schema.catalogId)},document:function(){return ${JSON.stringify(schema)}},specs:${specs}}`;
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
