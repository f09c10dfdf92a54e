import {compileCatalog} from '../compile/source.ts';
import type {CatalogSchema} from '../protocol/catalog-schema.ts';
import {quote} from '../protocol/errors.ts';
import {member, sameJson, type JsonObject} from '../protocol/json.ts';
import type {ComponentMessage} from '../protocol/messages.ts';
import type {Spec} from '../protocol/shape.ts';
import {toJsonSchema, type Infer, type Schema} from '../protocol/standard-schema.ts';

export interface MacroContext {
  /** The version in which to write bindings and calls. */
  version: '1.0' | 'v0.9';
  surfaceId: string;
  /** Aborts when the reply is no longer being read. */
  signal: AbortSignal;
}

/** A function on the server that a model calls like a component. */
export interface Macro<Arguments = never> {
  name: string;
  description?: string;
  /** For the object of its arguments: JSON Schema, or a Standard JSON Schema such as one of zod. */
  schema: Schema;
  /** Gives components. The top one has the id `root`, or else comes first. */
  expand(args: Arguments, context: MacroContext): ComponentMessage[] | Promise<ComponentMessage[]>;
}

interface CompiledMacro {
  /** Its schema as a component, and what that refers to. */
  component: JsonObject;
  $defs: JsonObject;
  spec: Spec;
  parameters: string[];
}

const compiled = new WeakMap<Macro, CompiledMacro>();

/** Throws if the macro's schema is none. */
export function compileMacro(macro: Macro): CompiledMacro {
  return compiled.getOrInsertComputed(macro, ({name, schema, description}) => {
    // A schema's references are relative to itself, so it gets a place of its own among a catalog's `$defs`.
    const key = `macro_${name}`;
    const text = JSON.stringify(toJsonSchema(schema, `The schema of the macro ${quote(name)}`));
    const whole = JSON.parse(text.replaceAll('"$ref":"#', () => `"$ref":"#/$defs/${key}`));
    const {$defs: _, properties = {}, ...rest} = whole;
    const component = {
      type: 'object',
      ...rest,
      ...(description && {description}),
      properties: {...properties, weight: {type: 'number'}},
    };
    const $defs = {[key]: whole};
    const catalog = compileCatalog({catalogId: 'macros', components: {[name]: component}, $defs});
    return {
      component,
      $defs,
      spec: catalog.specs(sameJson)['1.0'].components[name],
      parameters: Object.keys(properties),
    };
  });
}

/** Types the arguments of `expand` by the schema, and checks that at once. */
export function defineMacro<const S extends Schema>(macro: {schema: S} & Macro<Infer<S>>): Macro<Infer<S>> {
  compileMacro(macro);
  return macro;
}

/** The catalogs as the model knows them: each has the macros as components. */
export function withMacros(schemas: CatalogSchema[], macros: Macro[]): CatalogSchema[] {
  if (!macros.length) return schemas;
  const components: Record<string, JsonObject> = {};
  const $defs: JsonObject = {};
  for (const macro of macros) {
    if (member(components, macro.name) || schemas.some((schema) => member(schema.components, macro.name))) {
      throw new Error(`The macro ${quote(macro.name)} has the name of a component or of another macro.`);
    }
    components[macro.name] = compileMacro(macro).component;
    Object.assign($defs, compileMacro(macro).$defs);
  }
  return schemas.map((schema) => ({
    ...schema,
    components: {...schema.components, ...components},
    $defs: {...schema.$defs, ...$defs},
  }));
}
