import {member, parseJson, sameJson, type Json} from '../protocol/json.ts';
import type {Receiver} from './connection.ts';
import {patch, type PatchStep} from './json-patch.ts';
import {listOf, pushUpdates} from './payloads.ts';

const operationsOf = (content: unknown) => member(content, 'a2ui_operations') ?? member(content, 'operations');

const created = (operation: Json) => member(member(operation, 'createSurface'), 'surfaceId');

/** AG-UI's activities. Each snapshot repeats all that came before it, so only its difference is applied. */
export class Activities {
  readonly #receiver: Receiver;
  readonly #contents = new Map<string | undefined, unknown>();
  /** The operations of the last tool result, which the middleware repeats in the next snapshot. */
  #fromTool: Json[] = [];

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
  }

  snapshot(id: string | undefined, content: unknown, replace = true): void {
    const known = this.#contents.get(id);
    if (!operationsOf(content) || (known && !replace)) return;
    const [before, after] = [listOf(operationsOf(known)), listOf(operationsOf(content))];
    const applied = known ? before : this.#fromTool;
    const same = after.findIndex((operation, i) => !sameJson(operation, applied[i]));
    // A second attempt may give its surface another id. An activity that only updates replaces nothing.
    const kept = new Set(after.map(created));
    const dropped = after.some(created) ? before.filter((old) => created(old) && !kept.has(created(old))) : [];
    this.#contents.set(id, content);
    this.#fromTool = [];
    pushUpdates(this.#receiver, [
      ...dropped.map((old) => ({version: member(old, 'version'), deleteSurface: {surfaceId: created(old)}})),
      ...(same < 0 ? [] : after.slice(same)),
    ]);
  }

  delta(id: string | undefined, steps: PatchStep[]): void {
    if (!this.#contents.has(id)) this.#contents.set(id, {operations: []});
    const content = this.#contents.get(id);
    for (const step of steps) {
      const [list, index] = patch(content, step);
      const operations = listOf(list?.endsWith('operations') && member(content, list));
      const changed = index ? [operations.at(index === '-' ? -1 : +index)] : operations;
      pushUpdates(this.#receiver, changed.filter(Boolean));
    }
  }

  /** Some tools encode their result twice. */
  toolResult(content: unknown): void {
    while (typeof content === 'string') content = parseJson(content);
    pushUpdates(this.#receiver, (this.#fromTool = listOf(member(content, 'a2ui_operations'))));
  }
}
