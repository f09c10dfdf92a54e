import {member} from '../../protocol/json.ts';
import {fail} from '../adapter.ts';
import type {ConnectionOptions, Receiver, Source} from '../connection.ts';
import {checkStream, inTime, isEventStream} from '../http.ts';
import {isBytes, read, type Input} from '../read.ts';
import {TurnFault} from '../turn.ts';
import {Feed} from './feed.ts';
import type {Inlet} from './inlet.ts';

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
      listen(port, signal, 'error', (event) => {
        if (!('message' in event)) fail(receiver, 'The worker could not be started.');
      });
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
  const inOrder = (task: () => Promise<void> | void) => {
    if (backlog) backlog = backlog.then(task);
    else void task();
  };
  const write = (text: string) => {
    if (socket.readyState !== OPEN) throw new TurnFault('unsent', 'The WebSocket is closed.');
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
            ? feed.close()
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
      return inTime(settled, signal, receiver.limits.replyTimeout, 'unsent').then(() => write(text));
    },
  };
}

function eventSourceInlet(source: EventSource, feed: Feed, options: ConnectionOptions, receiver: Receiver): Inlet {
  const showState = () => {
    if (source.readyState === CONNECTING) return receiver.status(feed.applied ? 'reconnecting' : 'connecting');
    if (source.readyState === OPEN) return receiver.status('open');
    // An EventSource does not tell a 204 from a refusal.
    if (!feed.applied) return fail(receiver, 'The EventSource closed before it gave a message.');
    feed.close();
  };
  return {
    open(signal) {
      // It may have reconnected while nobody listened.
      if (feed.applied) receiver.resumed();
      listen(source, signal, 'open', () => {
        if (feed.applied) feed.restart(signal);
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

  function ready(): Promise<void> | undefined {
    if (!signal.aborted) return undefined;
    const {promise, resolve} = Promise.withResolvers<void>();
    resume = resolve;
    return promise;
  }

  async function pull(stream: ReadableStream): ReturnType<Input['next']> {
    for (;;) {
      while (signal.aborted) await ready();
      reader ??= stream.getReader();
      const current = reader;
      try {
        return await current.read();
      } catch (thrown) {
        // Releasing the lock rejects the read, and loses nothing.
        if (current === reader) throw thrown;
      }
    }
  }

  function inputOf(): Input {
    if ('getReader' in source) return {next: () => pull(source), ready};
    if ('headers' in source && 'ok' in source) {
      checkStream(source);
      const body = source.body ?? new Blob().stream();
      return {next: () => pull(body), ready, isEventStream: isEventStream(source)};
    }
    if (!(Symbol.asyncIterator in source)) {
      throw new Error('The source is not a stream, a port, a socket or an async iterable.');
    }
    const iterator = source[Symbol.asyncIterator]();
    return {next: async () => iterator.next(), ready};
  }

  async function readAll(): Promise<void> {
    const push = (piece: unknown) => feed.push(piece);
    await read(inputOf(), {text: push, value: push, event: (event) => feed.event(event)}, receiver);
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
      readAll().then(
        () => {
          inlet.over = true;
          feed.close();
        },
        async (thrown) => {
          await ready();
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
