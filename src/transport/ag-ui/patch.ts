import {applyPatch, Pointer, type Operation} from 'rfc6902';
import {sizeOf, type Json} from '../../protocol/json.ts';

export type {Operation};

/**
 * Applies a JSON Patch in place, up to the first step that fails, and gives the document, which may be a new one.
 * `count` is told how much each step adds before it does, since a few copies can fill any memory.
 */
export function patch(
  document: Json,
  steps: Operation[],
  count: (bytes: number) => void,
): {document: Json; error?: Error} {
  // The library cannot replace the root of what it is given.
  const holder = {document};
  for (const step of steps) {
    const inner = {...step, path: `/document${step.path}`};
    if ('from' in inner) inner.from = `/document${inner.from}`;
    if (inner.op === 'copy') count(sizeOf(Pointer.fromJSON(inner.from).get(holder)));
    else if ('value' in inner) count(sizeOf(inner.value));
    const [error] = applyPatch(holder, [inner]);
    if (error) return {document: holder.document, error};
  }
  return holder;
}
