import type {Signature} from '../../compile/describe.ts';
import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote} from '../../protocol/errors.ts';
import {isObject, member, sameJson, type Json, type JsonObject} from '../../protocol/json.ts';
import type {Edition} from '../../protocol/messages.ts';
import type {Shape} from '../../protocol/shape.ts';
import type {Section} from '../format.ts';
import {choiceIn, obscuringOf} from './arguments.ts';
import {ANY, LITERAL} from './calls.ts';
import {isIdentifier, KEYWORDS, PATH} from './syntax.ts';
import {described, shapeAt} from './vocabulary.ts';

const PLAIN_PATH = new RegExp(`^${PATH}$`, 'u');
const ESCAPES: Record<string, string> = {'\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\'};

const escaped = (text: string): string => `"${text.replace(/[\n\r\t"\\]/g, (char) => ESCAPES[char])}"`;
const stringOf = (text: string): string =>
  text.includes('\\') && !/["\r\n]/.test(text) ? `r"${text}"` : escaped(text);
export const pathOf = (path: string): string => `$${PLAIN_PATH.test(path) ? path : escaped(path)}`;
const isName = (text: string): boolean => isIdentifier(text) && text !== '_' && !KEYWORDS.has(text);
export const keywords = (entries: [string, string | undefined | false][]): string[] =>
  entries.flatMap(([key, text]) => (text ? [`${key}=${text}`] : []));

/** Writes the components and values of one surface. */
export class Writer {
  readonly #catalogs: CatalogSchema[];
  readonly #catalogId?: string;
  readonly #modern: boolean;
  /** The variable for each id that the messages define. */
  readonly #names = new Map<string, string>();
  /** Where bindings are marked with `@`, a plain `path` or `call` is data. */
  readonly #mark: string;

  constructor(
    catalogs: CatalogSchema[],
    catalogId: string | undefined,
    messages: JsonObject[],
    ids: string[],
    edition?: Edition,
  ) {
    this.#catalogs = catalogs;
    this.#catalogId = catalogId;
    const modern = messages.some(({version}) => String(version).endsWith('1.0'));
    this.#modern = edition ? edition === '1.0' : modern;
    const json = JSON.stringify(messages);
    const isDraft = json.includes('"version":"v1.0"') && !/"@(?:path|call)":/.test(json);
    this.#mark = modern && !isDraft ? '@' : '';
    const taken = new Set(ids);
    for (const id of new Set(ids)) {
      let name = id;
      if (!isName(id)) name = id.replace(/\P{XID_Continue}/gu, '_').replace(/^(?![\p{XID_Start}_])/u, '_');
      while (!isName(name) || (name !== id && taken.has(name))) name += '_';
      taken.add(name);
      this.#names.set(id, name);
    }
  }

  component(component: JsonObject): string {
    const common = (key: string): Json | undefined => component[`@${key}`] ?? component[key];
    const id = component.id as string;
    const type = component.component as string;
    const signature = this.#find('components', type, common('catalogId'));
    const values = Object.entries(component).filter(
      ([key]) => !/^(?:id|component|@?(?:checks|accessibility|metadata|catalogId))$/.test(key),
    );
    const checks = ((common('checks') ?? []) as JsonObject[]).map((rule) => this.#check(rule, component.value));
    const name = this.#names.get(id) ?? id;
    const extensions = member(common('metadata'), 'extensions');
    const obscuring = obscuringOf({signature});
    // By position, a text that reads like one of these choices would be taken for it.
    const needsKeyword = (key: string, value: Json): boolean =>
      obscuring !== undefined && key !== obscuring.property && choiceIn(obscuring, value) !== undefined;
    const parts = [
      ...this.#arguments(signature, Object.fromEntries(values), needsKeyword),
      ...(checks.every((check) => check[0] === '?') ? checks : [`checks=[${checks.join(', ')}]`]),
      ...keywords([
        ['id', name !== id && !this.#modern && stringOf(id)],
        ['catalogId', this.#optional(common('catalogId'))],
        ['accessibility', this.#optional(common('accessibility'), ANY)],
        ['extensions', this.#optional(extensions)],
      ]),
    ];
    return `${name} = ${type}(${parts.join(', ')})`;
  }

  value(value: Json, shape: Shape = LITERAL): string {
    const computed = shape.kind === 'dynamic' || shape.kind === 'url';
    if (typeof value === 'string') return (shape.kind === 'child' && this.#names.get(value)) || stringOf(value);
    if (Array.isArray(value)) {
      const item: Shape =
        shape.kind === 'list' ? shape.item : shape.kind === 'children' ? {kind: 'child'} : computed ? ANY : LITERAL;
      return `[${value.map((inner) => this.value(inner, item)).join(', ')}]`;
    }
    if (!isObject(value)) return String(value);
    if (shape.kind === 'children') {
      return `_template(${pathOf(value.path as string)}, ${this.value(value.componentId, {kind: 'child'})})`;
    }
    if (shape.kind === 'action') return this.#action(value);
    const path = value[`${this.#mark}path`];
    if (computed && typeof path === 'string') return pathOf(path);
    if (computed && typeof value[`${this.#mark}call`] === 'string') return this.call(value);
    const entries = Object.entries(value).map(([key, inner]) => {
      const slot = shapeAt(shape, key) ?? (computed ? ANY : LITERAL);
      const plain = computed && this.#mark && key.startsWith('@@') ? key.slice(1) : key;
      return `${isIdentifier(plain) ? plain : escaped(plain)}: ${this.value(inner, slot)}`;
    });
    return `{${entries.join(', ')}}`;
  }

  call(call: JsonObject, ...more: string[]): string {
    const name = (call['@call'] ?? call.call) as string;
    const args = (call.args ?? {}) as JsonObject;
    if (name === '@index') return `@index(${this.#optional(args.offset, ANY) ?? ''})`;
    const parts = this.#arguments(this.#find('functions', name, call.catalogId), args);
    return `${name}(${[...parts, ...keywords([['catalogId', this.#optional(call.catalogId)]]), ...more].join(', ')})`;
  }

  #optional(value: Json | undefined, shape?: Shape): string | undefined {
    return value === undefined ? undefined : this.value(value, shape);
  }

  #find(section: Section, name: string, catalogId: Json | undefined): Signature {
    const named = this.#catalogs.filter((catalog) => catalog.catalogId === (catalogId ?? this.#catalogId));
    const signature = [...named, ...this.#catalogs]
      .map((catalog) => described(catalog)[section].get(name))
      .find(Boolean);
    if (!signature) throw new Error(`No catalog has the ${section.slice(0, -1)} ${quote(name)}.`);
    return signature;
  }

  /** Positions are shorter than keywords, until more than one would have to be skipped. */
  #arguments(
    {properties, shape}: Signature,
    values: JsonObject,
    needsKeyword?: (key: string, value: Json) => boolean,
  ): string[] {
    const names = Object.keys(properties);
    const parts: string[] = [];
    const rest = new Map(Object.entries(values));
    for (const [position, name] of names.entries()) {
      const value = rest.get(name);
      if (value === undefined) continue;
      if (position > parts.length + 1 || name === 'weight' || needsKeyword?.(name, value)) break;
      if (position > parts.length) parts.push('_');
      parts.push(this.value(value, shape.properties[name]));
      rest.delete(name);
    }
    return [...parts, ...[...rest].map(([name, value]) => `${name}=${this.value(value, shapeAt(shape, name) ?? ANY)}`)];
  }

  #action({event, functionCall}: JsonObject): string {
    if (!isObject(event)) return this.call(functionCall as JsonObject);
    const context = this.#optional(event.context, {kind: 'object', properties: {}, rest: ANY});
    const parts = [
      this.value(event.name),
      context,
      ...keywords([['userMessage', this.#optional(event.userMessage, ANY)]]),
    ];
    return `Event(${parts.filter(Boolean).join(', ')})`;
  }

  /** A check in its short form where that means the same, and otherwise as a map. */
  #check(rule: JsonObject, own: Json | undefined): string {
    const {condition, message} = rule;
    const name = member(condition, `${this.#mark}call`);
    if (typeof name === 'string' && typeof message === 'string' && !member(condition, 'catalogId')) {
      const {properties, shape} = this.#find('functions', name, undefined);
      const args = (member(condition, 'args') ?? {}) as JsonObject;
      const names = Object.keys(properties);
      const given = names.slice(0, names.findLastIndex((key) => key in args) + 1);
      const parts = given.map((key) => (key in args ? this.value(args[key], shape.properties[key]) : '_'));
      const next = properties[names[given.length]];
      const endsClearly = !next || /^(?:number|integer|boolean)$/.test(String(next.type));
      const startsWithPath = parts[0]?.[0] === '$';
      // A path or a call in second place would be taken for the value that is checked.
      const isOwn = startsWithPath && sameJson(args[names[0]], own) && !isObject(args[names[1]]);
      if (endsClearly && (startsWithPath || shape.properties[names[0]]?.kind === 'list')) {
        return `?${name}(${[...parts.slice(isOwn ? 1 : 0), stringOf(message)].join(', ')})`;
      }
    }
    return this.value(rule, ANY);
  }
}
