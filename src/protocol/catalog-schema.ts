import {isObject, member, put, type Json, type JsonObject} from './json.ts';
import type {Edition} from './messages.ts';
import {parsePointer} from './pointer.ts';

/** An A2UI catalog document, in v0.9 or 1.0 form. */
export interface CatalogSchema {
  catalogId: string;
  $id?: string;
  protocolVersion?: string;
  description?: string;
  instructions?: string;
  components?: Record<string, JsonObject>;
  /** By name; a list is the form that v0.9 uses for inline catalogs. */
  functions?: Record<string, JsonObject> | JsonObject[];
  $defs?: JsonObject;
  /** JSON Merge Patches that turn the document into its older editions: `0.9` first, then `0.8` on top of it. */
  'x-editions'?: {[edition in Edition]?: JsonObject};
}

function mergePatch(target: unknown, patch: JsonObject): JsonObject {
  const result = isObject(target) ? {...target} : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else put(result, key, isObject(value) ? mergePatch(result[key], value) : value);
  }
  return result;
}

/** The document as one edition of the protocol knows it. */
export function schemaFor({'x-editions': patches, ...schema}: CatalogSchema, edition: Edition): CatalogSchema {
  let result: unknown = schema;
  for (const older of ['0.9', '0.8'] as const) {
    const patch = patches?.[older];
    if (patch && edition <= older) result = mergePatch(result, patch);
  }
  return result as CatalogSchema;
}

/** The document's functions, whichever way it lists them. */
export const functionsByName = ({functions = {}}: CatalogSchema): Record<string, JsonObject> =>
  Array.isArray(functions)
    ? Object.fromEntries(
        functions.map(({name, parameters: args = {}, ...rest}) => [name, {...rest, properties: {args}}]),
      )
    : functions;

export const commonRef = (name: string): JsonObject => ({$ref: `common_types.json#/$defs/${name}`});

const COMMON_TYPE =
  /\/(?:common_?[tT]ypes[^/]*?)?(Dynamic(?:String|Number|Boolean|StringList|Value)|DataBinding|FunctionCall|ComponentId|Child|ChildList|Action|CallId|ComponentCommon|Checkable|CheckRule|AccessibilityAttributes|Extensions)$/;

/** The type of the protocol's `common_types.json` that a reference names, there or among a catalog's own copies. */
export const commonTypeName = (ref: string): string | undefined =>
  ref.includes('#/components/') ? undefined : COMMON_TYPE.exec(ref)?.[1];

/** What a reference into the document itself points at. */
export const resolveRef = (catalog: CatalogSchema, ref: string): Json | undefined =>
  parsePointer(ref.slice(ref.indexOf('#') + 1)).reduce<unknown>(member, catalog) as Json | undefined;
