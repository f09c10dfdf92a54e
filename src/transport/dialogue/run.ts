import {overLimit} from '../../protocol/errors.ts';
import {member, put} from '../../protocol/json.ts';
import type {Action, DataEcho} from '../../protocol/messages.ts';
import {abandon, type Delivery, type FinishedCall, type Outgoing} from '../adapter.ts';
import type {Channel, ConnectionOptions, Receiver} from '../connection.ts';
import type {Thread} from '../thread.ts';
import type {Interrupt, InterruptAnswer, ToolActivity, TurnFault} from '../turn.ts';
import {hasMask, secretsIn, type Secrets} from './secrets.ts';

/** The budget is told of a growing reply in steps of this many characters. */
const STEP = 2 ** 16;

/** What is counted for an entry, beside its text. */
export const ENTRY_SIZE = 64;

const UI_TAG = /<a2ui(?:-json)?>/;

interface RunOptions {
  options: ConnectionOptions;
  receiver: Receiver;
  outgoing: Outgoing;
  delivery: Delivery;
  thread: Thread;
  /** Those that `thread` still holds from the turn before. */
  secrets?: Secrets;
  hold(bytes: number): void;
}

/** One turn while it runs. */
export class Run {
  readonly options: ConnectionOptions;
  readonly receiver: Receiver;
  readonly outgoing: Outgoing;
  readonly delivery: Delivery;
  /** The turn's own copy. The messages in it are shared with earlier turns, so one must be copied before it is changed. */
  readonly thread: Thread;
  /** The action with its obscured values. */
  readonly action?: Action;
  readonly dataEcho: DataEcho;
  readonly secrets: Secrets;
  /** The calls of the turn that this one replaces, less those that have been made again. */
  readonly earlierCalls: FinishedCall[];
  /** Whether the agent has done something that a failure does not undo, such as running a tool. */
  hasEffects = false;
  /** Whether the agent has said or begun anything. */
  hasBegun = false;
  /** Fails a turn whose reply has come whole, and is kept. */
  failure?: TurnFault;
  readonly #channels = new Map<string, Channel>();
  readonly #paused: Channel[] = [];
  readonly #tools = new Map<string, ToolActivity>();
  readonly #hold: (bytes: number) => void;
  /** The end of the prose, where a tag may have begun. Undefined once one has been reported. */
  #proseTail: string | undefined = '';
  #size = 0;
  #heldSize = 0;

  constructor({options, receiver, outgoing, delivery, thread, secrets, hold}: RunOptions) {
    const {message, redacted} = outgoing;
    this.options = options;
    this.receiver = receiver;
    this.outgoing = outgoing;
    this.delivery = delivery;
    this.thread = thread;
    this.#hold = hold;
    this.earlierCalls = [...(outgoing.calls ?? [])];
    this.action = message?.action ?? message?.userAction;
    this.dataEcho = receiver.dataEcho(this.action?.surfaceId);
    const values = this.action ? secretsIn([message, this.dataEcho], [redacted, receiver.dataEcho()]) : [];
    this.secrets = secrets ?? {values};
  }

  get signal(): AbortSignal {
    return this.delivery.signal;
  }

  /** Counts what the history keeps of the reply, so that an agent that never stops talking is stopped. */
  count(bytes: number): void {
    const {limits} = this.receiver;
    this.#size += bytes;
    if (this.#size > limits.textBytes) throw overLimit('textBytes', limits, 'The text of the turn');
    if (this.#size - this.#heldSize < STEP) return;
    this.#hold(this.#size);
    this.#heldSize = this.#size;
  }

  /** An interrupt is cancelled if it has no answer, has expired, or would have its tool run on a masked value. */
  answerTo({id, expiresAt = '', input}: Interrupt): InterruptAnswer {
    const answer = this.outgoing.answers?.find(({interruptId}) => interruptId === id);
    if (!answer || answer.status === 'cancelled' || Date.parse(expiresAt) <= Date.now() || hasMask(input)) {
      return {interruptId: id, status: 'cancelled'};
    }
    return {interruptId: id, status: 'resolved', payload: answer.payload};
  }

  /** The hashes of what an activity, an artifact or a message has held. */
  seen(id: string): number[] | undefined {
    return member(this.thread.seen, id) as number[] | undefined;
  }

  remember(id: string, hashes: number[]): void {
    if (!this.seen(id)) this.count(id.length + ENTRY_SIZE);
    this.thread.seen ??= {};
    put(this.thread.seen, id, hashes);
  }

  /** Takes the next piece of the model's text. `part` tells apart the texts of one message. */
  speak(text: unknown, messageId: string, part = messageId): void {
    if (!text || typeof text !== 'string') return;
    this.hasBegun = true;
    if (!this.options.format) return this.#showProse(text, messageId);
    this.#endPausedTexts();
    const channel = this.#channels.get(part) ?? this.receiver.channel(undefined, messageId);
    this.#channels.set(part, channel);
    channel.push(text);
  }

  #showProse(text: string, messageId: string): void {
    this.receiver.prose(text, messageId);
    if (this.#proseTail === undefined) return;
    const recent = this.#proseTail + text;
    this.#proseTail = recent.slice(-'<a2ui-json'.length);
    if (!UI_TAG.test(recent)) return;
    this.#proseTail = undefined;
    const message = 'The text of the reply holds A2UI, and is shown as prose. Set the "format" attribute to draw it.';
    this.receiver.error({code: 'FORMAT_ERROR', message});
  }

  think(text: unknown, messageId: string): void {
    if (text && typeof text === 'string') this.receiver.reasoning(text, messageId);
  }

  showTool(activity: ToolActivity): void {
    if (this.#tools.get(activity.id)?.state === activity.state) return;
    if (activity.state === 'running') this.#endPausedTexts();
    this.hasBegun = true;
    this.#tools.set(activity.id, activity);
    if (activity.state === 'done') this.hasEffects = true;
    this.receiver.toolActivity(activity);
  }

  /**
   * A text has ended, but only what follows tells whether it is whole or was cut. Until then it stays open, since what
   * a cut text lacks is no error of its own.
   */
  pauseText(part: string): void {
    const channel = this.#channels.get(part);
    this.#channels.delete(part);
    if (channel) this.#paused.push(channel);
  }

  /** The texts that have ended were whole. */
  #endPausedTexts(): void {
    for (const channel of this.#paused.splice(0)) channel.end();
  }

  /** The texts so far are whole. */
  endTexts(): void {
    this.#endPausedTexts();
    for (const channel of this.#channels.values()) channel.end();
    this.#channels.clear();
  }

  /** The texts so far are cut off, and the model starts again. */
  dropTexts(): void {
    this.receiver.muted('errors', () => this.endTexts());
  }

  end(): void {
    this.endTexts();
    this.#settleTools('done');
    this.receiver.endTurn();
  }

  abandon(): void {
    abandon(this.receiver, () => this.endTexts());
    this.#settleTools('failed');
  }

  #settleTools(state: 'done' | 'failed'): void {
    for (const tool of this.#tools.values()) if (tool.state === 'running') this.showTool({...tool, state});
  }
}
