// Schemas as users give them: JSON Schema, or an object of a library that follows https://standardschema.dev.
import {messageOf} from './errors.ts';
import {isObject, type JsonObject} from './json.ts';

export interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | {readonly key: PropertyKey})[] | undefined;
}

export type StandardResult<Output = unknown> =
  {readonly value: Output; readonly issues?: undefined} | {readonly issues: readonly StandardIssue[]};

/** A schema of zod or ArkType, or one of Valibot wrapped in `toStandardJsonSchema`. */
export interface StandardJsonSchema<Input = unknown, Output = Input> {
  readonly '~standard': {
    readonly vendor: string;
    readonly types?: {readonly input: Input; readonly output: Output} | undefined;
    readonly jsonSchema: {readonly input: (options: {readonly target: 'draft-2020-12'}) => Record<string, unknown>};
    readonly validate?: (value: unknown) => StandardResult<Output> | Promise<StandardResult<Output>>;
  };
}

/** JSON Schema, as written or as imported from a file. */
export type JsonSchema = {readonly [keyword: string]: unknown; readonly '~standard'?: never};

export type Schema = JsonSchema | StandardJsonSchema;

/** What `parseWith` gives for a schema. JSON Schema tells the compiler nothing, and gives `Otherwise`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the schema, not the compiler, types these
export type Infer<S, Otherwise = Record<string, any>> = S extends {readonly '~standard': {readonly types?: infer Types}}
  ? NonNullable<Types> extends {readonly output: infer Output}
    ? Output
    : Otherwise
  : Otherwise;

/** ArkType's schemas are functions. */
export const isStandard = (schema: unknown): schema is StandardJsonSchema =>
  (isObject(schema) || typeof schema === 'function') && '~standard' in schema;

const KEYWORD =
  /^(?:\$.+|type|properties|required|description|title|(?:all|any|one)Of|(?:additional|unevaluated|pattern)Properties)$/;

/** The JSON Schema for an object of named values. Throws, naming `subject`, for anything that is no such schema. */
export function toJsonSchema(schema: unknown, subject: string): JsonObject {
  const refuse = (problem: string): TypeError => new TypeError(`${subject} ${problem}.`);
  if (isStandard(schema)) {
    const {vendor, jsonSchema} = schema['~standard'];
    if (!jsonSchema) {
      const fix = vendor === 'valibot' ? 'wrap it in toStandardJsonSchema()' : 'use a release that has that standard';
      throw refuse(`is a ${vendor} schema but no Standard JSON Schema: ${fix}`);
    }
    try {
      const {$schema: _, ...converted} = jsonSchema.input({target: 'draft-2020-12'});
      return converted as JsonObject;
    } catch (thrown) {
      throw refuse(`cannot be written as JSON Schema: ${messageOf(thrown)}`);
    }
  }
  const keys = isObject(schema) && Object.keys(schema);
  if (!keys || !isPlain(schema) || (keys.length && !keys.some((key) => KEYWORD.test(key)))) {
    throw refuse('is neither JSON Schema for an object nor a Standard JSON Schema');
  }
  return schema as JsonObject;
}

/** Whether a value is an object literal, and no instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype);
}

/** Whether a value is made of JSON alone. A library's schema inside JSON Schema would be misread. */
function isPlain(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'function';
  return (Array.isArray(value) || (isPlainObject(value) && !isStandard(value))) && Object.values(value).every(isPlain);
}

/**
 * Runs a library's own validation, which also fills in defaults and transforms. JSON Schema has no validator of its
 * own, so with that the value comes back as it is.
 */
export const parseWith = (schema: unknown, value: unknown): StandardResult | Promise<StandardResult> =>
  (isStandard(schema) && schema['~standard'].validate?.(value)) || {value};

/** The keys that lead to the value of which an issue speaks. */
export const issuePath = ({path = []}: StandardIssue): string[] =>
  Array.from(path, (step) => String(typeof step === 'object' ? step.key : step));
