import {commonTypeName, resolveRef, type CatalogSchema} from '../protocol/catalog-schema.ts';
import {isObject, type Json, type JsonObject} from '../protocol/json.ts';
import {badSchema, descends, mapSubschemas, subschemas, withSiblings} from './subschemas.ts';

/** Compiling goes one call deeper for each reference that it follows, and writes a definition out at each use. */
const MAX_CHAIN = 128;
const MAX_SCHEMAS = 50_000;

/** Stands where a schema comes back to one that holds it. */
export class Recursion {
  readonly pointer: string;
  /** What the pointer leads to, inlined down to further recursions. */
  schema: JsonObject = {};

  constructor(pointer: string) {
    this.pointer = pointer;
  }

  toJSON(): string {
    return this.pointer;
  }
}

/** The recursion that an inlined schema stands for, if it does. */
export function recursionOf(schema: JsonObject): Recursion | undefined {
  const recursion: unknown = schema['x-recursive'];
  return recursion instanceof Recursion ? recursion : undefined;
}

/** Replaces each `$ref` by its target, by a bare name for a common type, or by a `Recursion`. */
export class Inliner {
  readonly #catalog: CatalogSchema;
  readonly #recursions = new Map<string, Recursion>();
  readonly #isRecursive = new Map<string, boolean>();
  #chain = 0;
  #schemas = 0;

  constructor(catalog: CatalogSchema) {
    this.#catalog = catalog;
  }

  inline(schema: Json, place: string): JsonObject {
    return this.#inline(schema, place, false, []);
  }

  /** `inCycle`: a recursive schema is open. `open`: the references followed since the last step into the value. */
  #inline(schema: Json, place: string, inCycle: boolean, open: string[]): JsonObject {
    if (typeof schema === 'boolean') return schema ? {} : {not: {}};
    if (!isObject(schema)) throw badSchema(place, 'a schema must be an object');
    if (++this.#schemas > MAX_SCHEMAS) {
      throw badSchema(place, `with its references written out, the catalog has more than ${MAX_SCHEMAS} schemas`);
    }
    const {$ref, ...rest} = mapSubschemas(schema, (inner, at) =>
      this.#inline(inner, place + at, inCycle, descends(at) ? [] : open),
    );
    if ($ref === undefined) return rest;
    const ref = String($ref);
    const common = commonTypeName(ref);
    if (common) return {...rest, $ref: common};
    const pointer = this.#pointerOf(ref);
    const target = pointer === undefined ? undefined : resolveRef(this.#catalog, pointer);
    if (pointer === undefined || target === undefined) {
      // All that the official catalogs put here is `weight`, which every component takes.
      if (ref.endsWith('CatalogComponentCommon')) return rest;
      const known = 'this document, the basic catalog or common_types.json';
      throw badSchema(`${place}/$ref`, `"${ref}" is not in ${known}, and nothing is fetched`);
    }
    if (open.includes(pointer)) throw badSchema(`${place}/$ref`, `"${ref}" refers to itself and says nothing else`);
    const recursive = this.#leadsToItself(pointer);
    if (recursive && inCycle && !open.length) return {...rest, ...this.#recursion(pointer, target)};
    return withSiblings(this.#follow(target, pointer, inCycle || recursive, open), rest);
  }

  #follow(target: Json, pointer: string, inCycle: boolean, open: string[]): JsonObject {
    if (++this.#chain > MAX_CHAIN) throw badSchema(pointer, `it ends a chain of more than ${MAX_CHAIN} references`);
    const schema = this.#inline(target, pointer, inCycle, [...open, pointer]);
    this.#chain--;
    return schema;
  }

  #recursion(pointer: string, target: Json): JsonObject {
    let recursion = this.#recursions.get(pointer);
    if (!recursion) {
      recursion = new Recursion(pointer);
      this.#recursions.set(pointer, recursion);
      recursion.schema = this.#follow(target, pointer, true, []);
    }
    return {'x-recursive': recursion as unknown as Json};
  }

  /** The place in this document that a reference names. Undefined for one into another file. */
  #pointerOf(ref: string): string | undefined {
    const [file, pointer = ''] = ref.split('#');
    const {catalogId, $id} = this.#catalog;
    const isOwn = !file || file === catalogId || $id?.endsWith(file) || /(?:^|\/)catalog\.json$/.test(file);
    return isOwn && pointer.startsWith('/') ? pointer : undefined;
  }

  #leadsToItself(start: string): boolean {
    let found = this.#isRecursive.get(start);
    if (found === undefined) {
      const reached = new Set(this.#pointersIn(resolveRef(this.#catalog, start)));
      for (const pointer of reached) {
        for (const next of this.#pointersIn(resolveRef(this.#catalog, pointer))) reached.add(next);
      }
      found = reached.has(start);
      this.#isRecursive.set(start, found);
    }
    return found;
  }

  #pointersIn(schema: Json | undefined): string[] {
    if (!isObject(schema)) return [];
    const {$ref} = schema;
    const own = typeof $ref === 'string' && !commonTypeName($ref) && this.#pointerOf($ref);
    const inner = subschemas(schema).flatMap(([part]) => this.#pointersIn(part));
    return own ? [own, ...inner] : inner;
  }
}
