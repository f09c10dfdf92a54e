import {quote} from '../protocol/errors.ts';
import {clone} from '../protocol/json.ts';
import type {RendererMessage} from '../protocol/messages.ts';
import {OnDemand} from '../protocol/on-demand.ts';
import {fail, type Adapter, type CreateAdapter, type Delivery, type Outgoing} from './adapter.ts';
import type {Connection, ConnectionOptions, Receiver} from './connection.ts';
import {ErrorReports} from './error-reports.ts';
import {plain, type Plain} from './plain/index.ts';
import {newThread, type Thread} from './thread.ts';
import {agentFault, asTurnFault, TurnFault, type InterruptAnswer, type TurnEnd} from './turn.ts';
import {TurnQueue} from './turn-queue.ts';

export {unwrapToolResult} from './payloads.ts';

const adapters = new Map<string, OnDemand<{createAdapter: CreateAdapter}>>([
  ['ag-ui', new OnDemand('The AG-UI adapter', () => import('./ag-ui/ag-ui.ts'))],
  ['a2a', new OnDemand('The A2A adapter', () => import('./a2a/a2a.ts'))],
  ['ai-sdk', new OnDemand('The AI SDK adapter', () => import('./ai-sdk/ai-sdk.ts'))],
  ['mcp-app', new OnDemand('The MCP Apps adapter', () => import('./mcp-app/mcp-app.ts'))],
]);

/** Some errors are found only as a reply is drawn. A repair waits this many milliseconds for them. */
const REPAIR_DELAY = 50;

class AgentConnection implements Connection {
  readonly #options: ConnectionOptions;
  readonly #receiver: Receiver;
  readonly #thread: Thread;
  readonly #turns: TurnQueue;
  readonly #errors = new ErrorReports();
  /** Present unless a protocol is spoken. */
  readonly #plain?: Plain;
  /** Whether each message costs a run of the agent. */
  readonly #takesTurns: boolean;
  #adapter?: Adapter;
  /** Aborts at the next `stop`. It also covers what is sent before `start`. */
  #life = new AbortController();
  #started = false;
  /** Whether the status tells of something that `stop` would end. */
  #active = false;
  #repairTimer?: ReturnType<typeof setTimeout>;

  constructor(options: ConnectionOptions, receiver: Receiver, thread: Thread) {
    const {protocol, source} = options;
    this.#options = options;
    this.#thread = thread;
    const status: Receiver['status'] = (status, cause) => {
      this.#active = status !== 'closed' && status !== 'failed';
      receiver.status(status, cause);
    };
    this.#receiver = Object.create(receiver, {status: {value: status}});
    // The AI SDK's stream is recognised in any source.
    if (!protocol || (protocol === 'ai-sdk' && source)) this.#plain = plain(options, this.#receiver);
    this.#adapter = this.#plain;
    this.#takesTurns = !this.#plain && protocol !== 'mcp-app';
    this.#turns = new TurnQueue(this.#receiver, {
      oneAtATime: this.#takesTurns,
      setsStatus: (outgoing) => this.#plain?.setsStatus(outgoing) ?? this.#takesTurns,
      deliver: (outgoing, delivery) => this.#deliver(outgoing, delivery),
      ended: (outgoing, end) => this.#ended(outgoing, end),
    });
  }

  get twoWay(): boolean {
    return this.#plain?.twoWay ?? true;
  }

  get canRetry(): boolean {
    return this.#turns.canRetry;
  }

  get openLink(): Connection['openLink'] {
    const open = this.#adapter?.openLink;
    return open && ((url) => open(url, this.#life.signal));
  }

  start(): void {
    if (this.#started) return;
    this.#started = true;
    const {signal} = this.#life;
    if (this.#adapter) return this.#adapter.open?.(signal);
    this.#load().then(
      (adapter) => {
        if (!signal.aborted) adapter.open?.(signal);
      },
      (thrown) => {
        // A turn that waited for the adapter tells of the failure itself.
        if (!signal.aborted && this.#turns.idle && !this.canRetry) fail(this.#receiver, thrown);
      },
    );
  }

  stop(): void {
    const ending = this.#life;
    this.#life = new AbortController();
    this.#started = false;
    clearTimeout(this.#repairTimer);
    ending.abort();
    if (!this.#active) return;
    this.#receiver.progress(undefined);
    this.#receiver.status('idle');
    this.#active = false;
  }

  dispose(): void {
    this.stop();
    this.#adapter?.dispose?.();
  }

  send(message: RendererMessage, redacted = message): Promise<void> | void {
    const action = redacted.action ?? redacted.userAction;
    return this.#submit({turn: action && {cause: 'action', action}, message, redacted});
  }

  say(text: string): Promise<void> | void {
    if (!this.twoWay) throw new TurnFault('unsent', 'There is no way to the agent: set "action" or a two-way source.');
    return this.#submit({turn: {cause: 'text', text}});
  }

  resume(answers: InterruptAnswer[]): Promise<void> | void {
    const open = this.#thread.interrupts.map(({id}) => id);
    if (!open.length) throw new TurnFault('unsent', 'The agent waits for no answer.');
    const stray = answers.find(({interruptId}) => !open.includes(interruptId));
    if (stray) throw new TurnFault('unsent', `There is no open interrupt ${quote(String(stray.interruptId))}.`);
    return this.#submit({turn: {cause: 'resume'}, answers});
  }

  report(message: RendererMessage, costly: boolean): void {
    const isNews = this.#errors.add(message, costly);
    if (this.#takesTurns) return this.#planRepair();
    this.#errors.take();
    if (isNews) void this.#submitQuietly({message});
  }

  stopTurn(): void {
    this.#errors.endRepairs();
    this.#turns.stop();
  }

  retry(): Promise<void> | void {
    return this.#turns.retry(this.#life.signal);
  }

  save(): Thread {
    return clone(this.#thread);
  }

  #submit(outgoing: Outgoing): Promise<void> | void {
    const {signal} = this.#life;
    if (!this.#plain || this.#options.action) return this.#turns.run(outgoing, signal);
    if (outgoing.turn) this.#errors.visitorActed();
    try {
      return this.#plain.write(outgoing, signal);
    } catch (thrown) {
      throw asTurnFault(thrown);
    }
  }

  async #submitQuietly(outgoing: Outgoing): Promise<void> {
    try {
      await this.#submit(outgoing);
    } catch {
      // The page has heard of the errors already, and hears how a turn has ended.
    }
  }

  async #load(): Promise<Adapter> {
    const {protocol = ''} = this.#options;
    const part = adapters.get(protocol);
    if (!part) {
      const known = [...adapters.keys()].map(quote).join(', ');
      throw new TurnFault('unsent', `The protocol ${quote(protocol)} is not ${known}.`);
    }
    const {createAdapter} = await part.load();
    this.#adapter ??= createAdapter(this.#options, this.#receiver, this.#thread);
    return this.#adapter;
  }

  async #deliver(outgoing: Outgoing, delivery: Delivery): Promise<void> {
    const {turn} = outgoing;
    const errors = this.#errors;
    const isRepair = turn?.cause === 'repair';
    if (turn && !isRepair) errors.visitorActed();
    const pending = turn && errors.take();
    // A retry tells of the same errors as before. Those of the turn that it replaces are taken back with it.
    outgoing.errors ??= pending;
    const adapter = this.#adapter ?? (await this.#load());
    delivery.signal.throwIfAborted();
    const {losses} = errors;
    const {applied} = this.#receiver;
    await adapter.deliver(outgoing, delivery);
    const changedNothing = applied === this.#receiver.applied;
    if (isRepair && !this.#thread.interrupts.length && (errors.losses > losses || changedNothing)) {
      throw agentFault('The agent was told of its errors, and did not repair its interface.');
    }
  }

  #ended({turn}: Outgoing, {outcome}: TurnEnd): void {
    const {interrupts} = this.#thread;
    if (turn && outcome !== 'done') this.#errors.endRepairs();
    this.#planRepair();
    // A message that waits will cancel them.
    if (turn && interrupts.length && this.#turns.idle) this.#receiver.interrupted(clone(interrupts));
  }

  #planRepair(): void {
    clearTimeout(this.#repairTimer);
    if (!this.#errors.needRepair) return;
    this.#repairTimer = setTimeout(() => {
      // Any new message would cancel an open question.
      if (!this.#errors.needRepair || !this.#turns.idle || this.#thread.interrupts.length) return;
      this.#errors.endRepairs();
      void this.#submitQuietly({turn: {cause: 'repair'}});
    }, REPAIR_DELAY);
  }
}

/** Joins a receiver to its agent. Nothing is read before `start`. */
export const connect = (
  options: ConnectionOptions,
  receiver: Receiver,
  thread: Thread = newThread(options.protocol),
): Connection => new AgentConnection(options, receiver, thread);
