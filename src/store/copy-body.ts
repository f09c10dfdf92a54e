import type {Fault} from '../protocol/errors.ts';
import {put, type Intake, type Json, type JsonObject} from '../protocol/json.ts';

/** One component of a message: the sender's object, our copy or the reason why there is none, and its size. */
export interface Copy {
  sent: Json;
  copy: Json | Fault;
  size: number;
}

/** Private copies of the parts of a message. Throws if it is too large; a component that is no JSON fails alone. */
export function copyBody(body: JsonObject, intake: Intake): {settings: JsonObject; data?: Json; components: Copy[]} {
  const settings: JsonObject = {};
  for (const key in body) {
    if (key === 'components' || key === 'dataModel' || body[key] === undefined) continue;
    intake.size += key.length;
    put(settings, key, intake.copy(body[key]));
  }
  const data = body.dataModel && intake.copy(body.dataModel);
  const components: Copy[] = [];
  for (const sent of Array.isArray(body.components) ? body.components : []) {
    const start = intake.size;
    let copy;
    try {
      copy = intake.copy(sent);
    } catch (fault) {
      if (intake.full) throw fault;
      copy = fault as Fault;
    }
    components.push({sent, copy, size: intake.size - start});
  }
  return {settings, data, components};
}
