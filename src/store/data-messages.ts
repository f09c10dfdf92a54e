// Messages that write data.
import type {Fault} from '../protocol/errors.ts';
import type {Intake, Json, JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Path} from '../protocol/pointer.ts';
import type {Surface} from './surface.ts';

/** Marks a write that restores a visitor's edit. */
const EDIT_MARK = '///';

/** Applies the private copy of a data message's body. */
export function applyDataMessage({codec, edits}: Surface, body: JsonObject, intake: Intake): void {
  const {path, value, mark} = codec.readWrite(body, intake);
  try {
    if (mark) edits.visitorWrites(path, value ?? null);
    else edits.agentWrites(path, value);
  } catch (fault) {
    throw Object.assign(fault as Fault, {path: '/path'});
  }
}

/** The message that writes a value, in a surface's own version. */
export const dataMessage = ({id, codec}: Surface, path: Path, value: Json, edited = false): AgentMessage =>
  codec.writeMessage(id, {path, value, mark: edited ? EDIT_MARK : undefined});
