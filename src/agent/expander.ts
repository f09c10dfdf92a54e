import {described, shapeAt} from '../format/express/vocabulary.ts';
import {quote} from '../protocol/errors.ts';
import {isObject, mapValues, member, type Json, type JsonObject} from '../protocol/json.ts';
import type {ComponentMessage} from '../protocol/messages.ts';
import type {Shape} from '../protocol/shape.ts';
import {issuePath, parseWith} from '../protocol/standard-schema.ts';
import {invalid, validate} from '../protocol/validation.ts';
import {compileMacro, type Macro} from './macros.ts';
import type {Setup} from './options.ts';

/** Each use may load data, so a reply cannot ask for them without end. */
const MOST_EXPANSIONS = 500;
const DEEPEST = 16;
/** What a use may say beside its arguments. It goes to the top of the expansion. */
const COMMON = /^(?:weight|@?(?:checks|accessibility|metadata))$/;
/** Marks the ids of children that were passed in, so that the macro's own ids cannot be mistaken for them. */
const OUTER = 'outer:';

/** A copy of a value in which each reference to a component is changed. */
function mapChildren(value: Json, shape: Shape | undefined, change: (id: string) => string): Json {
  if (!shape) return value;
  if (typeof value === 'string') return shape.kind === 'child' ? change(value) : value;
  if (Array.isArray(value)) {
    const item =
      shape.kind === 'list' ? shape.item : shape.kind === 'children' ? ({kind: 'child'} as const) : undefined;
    return value.map((inner) => mapChildren(inner, item, change));
  }
  if (!isObject(value)) return value;
  if (shape.kind === 'children') return {...value, componentId: change(String(value.componentId))};
  return mapValues(value, (inner, key) => mapChildren(inner, shapeAt(shape, key), change));
}

/** Expands the macros of one reply. Equal uses share one call. */
export class Expander {
  readonly #setup: Setup;
  readonly #signal: AbortSignal;
  readonly #calls = new Map<string, Promise<ComponentMessage[]>>();
  #count = 0;

  constructor(setup: Setup, signal: AbortSignal) {
    this.#setup = setup;
    this.#signal = signal;
  }

  macroFor(component: unknown): Macro | undefined {
    return this.#setup.macros.find(({name}) => name === member(component, 'component'));
  }

  /** The ordinary components for a use. The top one takes over its id, and the others get that as a prefix. */
  async expand(use: JsonObject, surfaceId: string, depth = 0): Promise<JsonObject[]> {
    const macro = this.macroFor(use);
    if (!macro) return [use];
    if (depth > DEEPEST) throw new Error(`macros are nested more than ${DEEPEST} deep.`);
    const {spec, parameters} = compileMacro(macro);
    const given = Object.entries(use).filter(([key]) => !/^(?:id|component|@?catalogId)$/.test(key));
    const isArgument = (key: string): boolean => parameters.includes(key);
    const stray = given.find(([key]) => !isArgument(key) && !COMMON.test(key));
    if (stray) throw new Error(`it has no argument ${quote(stray[0])}.`);
    const args = {...spec.defaults, ...Object.fromEntries(given.filter(([key]) => isArgument(key)))};
    validate(spec, args, []);

    const parsed = await parseWith(
      macro.schema,
      mapChildren(args, spec.shape, (id) => OUTER + id),
    );
    if (parsed.issues) throw invalid(issuePath(parsed.issues[0]), `is not valid: ${parsed.issues[0].message}`);
    const made = await this.#call(macro, JSON.stringify([macro.name, surfaceId, args]), parsed.value, surfaceId);
    const top = made.find(({id}) => id === 'root') ?? made[0];
    const own = new Set(made.map(({id}) => id));
    const rename = (id: string): string => {
      if (id === top.id) return String(use.id);
      return own.has(id) ? `${use.id}__${id}` : id.startsWith(OUTER) ? id.slice(OUTER.length) : id;
    };
    const components = made.map((component) => ({
      ...(mapChildren(component as JsonObject, this.#shapeOf(component), rename) as JsonObject),
      ...(component === top && Object.fromEntries(given.filter(([key]) => !isArgument(key)))),
      id: rename(component.id),
    }));
    if (depth) this.#count++;
    if (this.#count > 100 * MOST_EXPANSIONS) throw new Error('macros use one another too often.');
    return (await Promise.all(components.map((component) => this.expand(component, surfaceId, depth + 1)))).flat();
  }

  /** Uses with the same `key` share one call. */
  #call(macro: Macro, key: string, args: unknown, surfaceId: string): Promise<ComponentMessage[]> {
    return this.#calls.getOrInsertComputed(key, async () => {
      if (this.#calls.size >= MOST_EXPANSIONS) throw new Error(`a reply may call macros ${MOST_EXPANSIONS} times.`);
      const version = this.#setup.edition === '1.0' ? '1.0' : 'v0.9';
      const made = await macro.expand(args as never, {version, surfaceId, signal: this.#signal});
      if (Array.isArray(made) && made.length && made.every((one) => typeof one?.id === 'string')) return made;
      throw new Error('it must give a list of components with ids.');
    });
  }

  #shapeOf(component: ComponentMessage): Shape | undefined {
    const macro = this.macroFor(component);
    if (macro) return compileMacro(macro).spec.shape;
    const {schemas} = this.#setup;
    const named = schemas.filter(({catalogId}) => catalogId === component['@catalogId']);
    return [...named, ...schemas].map((schema) => described(schema).components.get(component.component)).find(Boolean)
      ?.shape;
  }
}
