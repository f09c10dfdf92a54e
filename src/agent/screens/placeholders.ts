import type {Definition} from '../../protocol/definition.ts';
import {isObject, mapValues, type JsonObject} from '../../protocol/json.ts';
import type {AgentMessage} from '../../protocol/messages.ts';
import {BLANK, PENDING} from '../catalogs.ts';

/** A component that has nothing to show before some of the text has come. */
export interface Wait {
  component: JsonObject;
  fields: string[];
  /** It can be pressed, so it needs its fields whole. Any other needs only the start of one. */
  isButton: boolean;
}

/** The first key of an absolute path, in a binding, a template or a format string. */
const ABSOLUTE = /(?:path":"|\$\{|: ?)\/(\w+)/g;
const RELATIVE = /path":"(?!\/)|\$\{(?!\/)/;

/** The components below the root that wait for these fields. */
export function waitsOf(definitions: ReadonlyMap<string, Definition>, written: string[]): Wait[] {
  const waits = new Map<string, Wait>();
  const read = new Map<string, string[]>();

  /** Gives the fields that a component and those inside it read. `lists` are those of the templates around it. */
  function visit(id: string, lists: string[]): string[] {
    const definition = definitions.get(id);
    if (!definition || read.has(id)) return read.get(id) ?? [];
    read.set(id, []);
    const json = JSON.stringify(definition.source);
    const own = [...json.matchAll(ABSOLUTE)].map(([, field]) => field).filter((field) => written.includes(field));
    const inside = definition.children.flatMap(({ids, template}) =>
      ids.flatMap((child) => visit(child, template ? [...lists, ...own] : lists)),
    );
    const isButton = Object.values(definition.spec.shape.properties).some(({kind}) => kind === 'action');
    const fields = isButton ? [...own, ...inside] : own;
    if (fields.length) waits.set(id, {component: definition.source, fields, isButton});
    read.set(id, [...own, ...inside, ...(RELATIVE.test(json) ? lists : [])]);
    return read.get(id) ?? [];
  }

  visit('root', []);
  return [...waits.values()];
}

/** Keeps an ellipsis in the place of each component until its text comes. */
export class Placeholders {
  #waits: Wait[];

  constructor(waits: Wait[]) {
    this.#waits = waits;
  }

  /** The message with stand-ins for the components that wait. */
  cover(message: AgentMessage): AgentMessage {
    const waiting = new Set(this.#waits.map(({component}) => component.id));
    const shown = (component: JsonObject): JsonObject =>
      waiting.has(component.id) ? {id: component.id, ...PENDING} : component;
    return mapValues(message as JsonObject, (body) =>
      isObject(body) && Array.isArray(body.components)
        ? {...body, components: body.components.filter(isObject).map(shown)}
        : body,
    ) as AgentMessage;
  }

  /** The components whose wait is over. */
  release(started: ReadonlySet<string>, finished: ReadonlySet<string>): JsonObject[] {
    const isOver = ({fields, isButton}: Wait): boolean =>
      isButton ? fields.every((field) => finished.has(field)) : fields.some((field) => started.has(field));
    const over = this.#waits.filter(isOver);
    this.#waits = this.#waits.filter((wait) => !over.includes(wait));
    return over.map(({component}) => component);
  }

  /** Blanks for those whose text will never come. */
  giveUp(): JsonObject[] {
    return this.#waits.splice(0).map(({component: {id}}) => ({id, ...BLANK}));
  }
}
