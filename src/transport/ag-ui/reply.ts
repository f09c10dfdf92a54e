import {clone, member, sizeOf, type Json} from '../../protocol/json.ts';
import {ENTRY_SIZE, type Run} from '../dialogue/run.ts';
import {operationsIn} from '../payloads.ts';
import {agentFault, type Interrupt, type TurnFault} from '../turn.ts';
import {uuid} from '../uuid.ts';
import type {Activities} from './activities.ts';
import type {RunEvent, ToolCall} from './events.ts';
import type {History} from './history.ts';
import {offeredCatalog, RENDER_TOOL, renderActivity} from './offer.ts';
import {patch, type Operation} from './patch.ts';

const ACTIVITY = 'a2ui-surface';

/** Reads the events of one request. */
export class Reply {
  finished = false;
  interrupts: Interrupt[] = [];
  /** The run goes on after its interface has failed: the agent may explain, or try again. */
  failure?: TurnFault;
  readonly #run: Run;
  readonly #history: History;
  readonly #activities: Activities;
  /** Calls of the render tool whose arguments may still grow. */
  readonly #undrawn = new Set<string>();
  /** The middleware announces each call of the render tool as an activity, and passes on the call as well. */
  #announced = false;
  #drawnByMiddleware = false;
  #ownsState = false;

  constructor(run: Run, history: History, activities: Activities) {
    this.#run = run;
    this.#history = history;
    this.#activities = activities;
  }

  take(event: RunEvent): void {
    const {type, delta} = event;
    const run = this.#run;
    if (typeof delta === 'string') run.count(delta.length);
    if (/^(?:TEXT|REASONING|TOOL)_/.test(type)) {
      if (delta === undefined) run.count(sizeOf(event as unknown as Json));
      // A server that has taken the answers to its interrupts does not want them again.
      if (run.thread.interrupts.length) run.hasEffects = true;
    }
    if (run.hasEffects) run.thread.interrupts = [];
    switch (type) {
      case 'RUN_STARTED':
        this.finished = false;
        return this.#history.addMissing(event.input?.messages ?? []);
      case 'RUN_FINISHED':
        return this.#finish(event);
      case 'RUN_ERROR':
        throw agentFault(`The agent failed: ${event.message}`);
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK':
      case 'TEXT_MESSAGE_END': {
        const {id, role} = this.#history.recordText(event, 'assistant');
        if (role === 'assistant') run.speak(delta, id);
        if (type === 'TEXT_MESSAGE_END') run.pauseText(id);
        return;
      }
      case 'REASONING_MESSAGE_START':
      case 'REASONING_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CHUNK':
      case 'REASONING_MESSAGE_END':
        return run.think(delta, this.#history.recordText(event, 'reasoning').id);
      case 'REASONING_ENCRYPTED_VALUE':
        return this.#history.recordEncrypted(event);
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_CHUNK':
      case 'TOOL_CALL_END':
        return this.#toolCall(event);
      case 'TOOL_CALL_RESULT':
        return this.#toolResult(event);
      case 'STATE_SNAPSHOT':
        run.thread.state = event.snapshot;
        return;
      case 'STATE_DELTA':
        return this.#changeState(delta as Operation[]);
      case 'MESSAGES_SNAPSHOT':
        this.#history.replace(event.messages ?? []);
        for (const {id, activityType, content} of event.messages ?? []) {
          if (activityType === ACTIVITY) this.#activities.snapshot(run, id, content);
        }
        return;
      case 'ACTIVITY_SNAPSHOT':
        if (event.activityType === ACTIVITY) this.#activity(event.messageId ?? '', event.content, event.replace);
        return;
      case 'ACTIVITY_DELTA':
        if (event.activityType === ACTIVITY) this.#activities.delta(run, event.messageId ?? '', event.patch ?? []);
    }
  }

  #finish({outcome}: RunEvent): void {
    if (outcome?.type === 'cancelled') throw agentFault('The run was cancelled on the server.', 'cut');
    this.finished = true;
    for (const id of this.#undrawn) this.#draw(this.#history.call(id));
    this.interrupts = (outcome?.interrupts ?? []).map((interrupt) => ({...interrupt, id: String(interrupt.id)}));
  }

  #toolCall(event: RunEvent): void {
    const call = this.#history.recordCall(event);
    if (!call) return;
    const {name} = call.function;
    if (event.toolCallName) this.#run.count(ENTRY_SIZE);
    if (name !== RENDER_TOOL.name) return this.#run.showTool({id: call.id, name, state: 'running'});
    if (event.type === 'TOOL_CALL_END') return this.#draw(call);
    if (!this.#undrawn.has(call.id) && !this.#announced) this.#run.receiver.progress('building');
    this.#undrawn.add(call.id);
  }

  #toolResult({toolCallId = '', messageId: id = uuid(), content = '', metadata, subagentRunId}: RunEvent): void {
    const call = this.#history.call(toolCallId);
    const name = call?.function.name;
    this.#history.answer(toolCallId, content, {id, metadata, subagentRunId});
    if (name === RENDER_TOOL.name) this.#draw(call);
    else if (name) this.#run.showTool({id: toolCallId, name, state: 'done'});
    if (!this.#drawnByMiddleware) this.#activities.toolResult(this.#run, operationsIn(content));
  }

  #draw(call: ToolCall | undefined): void {
    if (!call || !this.#undrawn.delete(call.id) || this.#announced) return;
    this.#activity(call.id, renderActivity(call.function.arguments, offeredCatalog(this.#run.receiver)));
  }

  #activity(id: string, content: Json | undefined, replace?: boolean): void {
    const status = member(content, 'status');
    const isBusy = status === 'building' || status === 'retrying';
    this.#announced ||= isBusy;
    this.#drawnByMiddleware ||= this.#announced && !status;
    if (isBusy || id.startsWith(`${ACTIVITY}-`)) this.#run.thread.middleware = true;
    const cause = member(content, 'error') ?? `its run ended while it was still ${status}.`;
    this.failure =
      isBusy || status === 'failed' ? agentFault(`The agent could not build its interface: ${cause}`) : undefined;
    this.#run.receiver.progress(isBusy ? status : undefined);
    this.#activities.snapshot(this.#run, id, content, replace);
  }

  #changeState(steps: Operation[]): void {
    const {thread, receiver} = this.#run;
    const state = thread.state ?? {};
    // A patch applies whole or not at all, and earlier turns share the state.
    const target = this.#ownsState && steps.length === 1 ? state : clone(state);
    const {document, error} = patch(target, steps, (bytes) => this.#run.count(bytes));
    if (error) return receiver.error({code: 'AGENT_ERROR', message: `A STATE_DELTA does not apply: ${error.message}`});
    thread.state = document;
    this.#ownsState = true;
  }
}
