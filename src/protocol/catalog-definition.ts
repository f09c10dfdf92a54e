// What `defineCatalog` takes.
import type {CatalogOptions, CompiledCatalog} from './catalog.ts';
import type {FunctionContext} from './functions.ts';
import {member} from './json.ts';
import {isStandard, issuePath, parseWith, type Infer, type StandardResult} from './standard-schema.ts';

/** A catalog document. A Standard JSON Schema may stand for a component, a function's arguments or any part of them. */
export interface CatalogSource {
  catalogId?: string;
  /** Serves as the id where there is no `catalogId`. */
  $id?: string;
  components?: object;
  functions?: object;
  $defs?: object;
  description?: string;
  instructions?: string;
  protocolVersion?: string;
}

type ParametersOf<Entry> = Entry extends {parameters: infer Schema} | {properties: {args: infer Schema}}
  ? Schema
  : Entry;

type Body<Entry> = (args: Infer<ParametersOf<Entry>>, context: FunctionContext) => unknown;

type Bodies<Source> = Source extends {functions: infer Entries extends Record<string, unknown>}
  ? {[Name in keyof Entries]?: Body<Entries[Name]>}
  : unknown;

export interface CatalogDefinition<Source = CatalogSource | CompiledCatalog> extends CatalogOptions {
  schema: Source;
  /** Function bodies. In 1.0, a function without one is run by the agent. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- an inherited function's schema is not known here
  functions?: NoInfer<Bodies<Source>> & Record<string, (args: any, context: FunctionContext) => unknown>;
}

/** The Standard Schema of a function's arguments, if the document has one. */
export function standardParameters(source: unknown, name: string): unknown {
  const functions = member(source, 'functions');
  const entry = Array.isArray(functions)
    ? functions.find((one) => member(one, 'name') === name)
    : member(functions, name);
  return [entry, member(entry, 'parameters'), member(member(entry, 'properties'), 'args')].find(isStandard);
}

/** A body that gets its arguments as their library parses them, and so in the types that were inferred. */
export function withParsing(parameters: unknown, body: Body<unknown>): Body<unknown> {
  return (args, context) => {
    const run = (result: StandardResult): unknown => {
      if (!result.issues) return body(result.value as typeof args, context);
      // Data that has not come yet is no fault: the result is absent too.
      const issue = result.issues.find((one) => !issuePath(one).length || args[issuePath(one)[0]] !== undefined);
      if (issue) throw new Error(`The argument "${issuePath(issue).join('/')}" is not valid: ${issue.message}`);
      return undefined;
    };
    const result = parseWith(parameters, args);
    return result instanceof Promise ? result.then(run) : run(result);
  };
}
