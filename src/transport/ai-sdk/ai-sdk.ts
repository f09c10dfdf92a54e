// The Vercel AI SDK's UI message stream: each turn posts the whole history, and gets the assistant's next message.
import {clone, member, sizeOf, type Json, type JsonObject} from '../../protocol/json.ts';
import type {CreateAdapter} from '../adapter.ts';
import type {Receiver} from '../connection.ts';
import {dialogueAdapter} from '../dialogue/dialogue.ts';
import {callTool, declareTools, inRounds, pageTool} from '../dialogue/page-tools.ts';
import type {Run} from '../dialogue/run.ts';
import {postToAgent, readJson} from '../dialogue/read-json.ts';
import {contextOf, notesOf, userMessageOf, type Note, type UserMessage} from '../dialogue/user-message.ts';
import {operationsIn, pushUpdates} from '../payloads.ts';
import type {Thread} from '../thread.ts';
import {agentFault, asTurnFault, TurnFault, type Interrupt, type ToolActivity} from '../turn.ts';
import {drawChunk, faultIn, isUiChunk} from '../ui-chunks.ts';
import {uuid} from '../uuid.ts';
import {MessageBuilder, toolNameOf, type Chunk, type Part, type UiMessage} from './message.ts';

const userMessage = (id: string, {text, files}: UserMessage): UiMessage => ({
  id,
  role: 'user',
  parts: [
    ...files.map(({name, mediaType, url}) => ({type: 'file', mediaType, filename: name, url})),
    {type: 'text', text},
  ],
});

/** A stock route gives the model nothing but the messages, so the notes go with the visitor's last one. */
function withNotes(messages: UiMessage[], notes: Note[]): UiMessage[] {
  const index = messages.findLastIndex(({role}) => role === 'user');
  if (index < 0 || !notes.length) return messages;
  const parts = notes.map(({description, value}) => ({type: 'text', text: `[${description}: ${value}]`}));
  return messages.with(index, {...messages[index], parts: [...messages[index].parts, ...parts]});
}

function stateOf({state, approval, preliminary}: Part): ToolActivity['state'] {
  if (approval?.approved === false) return 'declined';
  if (state === 'approval-requested') return 'waiting';
  if (state === 'output-error') return 'failed';
  return state === 'output-available' && !preliminary ? 'done' : 'running';
}

const showTool = (run: Run, part: Part): void =>
  run.showTool({id: part.toolCallId ?? '', name: toolNameOf(part), state: stateOf(part)});

const isApproved = ({state, approval}: Part): boolean => state === 'approval-responded' && Boolean(approval?.approved);

const hasResult = ({state = ''}: Part): boolean => state.startsWith('output');

function interruptOf(part: Part): Interrupt | undefined {
  const {state, approval, toolCallId, input} = part;
  if (state !== 'approval-requested' || !approval) return undefined;
  const message = approval.requestReason;
  return {id: approval.id, reason: 'tool_call', message, toolCallId, toolName: toolNameOf(part), input};
}

const interruptsIn = (parts: Part[]): Interrupt[] => parts.flatMap((part) => interruptOf(part) ?? []);

function answerApprovals(run: Run, {parts}: UiMessage): void {
  for (const part of parts) {
    const interrupt = interruptOf(part);
    if (!interrupt) continue;
    const {payload} = run.answerTo(interrupt);
    const approved = payload === true || member(payload, 'approved') === true;
    const reason = member(payload, 'reason');
    part.state = 'approval-responded';
    part.approval = {...part.approval, id: interrupt.id, approved, ...(typeof reason === 'string' && {reason})};
    showTool(run, part);
  }
}

/** Models refuse a history with a call that has no result. An approved call may be running, and must not be forgotten. */
function closeCalls(run: Run, message: UiMessage, thrown: unknown): void {
  const {kind} = asTurnFault(thrown);
  if (run.signal.aborted || kind === 'cut' || kind === 'unanswered') {
    for (const part of message.parts.filter(isApproved)) {
      part.state = 'output-error';
      part.errorText = 'The reply ended before the result of this call came. The tool may have run.';
      run.hasEffects = true;
    }
  }
  message.parts = message.parts.filter((part) => !part.toolCallId || hasResult(part));
}

/** Runs the calls that the server has left to the page, and tells whether there were any. */
async function answerCalls(run: Run, {parts}: UiMessage): Promise<boolean> {
  const calls = parts.filter(
    (part) =>
      !part.providerExecuted &&
      (part.state === 'input-available' || (isApproved(part) && pageTool(run, toolNameOf(part)))),
  );
  for (const part of calls) {
    const result = await callTool(run, part.toolCallId ?? '', toolNameOf(part), part.input ?? {});
    if (result.error === undefined) Object.assign(part, {state: 'output-available', output: result.output});
    else Object.assign(part, {state: 'output-error', errorText: result.error});
  }
  return calls.length > 0;
}

/** Reads one reply into the message, and tells whether it held anything for the visitor. */
async function readReply(run: Run, builder: MessageBuilder, body: object): Promise<boolean> {
  let finished = false;
  let began = false;
  let answered = false;
  let fault: TurnFault | undefined;
  await readJson<Json>(run, postToAgent(run, body), {
    take(value) {
      if (!isUiChunk(value)) return finished;
      const chunk: Chunk = value;
      const {type, id = '', delta} = chunk;
      began = true;
      const tool = builder.take(chunk);
      run.count(delta?.length ?? sizeOf(value) - builder.replacedSize);
      if (tool) showTool(run, tool);
      if (type === 'text-delta') run.speak(delta, builder.message.id, id);
      else if (type === 'reasoning-delta') run.think(delta, builder.message.id);
      else if (type === 'text-end') run.pauseText(id);
      else if (type === 'reset-step') run.dropTexts();
      else if (type === 'start-step' || type === 'start') finished = false;
      else if (type === 'finish') finished = true;
      drawChunk(chunk, run.receiver);
      answered ||= Boolean(tool) || type.startsWith('data-') || (type === 'text-delta' && Boolean(delta?.trim()));
      // What follows an error may still take back what the turn has drawn.
      fault ??= faultIn(chunk);
      return finished || Boolean(fault);
    },
    // A server may merge further streams into its reply after the first has finished.
    isUrgent: () => Boolean(fault),
  });
  if (fault) throw fault;
  if (!began) throw new TurnFault('unanswered', "The reply holds nothing of the AI SDK's UI message stream.");
  if (!finished) throw new TurnFault('cut', 'The reply ended before its "finish" chunk.');
  return answered;
}

async function perform(run: Run): Promise<void> {
  const {thread, outgoing} = run;
  const messages = thread.messages as UiMessage[];
  const said = userMessageOf(run);
  const waiting = said ? undefined : messages.pop();
  const builder = new MessageBuilder(waiting ? clone(waiting) : {id: uuid(), role: 'assistant', parts: []});
  const {message} = builder;
  if (said) {
    const id = uuid();
    messages.push(userMessage(id, said));
    run.secrets.redactedMessage = userMessage(id, userMessageOf(run, outgoing.turn?.action) ?? said) as JsonObject;
    for (const {toolCallId: id = '', toolName: name = ''} of thread.interrupts) {
      run.showTool({id, name, state: 'declined'});
    }
  }
  thread.interrupts = [];
  let answered = !said;
  try {
    answerApprovals(run, message);
    await answerCalls(run, message);
    const context = await contextOf(run);
    const history = withNotes(messages, notesOf(run, context));
    const tools = declareTools(run).map(({name, ...tool}) => [name, tool]);
    await inRounds(async (isFirst) => {
      const continues = !isFirst || !said;
      const body = {
        id: thread.id,
        messages: continues ? [...history, message] : history,
        trigger: !continues && outgoing.turn?.replaces ? 'regenerate-message' : 'submit-message',
        messageId: continues ? message.id : undefined,
        context: context ?? undefined,
        tools: tools.length ? Object.fromEntries(tools) : undefined,
        ...run.dataEcho,
      };
      if (await readReply(run, builder, body)) answered = true;
      run.endTexts();
      const hasResults = await answerCalls(run, message);
      thread.interrupts = interruptsIn(message.parts);
      return hasResults && !thread.interrupts.length;
    });
    if (!answered) throw agentFault('The model gave an empty reply.', 'unanswered');
  } catch (thrown) {
    closeCalls(run, message, thrown);
    thread.interrupts = [];
    throw thrown;
  } finally {
    if (message.parts.some(({type, text}) => type !== 'step-start' && text !== '')) messages.push(message);
  }
}

/** A retry of an approval goes on from the results that it has led to. */
function rewind(before: Thread, after: Thread, receiver: Receiver): Thread {
  const asking = before.messages.at(-1) as UiMessage | undefined;
  if (!asking || !before.interrupts.length) return before;
  const results = (after.messages.at(-1) as UiMessage | undefined)?.parts.filter(hasResult);
  const parts = asking.parts.map((part) => {
    const result = interruptOf(part) && results?.find(({approval}) => approval?.id === part.approval?.id);
    pushUpdates(receiver, operationsIn(result?.output));
    return result ?? part;
  });
  const messages = before.messages.with(-1, {...asking, parts} as JsonObject);
  return {...before, messages, interrupts: interruptsIn(parts)};
}

export const createAdapter: CreateAdapter = (options, receiver, thread) => {
  thread.id ??= uuid();
  return dialogueAdapter(options, receiver, thread, {perform, rewind});
};
