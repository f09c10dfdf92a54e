// Messages that write data, read and written in every version.
import type {Fault} from '../protocol/errors.ts';
import {member, type Intake, type Json, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {parsePointer, toPointer, type Path} from '../protocol/pointer.ts';
import {contentsToValue, parseV08Path} from '../protocol/v0-8.ts';
import {invalid, locate} from '../protocol/validation.ts';
import type {Surface} from './surface.ts';

/**
 * Ends the path of a write that restores a visitor's edit. Empty segments drop out of a path, so any renderer takes
 * it for an ordinary write; this one also learns that the value is the visitor's. Stored snapshots depend on it.
 */
const EDIT_MARK = '///';

function readV08(contents: Json[], intake: Intake, edited: boolean): Json {
  try {
    // Typed text may look like JSON, so `v08Entry` marks what is meant as such.
    const text = member(contents[0], 'valueString');
    return edited && typeof text === 'string' && text[0] !== '\r' ? text : contentsToValue(contents, intake);
  } catch (fault) {
    throw locate(fault as Fault, 'dataModelUpdate');
  }
}

/** Applies the private copy of an `updateDataModel` or `dataModelUpdate` body. */
export function applyDataMessage({version, dialect, edits}: Surface, body: JsonObject, intake: Intake): void {
  const pointer = (body.path ?? '') as string;
  const edited = pointer.endsWith(EDIT_MARK);
  if (version && /^[^/]/.test(pointer)) throw locate(invalid(['path'], 'must start with "/"'), 'updateDataModel');
  const path = version ? parsePointer(pointer) : parseV08Path(pointer);
  const value = version ? (body.value as Json | undefined) : readV08(body.contents as Json[], intake, edited);
  try {
    if (edited) edits.visitorWrites(path, value ?? null);
    else edits.agentWrites(path, value === null && dialect.edition === '1.0' ? undefined : value);
  } catch (fault) {
    throw Object.assign(fault as Fault, {path: '/path'});
  }
}

function v08Entry(value: Json, edited: boolean): JsonObject {
  if (typeof value === 'number') return {valueNumber: value};
  if (typeof value === 'boolean') return {valueBoolean: value};
  // JSON in a string is the one form of v0.8 that holds arrays and any key. No input gives text that opens with CR.
  return value === null
    ? {}
    : {valueString: typeof value === 'string' ? value : (edited ? '\r' : '') + JSON.stringify(value)};
}

/** The message that writes a value, in a surface's own version. */
export function dataMessage({id: surfaceId, version}: Surface, path: Path, value: Json, edited = false): AgentMessage {
  const mark = edited ? EDIT_MARK : '';
  return version
    ? {version, updateDataModel: {surfaceId, path: (toPointer(path) || '/') + mark, value}}
    : {
        dataModelUpdate: {
          surfaceId,
          path: `/${path.join('/')}${mark}`,
          contents: [{key: '.', ...v08Entry(value, edited)}],
        },
      };
}
