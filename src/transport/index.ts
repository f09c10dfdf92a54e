import {Fault, quote} from '../protocol/errors.ts';
import {a2a} from './a2a.ts';
import {agUi} from './ag-ui.ts';
import type {Connection, ConnectionOptions, Protocol, Receiver} from './connection.ts';
import {connectionFault, fail, reason} from './http.ts';
import {mcpApp} from './mcp-app.ts';
import {plain} from './plain.ts';
import {newThread, type Thread} from './thread.ts';

export {unwrapToolResult} from './payloads.ts';

const protocols = new Map<string, (options: ConnectionOptions, receiver: Receiver) => Protocol>([
  ['', plain],
  ['ag-ui', agUi],
  ['a2a', a2a],
  ['mcp-app', mcpApp],
]);

function unknownProtocol({protocol}: ConnectionOptions, receiver: Receiver): Protocol {
  const fault = connectionFault(`The protocol ${quote(protocol!)} is not "ag-ui", "a2a" or "mcp-app".`);
  const refuse = () => {
    throw fault;
  };
  return {open: () => fail(receiver, fault), twoWay: false, send: refuse, say: refuse};
}

function asFault(thrown: unknown): never {
  throw thrown instanceof Fault ? thrown : connectionFault(`The agent could not be reached: ${reason(thrown)}`);
}

function deliver(send: () => Promise<void> | void): Promise<void> | void {
  try {
    return send()?.catch(asFault);
  } catch (thrown) {
    asFault(thrown);
  }
}

/** Joins a receiver to its agent. Nothing is read before `start`. */
export function connect(
  options: ConnectionOptions,
  receiver: Receiver,
  thread: Thread = newThread(options.protocol),
): Connection {
  let busy = false;
  const status: Receiver['status'] = (status, cause) => {
    busy = status !== 'closed' && status !== 'failed';
    receiver.status(status, cause);
  };
  const protocol = (protocols.get(options.protocol ?? '') ?? unknownProtocol)(options, {...receiver, status});
  /** Aborts at the next `stop`. It also covers what is sent before `start`. */
  let life = new AbortController();
  let started = false;
  return {
    start() {
      if (started) return;
      started = true;
      protocol.open(life.signal);
    },
    stop() {
      const ending = life;
      life = new AbortController();
      started = false;
      ending.abort();
      if (!busy) return;
      busy = false;
      receiver.progress(undefined);
      receiver.status('idle');
    },
    get twoWay() {
      return protocol.twoWay;
    },
    send: (message) => deliver(() => protocol.send(message, life.signal)),
    say: (text) => deliver(() => protocol.say(text, life.signal)),
    report(message) {
      Promise.resolve()
        .then(() => protocol.send(message, life.signal))
        .catch(() => {});
    },
    resume() {},
    stopTurn() {},
    canRetry: false,
    retry() {},
    save: () => structuredClone(thread),
    dispose() {
      this.stop();
    },
    openLink: protocol.openLink && ((url) => protocol.openLink!(url, life.signal)),
  };
}
