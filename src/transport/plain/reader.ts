import {parseJson} from '../../protocol/json.ts';
import {abandon} from '../adapter.ts';
import type {Channel, Receiver} from '../connection.ts';
import {opensMessage} from '../framing.ts';
import type {TurnFault} from '../turn.ts';
import {drawChunk, faultIn, isUiChunk, type UiChunk} from '../ui-chunks.ts';

/** The chunks with which the AI SDK's stream can begin. The others have names that any server might use. */
const OPENING_CHUNK = /^(?:start|text-|reasoning-|tool-input-|data-a2ui)/;

/** Reads the messages and the text of one source, or the AI SDK's chunks if that is what it gives. */
export class SourceReader {
  /** Why the AI SDK's reply was not whole. */
  fault?: TurnFault;
  readonly #receiver: Receiver;
  #channel?: Channel;
  /** Set from the AI SDK's first chunk on. */
  #messageId?: string;
  #unfinished = false;

  constructor(receiver: Receiver) {
    this.#receiver = receiver;
  }

  /** Whether the AI SDK's reply has begun and not finished. */
  get unfinished(): boolean {
    return this.#unfinished;
  }

  push(input: unknown): void {
    if (!this.#takeChunk(input)) this.#write(input);
  }

  /** Takes the data of an event or a frame. */
  pushFramed(text: string): void {
    // A message starts a line of its own, so that a broken event cannot take the next with it.
    if (opensMessage(text)) this.#write(this.#channel ? `\n${text}` : text);
    else if (text[0] !== '{' || !this.#takeChunk(parseJson(text))) this.#write(text);
  }

  /** Drops the half-read message, if there is one. */
  forget(): void {
    this.#channel = undefined;
  }

  end(): void {
    const endChannel = () => this.#channel?.end();
    if (this.fault || this.#unfinished) abandon(this.#receiver, endChannel);
    else {
      endChannel();
      this.#receiver.endTurn();
    }
    this.forget();
  }

  #write(input: unknown): void {
    this.#channel ??= this.#receiver.channel(undefined, this.#messageId);
    this.#channel.push(input);
  }

  #takeChunk(value: unknown): value is UiChunk {
    if (!isUiChunk(value)) return false;
    const {type, delta, messageId, errorText} = value;
    if (this.#messageId === undefined && !OPENING_CHUNK.test(type) && !errorText) return false;
    if (type === 'start') this.fault = undefined;
    this.#messageId = messageId ?? this.#messageId ?? 'reply';
    if (type === 'text-delta' && delta) this.#write(String(delta));
    if (type === 'reasoning-delta' && delta) this.#receiver.reasoning(String(delta), this.#messageId);
    if (type === 'start-step' || type === 'text-start') this.#unfinished = true;
    if (type.startsWith('finish')) this.#unfinished = false;
    drawChunk(value, this.#receiver);
    this.fault ??= faultIn(value);
    return true;
  }
}
