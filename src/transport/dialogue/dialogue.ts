// What the protocols share in which each message is a run of the agent.
import {mapValues, sameJson, sizeOf} from '../../protocol/json.ts';
import type {Adapter} from '../adapter.ts';
import type {ConnectionOptions, Receiver} from '../connection.ts';
import {Silence} from '../http.ts';
import type {Thread} from '../thread.ts';
import {asTurnFault, TurnFault, type InterruptAnswer} from '../turn.ts';
import {Run} from './run.ts';
import {redact, type Secrets} from './secrets.ts';

/** How many activities, artifacts and messages are known again when they are repeated. */
const MOST_SEEN = 2000;

export interface Dialogue {
  /** Makes the turn's requests, and leaves `run.thread` fit to go on from, however they end. */
  perform(run: Run): Promise<void>;
  /** The thread that a retry starts from. What the visitor has approved once must not run twice. */
  rewind(before: Thread, after: Thread, receiver: Receiver): Thread;
  /** Memory that it holds beside the thread. */
  size?(): number;
}

const copyOf = (thread: Thread): Thread => ({
  ...thread,
  messages: [...thread.messages],
  seen: mapValues(thread.seen ?? {}, (hashes) => [...hashes]),
});

/** Forgets the oldest turns until the thread is within its size, and gives that size. */
function trim(thread: Thread, most: number): number {
  const {messages, seen = {}} = thread;
  for (const key of Object.keys(seen).slice(0, -MOST_SEEN)) delete seen[key];
  let size = sizeOf(thread);
  let forgotten = 0;
  // A history must begin with the visitor, and keep each result with its call.
  while (forgotten < messages.length && (size > most || (forgotten && messages[forgotten].role !== 'user'))) {
    size -= sizeOf(messages[forgotten]);
    forgotten++;
  }
  messages.splice(0, forgotten);
  return size;
}

/** Runs each turn on a copy of the thread, which replaces the thread unless the turn has left nothing to remember. */
export function dialogueAdapter(
  options: ConnectionOptions,
  receiver: Receiver,
  thread: Thread,
  dialogue: Dialogue,
): Adapter {
  /** The thread as it was before the last turn, for a retry. */
  let before = copyOf(thread);
  /** The thread unmasked, while a call that holds an obscured value waits for approval. Only the answer uses it. */
  let unmasked: {thread: Thread; secrets: Secrets} | undefined;
  let threadSize = sizeOf(thread);
  let held = 0;
  let disposed = false;

  function hold(running: number): void {
    const bytes = disposed ? 0 : threadSize + running + (dialogue.size?.() ?? 0);
    receiver.hold(bytes - held);
    held = bytes;
  }

  function commit(run: Run): void {
    const masked = redact(run.thread, thread, run.secrets);
    unmasked = sameJson(masked.interrupts, run.thread.interrupts)
      ? undefined
      : {thread: run.thread, secrets: run.secrets};
    threadSize = trim(masked, receiver.limits.textBytes);
    Object.assign(thread, masked);
  }

  /** Runs the turn, and decides what the thread keeps of it. */
  async function settle(run: Run): Promise<void> {
    const {applied} = receiver;
    try {
      await dialogue.perform(run);
    } catch (thrown) {
      if (disposed) throw thrown;
      run.abandon();
      // A reply that stalls after its preamble has brought nothing that could be cut off.
      const isEmpty = thrown instanceof Silence && !run.hasBegun && receiver.applied === applied;
      const fault = isEmpty ? new TurnFault('unanswered', thrown.message) : asTurnFault(thrown);
      // The model must know what the visitor has read, and what its tools have done.
      if (run.signal.aborted || run.hasEffects || fault.kind === 'cut') commit(run);
      throw fault;
    }
    run.end();
    commit(run);
    if (run.failure) throw run.failure;
  }

  return {
    async deliver(outgoing, delivery) {
      const {turn, answers} = outgoing;
      if (turn?.replaces) Object.assign(thread, {state: undefined}, dialogue.rewind(before, thread, receiver));
      else if (turn) before = copyOf(thread);
      if (!options.src) throw new TurnFault('unsent', 'Set "src" to the URL of the agent.');
      const isOpen = ({interruptId}: InterruptAnswer) => before.interrupts.some(({id}) => id === interruptId);
      if (answers && !(before.interrupts.length && answers.every(isOpen))) {
        throw new TurnFault('unsent', 'The question was closed while its answer waited.');
      }
      const start = (answers && thread.interrupts.length && unmasked) || {thread, secrets: undefined};
      const run = new Run({options, receiver, outgoing, delivery, ...start, thread: copyOf(start.thread), hold});
      if (turn && thread.interrupts.length) receiver.interrupted([]);
      try {
        await settle(run);
        hold(0);
      } catch (thrown) {
        if (held > threadSize) hold(0);
        throw thrown;
      }
    },
    dispose() {
      disposed = true;
      hold(0);
    },
  };
}
