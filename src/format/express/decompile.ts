import type {CatalogSchema} from '../../protocol/catalog-schema.ts';
import {quote} from '../../protocol/errors.ts';
import {isObject, member, type Json, type JsonObject} from '../../protocol/json.ts';
import type {AgentMessage, Edition} from '../../protocol/messages.ts';
import {toPointer} from '../../protocol/pointer.ts';
import {keywords, pathOf, Writer} from './writer.ts';

function statementsOf(message: JsonObject, writer: Writer, catalogs: CatalogSchema[]): string[] {
  const bodies = message as Record<string, JsonObject>;
  const {createSurface, updateComponents, updateDataModel, deleteSurface, callRendererFunction} = bodies;
  const components = (body: JsonObject): string[] =>
    ((body.components ?? []) as JsonObject[]).map((component) => writer.component(component));
  const fields = (model: Json | undefined): string[] =>
    Object.entries(model ?? {}).map(([key, value]) => `${pathOf(toPointer([key]))} = ${writer.value(value)}`);
  if (createSurface) {
    const {surfaceId, catalogId, sendDataModel, theme, metadata, dataModel} = createSurface;
    const extensions = member(metadata, 'extensions');
    const parts = [
      writer.value(surfaceId),
      ...(catalogId === undefined || catalogId === catalogs[0].catalogId ? [] : [writer.value(catalogId)]),
      ...keywords([
        ['sendDataModel', sendDataModel === true && 'true'],
        ['theme', theme !== undefined && writer.value(theme)],
        ['extensions', extensions !== undefined && writer.value(extensions)],
      ]),
    ];
    return [`surface(${parts.join(', ')})`, ...components(createSurface), ...fields(dataModel)];
  }
  if (updateComponents) return components(updateComponents);
  if (deleteSurface) return [`deleteSurface(${writer.value(deleteSurface.surfaceId)})`];
  if (callRendererFunction) {
    const {callFunction, functionCallId} = callRendererFunction;
    return [writer.call(callFunction as JsonObject, `functionCallId=${writer.value(functionCallId)}`)];
  }
  if (!updateDataModel) throw new Error(`Express cannot say ${Object.keys(message).map(quote).join(', ')}.`);
  return [`${pathOf((updateDataModel.path as string) || '/')} = ${writer.value(updateDataModel.value ?? null)}`];
}

/**
 * Writes v0.9 or 1.0 messages as an Express program, without its tags. The program is for `edition`, by default that
 * of the messages, and so are the `catalogs`, the default one first. Throws on a name that none of them has.
 */
export function decompile(messages: AgentMessage[], catalogs: CatalogSchema[], edition?: Edition): string {
  const all = messages as JsonObject[];
  const bodyOf = (message: JsonObject): JsonObject => Object.values(message).find(isObject) ?? {};
  const bySurface = Map.groupBy(all, (message) => bodyOf(message).surfaceId);
  const writers = new Map<Json | undefined, Writer>();
  function writerFor(surfaceId: Json): Writer {
    const own = bySurface.get(surfaceId) ?? [];
    const bodies = own.map(bodyOf);
    const ids = bodies.flatMap(({components = []}) => (components as JsonObject[]).map(({id}) => id as string));
    const catalogId = bodies.find((body) => body.catalogId)?.catalogId as string | undefined;
    return new Writer(catalogs, catalogId, own, ids, edition);
  }
  let current: Json | undefined;
  return all
    .flatMap((message) => {
      const {surfaceId} = bodyOf(message);
      const writer = writers.get(surfaceId) ?? writerFor(surfaceId);
      writers.set(surfaceId, writer);
      const lines = statementsOf(message, writer, catalogs);
      const updates = message.updateComponents || message.updateDataModel;
      if (updates && surfaceId !== current) lines.unshift(`surface(${writer.value(surfaceId)}, update=true)`);
      if (updates || message.createSurface) current = surfaceId;
      return lines;
    })
    .join('\n');
}
