import type {JsonObject} from '../../protocol/json.ts';
import type {RendererMessage} from '../../protocol/messages.ts';
import type {Adapter, Outgoing} from '../adapter.ts';
import type {ConnectionOptions, Receiver} from '../connection.ts';
import {checkStatus, inTime, post} from '../http.ts';
import {uuid} from '../uuid.ts';
import {readReply, startOf} from './reply.ts';
import {sourceInlet} from './sources.ts';
import {streamInlet} from './stream.ts';

export interface Plain extends Adapter {
  readonly twoWay: boolean;
  /** While there is a stream, the status is that of the stream. */
  setsStatus(outgoing: Outgoing): boolean;
  /** Sends through a two-way source, where no reply belongs to a message. */
  write(outgoing: Outgoing, signal: AbortSignal): Promise<void> | void;
}

function wireMessage({message, turn}: Outgoing): RendererMessage {
  if (message) return message;
  const timestamp = new Date().toISOString();
  const context = {text: turn?.text ?? ''};
  return {version: 'v0.9', action: {name: 'message', surfaceId: '', sourceComponentId: '', timestamp, context}};
}

/** A2UI with no protocol around it: messages come from `source` or `src`, and go to `action` or a two-way source. */
export function plain(options: ConnectionOptions, receiver: Receiver): Plain {
  const {src, source} = options;
  const inlet = source ? sourceInlet(source, options, receiver) : src ? streamInlet(src, options, receiver) : undefined;
  let hasSpoken = false;
  let refusesMetadata = false;

  /** The action with the data of the surfaces that ask for it, in the one place or the other. */
  function withData(message: RendererMessage): RendererMessage {
    const {action} = message;
    if (!action) return message;
    const extensions = receiver.dataEcho(action.surfaceId || undefined);
    if (!Object.keys(extensions).length) return message;
    const place = refusesMetadata
      ? {context: {...action.context, ...(extensions as JsonObject)}}
      : {metadata: {extensions}};
    return {...message, action: {...action, ...place}};
  }

  async function request(message: RendererMessage, signal: AbortSignal): Promise<Response> {
    const body = withData(message);
    const posted = post(options.fetch, options.action ?? '', body, signal);
    const response = await inTime(posted, signal, receiver.limits.replyTimeout);
    if (refusesMetadata || body === message || ![400, 422].includes(response.status)) return response;
    // Older agents know no `metadata` in an action. One that says so has done nothing yet.
    refusesMetadata = /\bmetadata\b(?!"\s*:)/.test(await startOf(response, signal, receiver));
    return refusesMetadata ? request(message, signal) : response;
  }

  return {
    open: (signal) => inlet?.open(signal),
    get twoWay() {
      return Boolean(options.action || inlet?.send);
    },
    setsStatus({turn}) {
      hasSpoken ||= turn?.cause === 'text';
      return !inlet || (Boolean(inlet.over) && hasSpoken);
    },
    write: (outgoing, signal) => inlet?.send?.(withData(wireMessage(outgoing)), signal),
    async deliver(outgoing, {signal, opened}) {
      const response = await request(wireMessage(outgoing), signal);
      checkStatus(response);
      opened();
      const {format} = options;
      const expectsProse = Boolean(format) || outgoing.turn?.cause === 'text';
      const hadContent = await readReply(response, signal, receiver, {format, expectsProse, messageId: uuid()});
      // While the stream is live, what the reply lacks may still come from there.
      if (hadContent && (!inlet || inlet.over)) receiver.endTurn();
    },
  };
}
