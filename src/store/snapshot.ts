import {isContainer} from '../protocol/data-write.ts';
import type {Definition} from '../protocol/definition.ts';
import {
  clone,
  isObject,
  keysOf,
  mapValues,
  put,
  sameJson,
  sizeOf,
  type Json,
  type JsonObject,
} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Path} from '../protocol/pointer.ts';
import {dataMessage} from './data-messages.ts';
import type {Surface} from './surface.ts';

/** A component as it was sent, less the literal value of an obscured field. */
function withoutSecret({source, traits: {obscured}, properties: {value}}: Definition): JsonObject {
  const secret = value?.kind === 'literal' ? value.value : value?.kind === 'binding' ? value.initial : undefined;
  const blank = (item: Json, key: string): Json => {
    if (isObject(item)) return key === 'label' ? item : mapValues(item, blank);
    return item === secret && /^(?:value|text|literalString)$/.test(key) ? '' : item;
  };
  return obscured && secret ? mapValues(source, blank) : source;
}

/** Whether one piece of JSON text would lose the order of a v0.8 map somewhere in the value. */
const isOrdered = (live: Json | undefined): boolean =>
  isObject(live) && (!sameJson(keysOf(live), Object.keys(live)) || Object.values(live).some(isOrdered));

/** Writes of the agent's data: one, or one for each member where that would be too large or lose an order. */
function dataMessages(surface: Surface, path: Path, value: Json, room: number): AgentMessage[] {
  const live = surface.data.get(path);
  const splits =
    isContainer(value) &&
    isContainer(live) &&
    (sizeOf(value) > room || (surface.codec.mapsAreLists && isOrdered(live)));
  if (!splits) return [dataMessage(surface, path, value)];
  const members = value as JsonObject;
  const keys = [...new Set([...keysOf(live), ...Object.keys(members)])].filter((key) => Object.hasOwn(members, key));
  // A path cannot name every key, and 1.0 cannot write null.
  const stays = (key: string): boolean => !surface.codec.canName(key) || members[key] === null;
  const shell = (Array.isArray(value) ? [] : {}) as JsonObject;
  for (const key of keys.filter(stays)) put(shell, key, members[key]);
  return [
    dataMessage(surface, path, shell),
    ...keys.flatMap((key) => (stays(key) ? [] : dataMessages(surface, [...path, key], members[key], room))),
  ];
}

/** The agent's data comes first and the visitor's edits after it, so that a restored surface can tell them apart. */
function dataAndEdits(surface: Surface, room: number): AgentMessage[] {
  const {data, edits} = surface.data.save();
  return [
    ...dataMessages(surface, [], data, room),
    ...edits.map(({path, value, kind}) => dataMessage(surface, path, value, kind)),
  ];
}

/** Plain messages, in the surface's own version, that rebuild it. */
export function snapshot(surface: Surface): AgentMessage[] {
  const {id: surfaceId, codec, creation, definitions, drawnRootId} = surface;
  // Escapes and separators can make JSON text several times longer than `sizeOf` says.
  const room = surface.limits.messageBytes / 4;
  const sources = [...[...definitions.values()].map(withoutSecret), ...surface.held.map(([source]) => source)];
  const batches: Json[][] = [];
  let size = Infinity;
  for (const source of sources) {
    const itsSize = sizeOf(source);
    size += itsSize;
    if (size > room) {
      batches.push([]);
      size = itsSize;
    }
    batches.at(-1)?.push(source);
  }
  const content = [
    ...dataAndEdits(surface, room),
    ...batches.map((components) => codec.componentsMessage(surfaceId, components)),
  ];
  const root = definitions.get(drawnRootId);
  return clone(codec.surfaceMessages(creation, root && withoutSecret(root), content));
}
