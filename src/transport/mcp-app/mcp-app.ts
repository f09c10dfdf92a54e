// MCP Apps: the element is inside a host's frame, and speaks JSON-RPC with its parent.
import {messageOf, toError} from '../../protocol/errors.ts';
import {member, type Json} from '../../protocol/json.ts';
import type {Action} from '../../protocol/messages.ts';
import {fail, STOPPED, type CreateAdapter} from '../adapter.ts';
import {contextOf} from '../dialogue/user-message.ts';
import {inTime} from '../http.ts';
import {listOf, pushUpdates, resourcePayloads, unwrapToolResult} from '../payloads.ts';
import {agentFault, TurnFault} from '../turn.ts';
import {uuid} from '../uuid.ts';
import {hostLook, watchHeight} from './frame.ts';

interface Rpc {
  jsonrpc?: string;
  id?: string | number;
  method?: string;
  params?: Json;
  result?: Json;
  error?: {code: number; message: string};
}

const NOTIFICATION = 'ui/notifications/';

/** How hosts and servers say that there is no tool `a2ui_action`, as opposed to a table that was not found. */
const NO_ACTION_TOOL =
  /(?:unknown|no such|unrecognized|invalid) tool\b|not (?:white|allow).?listed|\b(?:tool|a2ui_action)\W+(?:is |was )?(?:not (?:found|allowed|available|registered)|disabled|does not exist)/i;

const outsideFrame = () => new TurnFault('unsent', 'An MCP App must be inside the frame of a host.');

const textOf = (result: unknown) =>
  listOf(member(result, 'content'))
    .map((block) => member(block, 'text'))
    .filter(Boolean)
    .join('\n');

function checked(result: Json | undefined): Json | undefined {
  if (member(result, 'isError')) throw agentFault(`The host reported a failure. ${textOf(result)}`);
  return result;
}

export const createAdapter: CreateAdapter = (options, receiver) => {
  const follow = hostLook();
  const waiting = new Map<Rpc['id'], (reply: Rpc) => void>();
  /** The layout last read. An earlier one may have been drawn over. */
  let layout: string | undefined;
  /** Results are drawn in order, although one may have to wait for its layout. */
  let drawn: Promise<unknown> = Promise.resolve();
  /** What is sent before the host has answered the handshake waits for it. */
  const handshaken = Promise.withResolvers<void>();
  let ready = false;
  let takesContext = false;
  let hasActionTool = true;

  // A sandboxed frame cannot know its host's origin.
  const tell = (message: object) => parent.postMessage({jsonrpc: '2.0', ...message}, '*');

  async function ask(method: string, params: object, signal: AbortSignal): Promise<Json | undefined> {
    const id = uuid();
    const reply = new Promise<Rpc>((resolve) => waiting.set(id, resolve));
    tell({id, method, params});
    const {result, error} = await inTime(reply, signal, receiver.limits.replyTimeout).finally(() => {
      waiting.delete(id);
      if (signal.reason === STOPPED) tell({method: 'notifications/cancelled', params: {requestId: id}});
    });
    if (error) throw agentFault(`The host answered with error ${error.code}: ${error.message}`, 'refused');
    return checked(result);
  }

  function draw(result: Json | undefined, signal: AbortSignal): Promise<unknown> {
    const next = async () => {
      const uri = ['_meta', 'ui', 'resourceUri'].reduce(member, checked(result));
      // A `ui:` resource is a page, such as this one.
      if (typeof uri === 'string' && !uri.startsWith('ui:') && uri !== layout) {
        const contents = listOf(member(await ask('resources/read', {uri}, signal), 'contents'));
        layout = uri;
        for (const resource of contents) pushUpdates(receiver, resourcePayloads(resource));
      }
      pushUpdates(receiver, unwrapToolResult(result) ?? []);
      if (textOf(result)) receiver.prose(textOf(result), uuid());
      receiver.endTurn();
      receiver.status('open');
    };
    drawn = drawn.then(next, next);
    return drawn;
  }

  function callTool(name: string, args: object, signal: AbortSignal, actingSurfaceId?: string) {
    const {a2uiClientCapabilities, a2uiRendererCapabilities} = receiver.capabilities(false);
    const a2ui = {
      clientCapabilities: a2uiClientCapabilities,
      rendererCapabilities: a2uiRendererCapabilities,
      ...receiver.dataEcho(actingSurfaceId),
    };
    return ask('tools/call', {name, arguments: args, _meta: {a2ui}}, signal);
  }

  function openLink(url: string, signal: AbortSignal): void {
    ask('ui/open-link', {url}, signal).catch((thrown) => receiver.error(toError(thrown, 'CONNECTION_FAILED')));
  }

  function hear({id, method, params, ...reply}: Rpc, signal: AbortSignal): void {
    if (!method) return waiting.get(id)?.(reply);
    if (id !== undefined) {
      const known = method === 'ping' || method === 'ui/resource-teardown';
      return tell(known ? {id, result: {}} : {id, error: {code: -32601, message: 'Method not found'}});
    }
    const name = method.replace(NOTIFICATION, '');
    if (name === 'host-context-changed') follow(params);
    if (name.startsWith('tool-')) receiver.progress(name.startsWith('tool-input') ? 'building' : undefined);
    if (name === 'tool-cancelled') receiver.status('closed');
    if (name === 'tool-result') draw(params, signal).catch((thrown) => signal.aborted || fail(receiver, thrown));
  }

  async function handshake(signal: AbortSignal): Promise<void> {
    if (parent === window) throw outsideFrame();
    if (!ready) {
      receiver.status('connecting');
      const appInfo = {name: 'a2ui-surface', version: '1'};
      const params = {appInfo, appCapabilities: {}, protocolVersion: '2026-01-26'};
      const host = await ask('ui/initialize', params, signal);
      follow(member(host, 'hostContext'));
      takesContext = Boolean(member(member(host, 'hostCapabilities'), 'updateModelContext'));
      ready = true;
      tell({method: `${NOTIFICATION}initialized`});
      handshaken.resolve();
    }
    watchHeight(options.element, signal, (height) => tell({method: `${NOTIFICATION}size-changed`, params: {height}}));
    receiver.status('open');
  }

  async function act(action: Action, signal: AbortSignal): Promise<Json | undefined> {
    try {
      if (hasActionTool) return await callTool('a2ui_action', action, signal, action.surfaceId);
    } catch (thrown) {
      if (!NO_ACTION_TOOL.test(messageOf(thrown))) throw thrown;
      hasActionTool = false;
    }
    // The other convention: each action is a tool.
    return callTool(action.name, action.context, signal, action.surfaceId);
  }

  async function shareContext(signal: AbortSignal): Promise<void> {
    const context = takesContext && (await contextOf({options, receiver, signal}));
    if (!context) return;
    await ask('ui/update-model-context', {content: [{type: 'text', text: JSON.stringify(context)}]}, signal);
  }

  return {
    open(signal) {
      addEventListener('message', ({source, data}) => source === parent && data?.jsonrpc && hear(data, signal), {
        signal,
      });
      // The sandbox would block a link's new tab.
      const redirect = (event: Event) => {
        const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
        if (!link?.href || event.defaultPrevented) return;
        event.preventDefault();
        openLink(link.href, signal);
      };
      options.element.shadowRoot?.addEventListener('click', redirect, {signal});
      handshake(signal).catch((thrown) => signal.aborted || fail(receiver, thrown));
    },
    async deliver({turn, message}, {signal}) {
      if (parent === window) throw outsideFrame();
      if (!ready) await inTime(handshaken.promise, signal, receiver.limits.replyTimeout, 'unsent');
      const action = message?.action ?? message?.userAction;
      if (turn) await shareContext(signal);
      if (action) await draw(await act(action, signal), signal);
      else if (turn) await ask('ui/message', {role: 'user', content: [{type: 'text', text: turn.text}]}, signal);
      else if (message?.error) await draw(await callTool('a2ui_error', message.error, signal), signal);
      else throw new TurnFault('unsent', 'MCP Apps carries only actions and errors.');
    },
    openLink,
  };
};
