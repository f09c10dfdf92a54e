import {toError} from '../protocol/errors.ts';
import type {RendererMessage} from '../protocol/messages.ts';
import type {ConnectionOptions, Protocol, Receiver} from './connection.ts';
import {checkStatus, connectionFault, inTime, post, scoped} from './http.ts';
import {readReply} from './reply.ts';
import {sourceInlet} from './sources.ts';
import {streamInlet} from './stream.ts';

/** A2UI with no protocol around it: messages come from `source` or `src`, and go to `action` or a two-way source. */
export function plain(options: ConnectionOptions, receiver: Receiver): Protocol {
  const {src, source} = options;
  const inlet = source ? sourceInlet(source, options, receiver) : src ? streamInlet(src, options, receiver) : undefined;

  /** Resolves once the server has accepted the message; its reply may go on streaming. */
  const postTo = (url: string, message: RendererMessage, parent: AbortSignal) =>
    new Promise<void>((delivered, undelivered) => {
      scoped(parent, async (signal) => {
        const response = await inTime(post(options.fetch, url, message, signal), signal);
        checkStatus(response);
        delivered();
        try {
          // While the stream is live, what the reply lacks may still come from there.
          if ((await readReply(response, signal, receiver, options.format)) && (!inlet || inlet.over))
            receiver.endTurn();
        } catch (thrown) {
          if (!signal.aborted) receiver.error(toError(thrown, 'CONNECTION_FAILED'));
        }
      }).catch(undelivered);
    });

  const protocol: Protocol = {
    open: (signal) => inlet?.open(signal),
    get twoWay() {
      return Boolean(options.action || inlet?.send);
    },
    send(message, signal) {
      const extensions = message.action && receiver.dataEcho();
      if (extensions && Object.keys(extensions).length) {
        message = {...message, action: {...message.action, metadata: {extensions}}} as RendererMessage;
      }
      return options.action ? postTo(options.action, message, signal) : inlet?.send?.(message, signal);
    },
    say(text, signal) {
      if (!protocol.twoWay) throw connectionFault('There is no way to the agent: set "action" or a two-way source.');
      const timestamp = new Date().toISOString();
      const action = {name: 'message', surfaceId: '', sourceComponentId: '', timestamp, context: {text}};
      return protocol.send({version: 'v0.9', action}, signal);
    },
  };
  return protocol;
}
