import type {Envelope} from '../protocol/envelope.ts';
import type {A2uiError} from '../protocol/errors.ts';
import {clone, isObject, member, type Json, type JsonObject} from '../protocol/json.ts';
import type {AgentMessage} from '../protocol/messages.ts';
import {parsePointer} from '../protocol/pointer.ts';

/** What became of one message. */
export class Outcome {
  readonly errors: A2uiError[] = [];
  /** Absent if the message was refused whole, or waits for its surface or its catalog. */
  envelope: Envelope | undefined;
  /** Pointers to the parts of the body that were refused. */
  readonly refused: string[] = [];
  /** The index that errors give to its first component. */
  readonly firstComponent: number;

  constructor(firstComponent: number) {
    this.firstComponent = firstComponent;
  }

  /** A copy of the message, cut down to what was taken. Undefined if nothing was. */
  accepted(): AgentMessage | undefined {
    if (!this.envelope) return undefined;
    const {operation, codec} = this.envelope;
    const body = clone(this.envelope.body);
    const leftOut = this.errors.flatMap(({code, harmless, path}) =>
      code === 'VALIDATION_FAILED' && harmless && path ? [path] : [],
    );
    for (const pointer of [...leftOut, ...this.refused]) this.#remove(body, parsePointer(pointer));
    if (Array.isArray(body.components)) {
      // Of two with one id, the last counts.
      const byId = new Map(body.components.filter(isObject).map((component) => [component.id, component]));
      if (byId.size) body.components = [...byId.values()];
      else if (operation === 'createSurface' && !this.firstComponent) delete body.components;
      else return undefined;
    }
    return {...(codec.version && {version: codec.version}), [operation]: body} as AgentMessage;
  }

  #remove(body: JsonObject, path: string[]): void {
    if (path[0] === 'components' && path.length > 1) path[1] = String(Number(path[1]) - this.firstComponent);
    const holder = path.slice(0, -1).reduce<Json | undefined>(member, body);
    if (typeof holder === 'object' && holder) delete (holder as JsonObject)[path.at(-1)!];
  }
}
