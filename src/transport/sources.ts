import {member} from '../protocol/json.ts';
import type {ConnectionOptions, Inlet, Receiver, Source} from './connection.ts';
import {Feed} from './feed.ts';
import {checkStream, connectionFault, fail, inTime, isEventStream} from './http.ts';
import {drain, END_OF_EVENT, eventParser, isBytes, type Next} from './read.ts';

type Port = MessagePort | Worker | BroadcastChannel;

/** The `readyState` of a socket or an `EventSource`. */
const CONNECTING = 0;
const OPEN = 1;

const listen = (target: EventTarget, signal: AbortSignal, type: string, hear: (event: MessageEvent) => void) =>
  target.addEventListener(type, hear as EventListener, {signal});

/** Takes the frames of a socket or a port: objects, text or bytes. */
function frames(feed: Feed): (data: unknown) => void {
  const decoder = new TextDecoder();
  return (data) => {
    if (isBytes(data)) data = decoder.decode(data, {stream: true});
    if (typeof data === 'string') feed.event({data});
    else feed.push(data);
  };
}

function portInlet(port: Port, feed: Feed, receiver: Receiver): Inlet {
  const take = frames(feed);
  // On a broadcast channel, what other pages say to the agent is heard too.
  const fromPeer = (data: unknown) =>
    'name' in port &&
    ['action', 'userAction', 'error', 'callAgentFunction', 'rendererFunctionResponse'].some((key) => member(data, key));
  return {
    open(signal) {
      listen(port, signal, 'message', ({data}) => fromPeer(data) || take(data));
      // An exception inside a running worker has a message; a script that did not load has none.
      listen(
        port,
        signal,
        'error',
        (event) => 'message' in event || fail(receiver, 'The worker could not be started.'),
      );
      (port as MessagePort).start?.();
      receiver.status('open');
    },
    send: (message) => port.postMessage(message),
  };
}

function socketInlet(socket: WebSocket, feed: Feed, receiver: Receiver): Inlet {
  const take = frames(feed);
  /** Set from the first blob on: they are read asynchronously, and what follows must wait its turn. */
  let backlog: Promise<void> | undefined;
  const inOrder = (task: () => Promise<void> | void) => (backlog &&= backlog.then(task)) ?? task();
  const closed = () => {
    feed.end();
    receiver.status('closed');
  };
  const write = (text: string) => {
    if (socket.readyState !== OPEN) throw connectionFault('The WebSocket is closed.');
    socket.send(text);
  };
  return {
    open(signal) {
      listen(socket, signal, 'open', () => receiver.status('open'));
      listen(socket, signal, 'message', ({data}) => {
        if (!(data instanceof Blob)) return inOrder(() => take(data));
        backlog ??= Promise.resolve();
        inOrder(() => data.arrayBuffer().then(take));
      });
      listen(socket, signal, 'close', (event) => {
        const {wasClean, code} = event as Event as CloseEvent;
        inOrder(() =>
          wasClean && [1000, 1001, 1005].includes(code)
            ? closed()
            : fail(receiver, `The WebSocket closed with code ${code}.`),
        );
      });
      receiver.status((['connecting', 'open', 'closed', 'closed'] as const)[socket.readyState]);
    },
    send(message, signal) {
      const text = JSON.stringify(message);
      if (socket.readyState !== CONNECTING) return write(text);
      const settled = new Promise((resolve) =>
        ['open', 'close'].forEach((type) => listen(socket, signal, type, resolve)),
      );
      return inTime(settled, signal).then(() => write(text));
    },
  };
}

function eventSourceInlet(source: EventSource, feed: Feed, options: ConnectionOptions, receiver: Receiver): Inlet {
  const showState = () => {
    if (source.readyState === CONNECTING) return receiver.status(feed.applied ? 'reconnecting' : 'connecting');
    if (source.readyState === OPEN) return receiver.status('open');
    // An EventSource does not tell a 204 from a refusal.
    if (!feed.applied) return fail(receiver, 'The EventSource closed before it gave a message.');
    feed.end();
    receiver.status('closed');
  };
  return {
    open(signal) {
      // It may have reconnected while nobody listened.
      if (feed.applied) receiver.resumed();
      listen(source, signal, 'open', () => {
        if (feed.applied) feed.restart();
        showState();
      });
      listen(source, signal, 'error', showState);
      for (const name of new Set(options.events)) {
        listen(source, signal, name, ({data, lastEventId}) => {
          // `lastEventId` lingers on events that have no id of their own.
          if (typeof data === 'string') feed.event({data, id: lastEventId === feed.lastId ? undefined : lastEventId});
        });
      }
      showState();
    },
  };
}

/** Reads a source that can be read only once, so `stop` pauses it. */
function pulledInlet(
  source: Response | ReadableStream | AsyncIterable<unknown>,
  feed: Feed,
  receiver: Receiver,
): Inlet {
  let signal: AbortSignal;
  let resume: (() => void) | undefined;
  let reader: ReadableStreamDefaultReader | undefined;
  let started = false;
  const gate = () => (signal.aborted ? new Promise<void>((resolve) => (resume = resolve)) : undefined);

  const pull =
    (stream: ReadableStream): Next =>
    async () => {
      for (;;) {
        while (signal.aborted) await gate();
        const current = (reader ??= stream.getReader());
        try {
          return await current.read();
        } catch (thrown) {
          // Releasing the lock rejects the read, and loses nothing.
          if (current === reader) throw thrown;
        }
      }
    };

  async function read(): Promise<void> {
    const push = (piece: unknown) => feed.push(piece);
    if ('getReader' in source) return drain(pull(source), gate, push);
    if ('headers' in source && 'ok' in source) {
      checkStream(source);
      const parse = isEventStream(source) ? eventParser(receiver, (event) => feed.event(event)) : undefined;
      if (source.body) await drain(pull(source.body), gate, parse ?? push);
      return parse?.(END_OF_EVENT);
    }
    if (!(Symbol.asyncIterator in source))
      throw connectionFault('The source is not a stream, a port, a socket or an async iterable.');
    const iterator = source[Symbol.asyncIterator]();
    return drain(async () => iterator.next(), gate, push);
  }

  const inlet = {
    over: false,
    open(current: AbortSignal) {
      if (inlet.over) return;
      signal = current;
      signal.addEventListener('abort', () => {
        // The page can cancel a stream only while it is not locked.
        reader?.releaseLock();
        reader = undefined;
      });
      receiver.status('open');
      if (started) return resume?.();
      started = true;
      read().then(
        () => {
          inlet.over = true;
          feed.end();
          receiver.status('closed');
        },
        async (thrown) => {
          await gate();
          inlet.over = true;
          fail(receiver, thrown);
        },
      );
    },
  };
  return inlet;
}

/** Tells the kinds apart by their members, so that polyfills and objects of other frames work. */
export function sourceInlet(given: Source, options: ConnectionOptions, receiver: Receiver): Inlet {
  const source: Source = Object(given);
  const feed = new Feed(receiver);
  if ('postMessage' in source) return portInlet(source, feed, receiver);
  if ('send' in source) return socketInlet(source, feed, receiver);
  if ('readyState' in source) return eventSourceInlet(source, feed, options, receiver);
  return pulledInlet(source, feed, receiver);
}
