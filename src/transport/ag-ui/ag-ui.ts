// AG-UI: each turn is a run on one thread, and one more for each time that it calls the page's tools.
import {member, parseJson, type Json} from '../../protocol/json.ts';
import type {CreateAdapter} from '../adapter.ts';
import type {Receiver} from '../connection.ts';
import {dialogueAdapter} from '../dialogue/dialogue.ts';
import {callTool, declareTools, inRounds, pageTool} from '../dialogue/page-tools.ts';
import type {Run} from '../dialogue/run.ts';
import {postToAgent, readJson} from '../dialogue/read-json.ts';
import {contextOf, notesOf, userMessageOf, type UserMessage} from '../dialogue/user-message.ts';
import {operationsIn, pushUpdates} from '../payloads.ts';
import type {Thread} from '../thread.ts';
import {TurnFault, type Interrupt} from '../turn.ts';
import {uuid} from '../uuid.ts';
import {Activities} from './activities.ts';
import type {Message, RunEvent, ToolCall} from './events.ts';
import {History} from './history.ts';
import {catalogNotes, RENDER_TOOL} from './offer.ts';
import {Reply} from './reply.ts';

function contentOf({text, files}: UserMessage): Json {
  if (!files.length) return text;
  const parts = files.map(({name, mediaType, url}) => ({
    type: /^(?:image|audio|video)(?=\/)/.exec(mediaType)?.[0] ?? 'document',
    source: {type: 'data', mimeType: mediaType, value: url.slice(url.indexOf(',') + 1)},
    metadata: {filename: name},
  }));
  return [{type: 'text', text}, ...parts];
}

function addUserMessage(run: Run, history: History): void {
  const said = userMessageOf(run);
  // The middleware tells the model of an action itself.
  if (!said || (run.action && run.thread.middleware && !said.files.length)) return;
  const id = uuid();
  history.add({id, role: 'user', content: contentOf(said)});
  const redacted = userMessageOf(run, run.outgoing.turn?.action) ?? said;
  run.secrets.redactedMessage = {id, role: 'user', content: contentOf(redacted)};
}

const argumentsOf = (call: ToolCall) => parseJson(call.function.arguments || '{}');

const callsOfPage = (run: Run, history: History): ToolCall[] =>
  history.unanswered.filter((call) => pageTool(run, call.function.name));

const isAsked = ({thread}: Run, id: string): boolean => thread.interrupts.some(({toolCallId}) => toolCallId === id);

function showAnswer(run: Run, interrupt: Interrupt): void {
  const {toolCallId: id, toolName: name} = interrupt;
  const {status, payload} = run.answerTo(interrupt);
  const isDeclined = status === 'cancelled' || member(payload, 'approved') === false;
  if (id && name) run.showTool({id, name, state: isDeclined ? 'declined' : 'running'});
}

/** Adds what the call that an interrupt is about would do. */
function withCall(run: Run, history: History, interrupt: Interrupt): Interrupt {
  const call = history.call(interrupt.toolCallId);
  if (!call) return interrupt;
  run.showTool({id: call.id, name: call.function.name, state: 'waiting'});
  return {...interrupt, toolName: call.function.name, input: argumentsOf(call)};
}

/** Gives the results that are the page's to give, and tells whether the agent waits for them. */
async function answerCalls(run: Run, history: History): Promise<boolean> {
  for (const call of history.unanswered) {
    if (call.function.name === RENDER_TOOL.name) history.answer(call.id, '{"status":"rendered"}');
  }
  const calls = callsOfPage(run, history).filter(({id}) => !isAsked(run, id));
  for (const call of calls) {
    const result = await callTool(run, call.id, call.function.name, argumentsOf(call));
    if (result.error !== undefined) history.answer(call.id, JSON.stringify(result), result);
    else history.answer(call.id, typeof result.output === 'string' ? result.output : JSON.stringify(result.output));
  }
  return calls.length > 0;
}

/** Models refuse a history with a call that has no result, which a server may leave behind a closed interrupt. */
function closeCalls(run: Run, history: History, interrupts: Interrupt[]): void {
  for (const interrupt of interrupts) {
    const {toolCallId: id} = interrupt;
    if (!id || !history.call(id) || history.isAnswered(id) || isAsked(run, id)) continue;
    const {status, payload} = run.answerTo(interrupt);
    history.answer(id, JSON.stringify({status, payload}));
  }
}

async function runRounds(run: Run, history: History, activities: Activities): Promise<void> {
  const {options, thread, action} = run;
  const resume = thread.interrupts.map((interrupt) => run.answerTo(interrupt));
  addUserMessage(run, history);
  const context = [...catalogNotes(run.receiver), ...notesOf(run, await contextOf(run))];
  // With a format, the model writes its interface as text.
  const tools = [...(options.format ? [] : [RENDER_TOOL]), ...declareTools(run)];
  for (const interrupt of thread.interrupts) showAnswer(run, interrupt);

  await inRounds(async (isFirst) => {
    const reply = new Reply(run, history, activities);
    const input = {
      threadId: thread.id,
      runId: uuid(),
      messages: history.messages,
      tools,
      context,
      state: thread.state ?? {},
      forwardedProps: isFirst ? {...(action && {a2uiAction: {userAction: action}}), ...run.dataEcho} : {},
      ...(isFirst && resume.length > 0 && {resume}),
    };
    await readJson<RunEvent>(run, postToAgent(run, input), {
      take(event) {
        reply.take(event);
        return reply.finished;
      },
      isUrgent: () => Boolean(action) || reply.interrupts.length > 0 || callsOfPage(run, history).length > 0,
    });
    if (!reply.finished) throw new TurnFault('cut', 'The reply ended before RUN_FINISHED.');
    run.failure = reply.failure;
    run.endTexts();
    thread.interrupts = reply.interrupts.map((interrupt) => withCall(run, history, interrupt));
    return (await answerCalls(run, history)) && !thread.interrupts.length;
  });
}

/** A server takes the answers to its interrupts once, so a retry goes on from the results that they have led to. */
function rewind(before: Thread, after: Thread, receiver: Receiver): Thread {
  const closed = before.interrupts.filter(({id}) => !after.interrupts.some((open) => open.id === id));
  if (!closed.length) return before;
  const results = after.messages.filter(({toolCallId: id}) => id && closed.some(({toolCallId}) => toolCallId === id));
  for (const {content} of results) pushUpdates(receiver, operationsIn(content));
  return {...before, state: after.state, messages: [...before.messages, ...results], interrupts: []};
}

export const createAdapter: CreateAdapter = (options, receiver, thread) => {
  const activities = new Activities();
  thread.id ??= uuid();
  return dialogueAdapter(options, receiver, thread, {
    size: () => activities.size,
    rewind,
    async perform(run) {
      const history = new History(run.thread.messages as Message[]);
      const {interrupts} = run.thread;
      let isWhole = false;
      try {
        await runRounds(run, history, activities);
        isWhole = true;
      } finally {
        closeCalls(run, history, interrupts);
        if (!isWhole) history.dropUnanswered();
        run.thread.messages = history.messages;
      }
    },
  });
};
