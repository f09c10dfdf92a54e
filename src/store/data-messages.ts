// Messages that write data.
import type {Fault} from '../protocol/errors.ts';
import type {Intake, Json, JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import type {Path} from '../protocol/pointer.ts';
import type {SavedEdit} from './surface-data.ts';
import type {Surface} from './surface.ts';

type Kind = SavedEdit['kind'];

/** What ends the path of a write that restores the visitor's layer. Stored snapshots depend on these. */
const MARKS: Record<Kind, string> = {edit: '///', handedOver: '////', items: '/////'};

const kindOf = (mark: string): Kind => (Object.keys(MARKS) as Kind[]).find((kind) => MARKS[kind] === mark) ?? 'edit';

/** Applies the private copy of a data message's body. */
export function applyDataMessage({codec, data}: Surface, body: JsonObject, intake: Intake): void {
  const {path, value, mark} = codec.readWrite(body, intake);
  try {
    if (mark && path.length) data.restore({path, value: value ?? null, kind: kindOf(mark)});
    else data.write(path, value);
  } catch (fault) {
    throw Object.assign(fault as Fault, {path: '/path'});
  }
}

/** The message that writes a value, in a surface's own version. */
export const dataMessage = ({id, codec}: Surface, path: Path, value: Json, kind?: Kind): AgentMessage =>
  codec.writeMessage(id, {path, value, mark: kind && MARKS[kind]});
