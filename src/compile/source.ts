import type {CompiledCatalog} from '../protocol/catalog.ts';
import {schemaFor, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {mapValues, type JsonObject} from '../protocol/json.ts';
import type {Conventions} from '../protocol/registry.ts';
import type {Shape} from '../protocol/shape.ts';
import {innerSchema, resultSchema} from './bound-data.ts';
import {describeCatalog, type Signature} from './describe.ts';
import {readDocument, type CatalogDocument} from './document.ts';
import {recursionOf, type Recursion} from './references.ts';
import {recursiveShape, within} from './shapes.ts';
import {ValidatorWriter} from './validators.ts';

/** An object literal with the members of `data`, and more that are given as code. */
const withCode = (data: object, ...code: (string | undefined)[]): string =>
  `{${[JSON.stringify(data).slice(1, -1), ...code].filter(Boolean)}}`;

/** Builds one function body that holds each distinct validator and spec once. */
class SpecWriter {
  readonly #validators = new ValidatorWriter();
  /** The recursions that the signature being written can reach, by pointer. */
  readonly #reachable = new Map<string, Recursion>();
  /** The index in `recursions` of the shape of each. */
  readonly #recursions = new Map<Recursion, number>();
  readonly #recursiveShapes: string[] = [];
  readonly #constants = new Map<string, string>();

  /** The name of the variable that holds this signature's spec. */
  add({properties, rules, shape, ...traits}: Signature, place: string): string {
    for (const schema of Object.values(properties).flatMap(within)) {
      const recursion = recursionOf(schema);
      if (recursion) this.#reachable.set(recursion.pointer, recursion);
    }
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
    if (shape.kind === 'recursive') {
      return withCode(shape, `shape:()=>recursions[${this.#recursion(this.#reachable.get(shape.pointer)!)}]`, more);
    }
    if (shape.kind === 'list') {
      const {item, ...rest} = shape;
      return withCode(rest, `item:${this.#shape(item, innerSchema(schema), place)}`, more);
    }
    if (shape.kind === 'object') {
      const {properties, rest: others, ...rest} = shape;
      const members = Object.entries(properties).map(
        ([key, inner]) => `${JSON.stringify(key)}:${this.#shape(inner, innerSchema(schema, key), place)}`,
      );
      return withCode(rest, `properties:{${members}}`, others && `rest:${this.#shape(others, undefined, place)}`, more);
    }
    const rules = schema && schema['x-check-data'] !== false && /dynamic|url/.test(shape.kind) && resultSchema(schema);
    const validator = rules && this.#validators.add(rules, place);
    return withCode(shape, validator ? `accepts:${validator}` : undefined, more);
  }

  #recursion(recursion: Recursion): number {
    let index = this.#recursions.get(recursion);
    if (index === undefined) {
      index = this.#recursions.size;
      this.#recursions.set(recursion, index);
      this.#recursiveShapes[index] = this.#shape(recursiveShape(recursion), recursion.schema, recursion.pointer);
    }
    return index;
  }

  #constant(value: string): string {
    if (!this.#constants.has(value)) this.#constants.set(value, `c${this.#constants.size}`);
    return this.#constants.get(value)!;
  }

  get declarations(): string {
    const constants = [...this.#constants].map(([value, name]) => `const ${name}=${value};`).join('');
    return `${this.#validators.declaration}const recursions=[${this.#recursiveShapes}];${constants}`;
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

/** A JavaScript expression whose value is the `CompiledCatalog` for a document. It needs no imports and no `eval`. */
export function catalogSource({schema, borrowed}: CatalogDocument): string {
  const facts = {catalogId: schema.catalogId, borrowed: borrowed.length ? borrowed : undefined};
  return withCode(facts, `document:function(){return ${JSON.stringify(schema)}}`, `specs:${specsSource(schema)}`);
}

/** Compiles a schema for use at once. In a page this needs `unsafe-eval`. */
export function compileCatalog(schema: unknown, conventions?: Conventions): CompiledCatalog {
  try {
    new Function('');
  } catch {
    throw new Error(
      'This page\'s Content Security Policy forbids compiling a catalog. Load the output of "a2ui-surface compile" instead.',
    );
  }
  return new Function(`return ${catalogSource(readDocument(schema, conventions))}`)();
}

/** A file for the compiled catalog: a module's default export, or a script that adds to `A2UI.compiledCatalogs`. */
export function catalogFile(schema: unknown, kind: 'module' | 'script', conventions?: Conventions): string {
  const document = readDocument(schema, conventions);
  const id = JSON.stringify(document.schema.catalogId);
  return `${kind === 'module' ? 'export default' : `A2UI.compiledCatalogs[${id}] =`} ${catalogSource(document)};\n`;
}
