// A2A: each turn is a message, and the task that it starts or carries on.
import {messageOf} from '../../protocol/errors.ts';
import {STOPPED, type CreateAdapter} from '../adapter.ts';
import {dialogueAdapter} from '../dialogue/dialogue.ts';
import type {Run} from '../dialogue/run.ts';
import {readJson} from '../dialogue/read-json.ts';
import {contextOf} from '../dialogue/user-message.ts';
import {pause, Silence} from '../http.ts';
import {agentFault, TurnFault} from '../turn.ts';
import {discover, type Agent} from './card.ts';
import {messageParams, request, type Method, type Params} from './requests.ts';
import {TaskReader, type Item} from './task.ts';

/** JSON-RPC's "no such method", and A2A's "unsupported operation". */
const UNSUPPORTED = [-32601, -32004];

/** The wait before each look at a task that is still working, in milliseconds. */
const REJOIN_WAIT = 500;
const MOST_FAILED_REJOINS = 3;
const CANCEL_PATIENCE = 10_000;

type Result = Item & {task?: Item; message?: Item; statusUpdate?: Item; artifactUpdate?: Item};

/** Over HTTP+JSON, the result is the reply itself. */
type Reply = Result & {result?: Result; error?: {code?: number; message: string}};

/** Makes one request, and tells whether the agent supports its method. One that is refused has done nothing. */
async function call(run: Run, agent: Agent, task: TaskReader, method: Method, params: Params): Promise<boolean> {
  let answered = false;
  let supported = true;
  await readJson<Reply>(run, (signal) => request(run.options, agent, method, params, signal), {
    take(reply) {
      const {error} = reply;
      const result = agent.rest ? reply : reply.result;
      if (error?.code) {
        const isOptional = method === 'subscribe' || (method === 'stream' && !run.thread.taskId);
        supported = answered || !isOptional || !UNSUPPORTED.includes(error.code);
        const cause = `The agent answered with error ${error.code}: ${error.message}`;
        if (supported) throw agentFault(cause, answered ? 'failed' : 'refused');
      } else if (result) {
        answered = true;
        task.take(result.task ?? result.message ?? result.statusUpdate ?? result.artifactUpdate ?? result);
      }
      return task.ended;
    },
    isUrgent: () => true,
  });
  if (supported && !answered) throw new TurnFault('unanswered', 'The reply holds no A2A result.');
  return supported;
}

/** Follows a task whose reply has ended before it has: by subscribing, and failing that by asking. */
async function rejoin(run: Run, agent: Agent, task: TaskReader): Promise<void> {
  const params = {id: task.id};
  const {replyTimeout} = run.receiver.limits;
  let subscribes = agent.streaming;
  let failures = 0;
  let lastNews = Date.now();
  while (task.isWorking) {
    await pause(REJOIN_WAIT * 2 ** failures, run.signal);
    const {news} = task;
    try {
      // A task that has ended meanwhile takes no subscription.
      subscribes &&= await call(run, agent, task, 'subscribe', params);
      if (!subscribes) await call(run, agent, task, 'get', params);
    } catch (thrown) {
      if (run.signal.aborted || !task.isWorking || thrown instanceof Silence) throw thrown;
      if (thrown instanceof TurnFault && thrown.kind === 'refused') subscribes = false;
      failures++;
      if (task.news === news && failures >= MOST_FAILED_REJOINS) {
        throw new TurnFault(
          'cut',
          `The reply ended while the task was working, and could not be rejoined. ${messageOf(thrown)}`,
        );
      }
    }
    if (task.news > news) {
      failures = 0;
      lastNews = Date.now();
    } else if (Date.now() - lastNews > replyTimeout) {
      throw new TurnFault('cut', `The task has had nothing new for ${replyTimeout / 1000} s.`);
    }
  }
}

export const createAdapter: CreateAdapter = (options, receiver, thread) => {
  /** Kept only once it has worked: the card may have been out of reach. */
  let known: Agent | undefined;
  /** Messages use the agent's own spelling. */
  let mimeType = 'application/a2ui+json';

  async function send(run: Run, agent: Agent, task: TaskReader): Promise<void> {
    const {turn, message, errors = []} = run.outgoing;
    const context = (await contextOf(run)) ?? undefined;
    const metadata = {...receiver.capabilities(agent.inlineCatalogs), ...run.dataEcho, context};
    const members = {contextId: run.thread.id, taskId: run.thread.taskId, metadata};
    const contents = [message ?? turn?.text ?? [], errors].flat();
    const params = messageParams(agent, members, contents, mimeType);
    try {
      agent.streaming &&= await call(run, agent, task, 'stream', params);
      if (!agent.streaming) await call(run, agent, task, 'send', params);
    } catch (thrown) {
      const broke = thrown instanceof TurnFault && thrown.kind === 'cut' && !(thrown instanceof Silence);
      if (!broke || !task.isWorking || !task.id) throw thrown;
    }
    if (task.id) await rejoin(run, agent, task);
  }

  async function perform(run: Run): Promise<void> {
    const agent = known ?? (await discover(options, run.signal));
    const task = new TaskReader(run);
    try {
      await send(run, agent, task);
      known = agent;
    } catch (thrown) {
      const id = task.id ?? run.thread.taskId;
      const wasStopped = run.signal.reason === STOPPED;
      if (wasStopped && id) {
        // The turn is over for the visitor, whatever becomes of this.
        request(options, agent, 'cancel', {id}, AbortSignal.timeout(CANCEL_PATIENCE)).catch(() => {});
      }
      // The task may be over, and would then refuse every later message.
      if (wasStopped || (thrown instanceof TurnFault && thrown.code === 'AGENT_ERROR')) run.thread.taskId = undefined;
      // The server keeps the conversation, so the ids that it has given hold however the turn has ended.
      run.hasEffects = true;
      throw thrown;
    } finally {
      mimeType = task.mimeType ?? mimeType;
    }
  }

  // The history is the server's, so a retry cannot go back in it.
  return dialogueAdapter(options, receiver, thread, {perform, rewind: ({seen}, after) => ({...after, seen})});
};
