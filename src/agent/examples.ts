import {decompile} from '../format/express/decompile.ts';
import {express09Format, expressFormat} from '../format/express/index.ts';
import {jsonFormat} from '../format/json.ts';
import {messageOf} from '../protocol/errors.ts';
import {isObject, member} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {AgentOptions, Setup} from './options.ts';

export interface Lesson {
  /** The example as Markdown, in the format that the model is to write. */
  text: string;
  /** The last catalog on offer that it needs. */
  catalogId: string;
}

/** Puts an example on the catalog id that the renderer knows, whichever official one it was written with. */
function rehome(message: AgentMessage, {registry, schemas}: Setup): AgentMessage {
  if (!('createSurface' in message) || !message.createSurface.catalogId) return message;
  const written = message.createSurface.catalogId;
  const catalog = registry.get(written);
  const home = schemas.find(({catalogId}) => catalog && registry.get(catalogId) === catalog);
  if (!home && !registry.isOfficial(written)) throw new Error(`its catalog "${written}" is not on offer.`);
  return {...message, createSurface: {...message.createSurface, catalogId: (home ?? schemas[0]).catalogId}};
}

const createdBy = (messages: AgentMessage[]): Set<unknown> =>
  new Set(messages.flatMap((message) => member(member(message, 'createSurface'), 'surfaceId') ?? []));

/** Goes by way of Express, which both checks the example and moves it to the other version where need be. */
function translate(written: AgentMessage[], setup: Setup): {block: string; messages: AgentMessage[]} {
  const {edition, format, context} = setup;
  const given = written.map((message) => rehome(message, setup));
  const block = `<a2ui>\n${decompile(given, context.catalogs(edition), edition)}\n</a2ui>`;
  const messages: AgentMessage[] = [];
  const errors: string[] = [];
  const reader = (edition === '1.0' ? expressFormat : express09Format).read(context, {
    message: (message) => messages.push(message as AgentMessage),
    error: ({message}, cause = message) => errors.push(cause),
    prose() {},
  });
  reader.push(block);
  reader.end();
  if (errors.length) throw new Error(errors[0]);
  const [empty] = createdBy(given).difference(createdBy(messages));
  if (empty) throw new Error(`it creates the surface ${JSON.stringify(empty)}, but gives it no root.`);
  if (format !== jsonFormat) return {block, messages};
  const asWritten = given.every(({version}) => version === messages[0].version);
  return {block: `<a2ui-json>\n${JSON.stringify(asWritten ? given : messages)}\n</a2ui-json>`, messages};
}

function catalogNeeded(messages: AgentMessage[], {schemas}: Setup): string {
  const bodies = messages.map((message) => Object.values(message).find(isObject));
  const components = bodies.flatMap((body) => (member(body, 'components') ?? []) as object[]);
  const ids = [...bodies.map((body) => member(body, 'catalogId')), ...components.map((c) => member(c, '@catalogId'))];
  return (schemas.findLast(({catalogId}) => ids.includes(catalogId)) ?? schemas[0]).catalogId;
}

/** The examples that the catalogs on offer can draw. Without `capabilities` that must be all of them. */
export function lessonsOf({examples = [], capabilities}: AgentOptions, setup: Setup): Lesson[] {
  return examples.flatMap((example, index) => {
    const {description, messages: written} = Array.isArray(example) ? {description: '', messages: example} : example;
    try {
      const {block, messages} = translate(written, setup);
      return [{text: description ? `${description}\n${block}` : block, catalogId: catalogNeeded(messages, setup)}];
    } catch (cause) {
      if (capabilities) return [];
      throw new Error(`Example ${index + 1} is not valid: ${messageOf(cause)}`, {cause});
    }
  });
}

export const listLessons = (lessons: Lesson[]): string =>
  lessons.length ? ['## Examples', ...lessons.map(({text}) => text)].join('\n\n') : '';
