import {overLimit} from '../../protocol/errors.ts';
import {member, sizeOf, type Json} from '../../protocol/json.ts';
import type {Run} from '../dialogue/run.ts';
import {hash} from '../hash.ts';
import {listOf, pushUpdates} from '../payloads.ts';
import {patch, type Operation} from './patch.ts';

const operationsOf = (content: unknown) => member(content, 'a2ui_operations') ?? member(content, 'operations');

const created = (operation: Json) => member(member(operation, 'createSurface'), 'surfaceId');

const isReplayed = (operation: Json) =>
  ['createSurface', 'updateDataModel', 'dataModelUpdate'].some((name) => member(operation, name));

const hashOf = (operation: Json) => hash(JSON.stringify(operation));

/** AG-UI's activities. Each snapshot repeats all that came before it, so only its difference is applied. */
export class Activities {
  /** The size of the contents that are kept. */
  size = 0;
  /** What a delta may change, the most recent last. */
  readonly #contents = new Map<string, {content: Json; size: number}>();
  /** The operations of the last tool result, which the middleware repeats in the next snapshot. */
  #fromTool: number[] = [];

  snapshot(run: Run, id: string, content: Json | undefined, replace = true): void {
    if (!content || !operationsOf(content) || (run.seen(id) && !replace)) return;
    const before = listOf(operationsOf(this.#contentOf(run, id)));
    const after = listOf(operationsOf(content));
    // A second attempt may give its surface another id. An activity that only updates replaces nothing.
    const kept = new Set(after.map(created));
    const dropped = after.some(created) ? before.filter((old) => created(old) && !kept.has(created(old))) : [];
    const deletions = dropped.map((old) => ({
      version: member(old, 'version'),
      deleteSurface: {surfaceId: created(old)},
    }));
    pushUpdates(run.receiver, deletions);
    this.#keep(run, id, content, sizeOf(content));
    this.#drawDifference(run, id, after);
  }

  delta(run: Run, id: string, steps: Operation[]): void {
    const {receiver} = run;
    const known = this.#contentOf(run, id);
    let content: Json = known ?? {[steps[0]?.path.startsWith('/a2ui_') ? 'a2ui_operations' : 'operations']: []};
    let size = known ? (this.#contents.get(id)?.size ?? 0) : 0;
    const grow = (bytes: number) => {
      size += bytes;
      if (size > receiver.limits.textBytes) throw overLimit('textBytes', receiver.limits, 'An activity');
    };
    for (const step of steps) {
      const {document, error} = patch(content, [step], grow);
      content = document;
      if (error) {
        receiver.error({code: 'AGENT_ERROR', message: `An ACTIVITY_DELTA does not apply: ${error.message}`});
        break;
      }
      const operations = listOf(operationsOf(content));
      const [, index, inside] = /^\/\w*operations\/(-|\d+)(\/)?/.exec(step.path) ?? [];
      if (index === '-' || inside || (index && step.op === 'replace')) {
        const position = index === '-' ? operations.length - 1 : Number(index);
        const hashes = run.seen(id) ?? [];
        hashes[position] = hashOf(operations[position]);
        run.remember(id, hashes);
        pushUpdates(receiver, [operations[position]]);
      } else this.#drawDifference(run, id, operations);
    }
    this.#keep(run, id, content, size);
  }

  toolResult(run: Run, operations: Json[]): void {
    this.#fromTool = operations.map(hashOf);
    pushUpdates(run.receiver, operations);
  }

  /** What a turn that was taken back has left counts for nothing. */
  #contentOf(run: Run, id: string): Json | undefined {
    return run.seen(id) && this.#contents.get(id)?.content;
  }

  #drawDifference(run: Run, id: string, operations: Json[]): void {
    const applied = run.seen(id) ?? this.#fromTool;
    const hashes = operations.map(hashOf);
    const different = hashes.findIndex((key, index) => key !== applied[index]);
    const same = different < 0 ? hashes.length : different;
    const hasOnlyGrown = same === applied.length || applied === this.#fromTool;
    run.remember(id, hashes);
    this.#fromTool = [];
    // One that has changed what it said is a replay, and its writes count only as a whole.
    const due = operations.filter((operation, index) => index >= same || (!hasOnlyGrown && isReplayed(operation)));
    pushUpdates(run.receiver, due);
  }

  #keep(run: Run, id: string, content: Json, size: number): void {
    this.size += size - (this.#contents.get(id)?.size ?? 0);
    this.#contents.delete(id);
    this.#contents.set(id, {content, size});
    for (const [oldest, entry] of this.#contents) {
      if (this.size <= run.receiver.limits.messageBytes || oldest === id) break;
      this.#contents.delete(oldest);
      this.size -= entry.size;
    }
  }
}
