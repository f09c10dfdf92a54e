import {toError} from '../protocol/errors.ts';
import {member, type Json} from '../protocol/json.ts';
import type {ConnectionOptions, Protocol, Receiver} from './connection.ts';
import {agentFault, connectionFault, fail, inTime, reason, uuid} from './http.ts';
import {listOf, pushUpdates, resourcePayloads, unwrapToolResult} from './payloads.ts';

interface Rpc {
  jsonrpc?: string;
  id?: string | number;
  method?: string;
  params?: Json;
  result?: Json;
  error?: {code: number; message: string};
}

const NOTIFICATION = 'ui/notifications/';

const textOf = (result: unknown) =>
  listOf(member(result, 'content'))
    .map((block) => member(block, 'text'))
    .filter(Boolean)
    .join('\n');

function checked(result: Json | undefined): Json | undefined {
  if (member(result, 'isError')) throw agentFault(`The host reported a failure. ${textOf(result)}`);
  return result;
}

/** MCP Apps: the element is inside a host's frame, and speaks JSON-RPC with its parent. */
export function mcpApp(options: ConnectionOptions, receiver: Receiver): Protocol {
  const waiting = new Map<Rpc['id'], (reply: Rpc) => void>();
  /** The layout last read. An earlier one may have been drawn over. */
  let layout: string | undefined;
  /** Results are drawn in order, although one may have to wait for its layout. */
  let drawn: Promise<unknown> = Promise.resolve();
  let ready = false;
  let hasActionTool = true;

  // A sandboxed frame cannot know its host's origin.
  const tell = (message: object) => parent.postMessage({jsonrpc: '2.0', ...message}, '*');

  async function ask(method: string, params: object, signal: AbortSignal): Promise<Json | undefined> {
    const id = uuid();
    const reply = new Promise<Rpc>((resolve) => waiting.set(id, resolve));
    tell({id, method, params});
    const {result, error} = await inTime(reply, signal).finally(() => waiting.delete(id));
    if (error) throw agentFault(`The host answered with error ${error.code}: ${error.message}`);
    return checked(result);
  }

  function draw(result: Json | undefined, signal: AbortSignal): Promise<unknown> {
    const next = async () => {
      const uri = ['_meta', 'ui', 'resourceUri'].reduce(member, checked(result));
      // A `ui:` resource is a page, such as this one.
      if (typeof uri === 'string' && !uri.startsWith('ui:') && uri !== layout) {
        const contents = listOf(member(await ask('resources/read', {uri}, signal), 'contents'));
        layout = uri;
        pushUpdates(
          receiver,
          contents.flatMap((resource) => resourcePayloads(resource)),
        );
      }
      pushUpdates(receiver, unwrapToolResult(result) ?? []);
      if (textOf(result)) receiver.prose(textOf(result));
      receiver.endTurn();
      receiver.status('open');
    };
    return (drawn = drawn.then(next, next));
  }

  function callTool(name: string, args: object, signal: AbortSignal) {
    const {a2uiClientCapabilities, a2uiRendererCapabilities} = receiver.capabilities(false);
    const a2ui = {
      clientCapabilities: a2uiClientCapabilities,
      rendererCapabilities: a2uiRendererCapabilities,
      ...receiver.dataEcho(),
    };
    return ask('tools/call', {name, arguments: args, _meta: {a2ui}}, signal);
  }

  function openLink(url: string, signal: AbortSignal): void {
    ask('ui/open-link', {url}, signal).catch((thrown) => receiver.error(toError(thrown, 'CONNECTION_FAILED')));
  }

  function follow(context: unknown): void {
    const theme = member(context, 'theme');
    if (theme === 'light' || theme === 'dark') document.documentElement.style.colorScheme = theme;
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
    if (parent === window) throw connectionFault('An MCP App must be inside the frame of a host.');
    if (!ready) {
      receiver.status('connecting');
      const appInfo = {name: 'a2ui-surface', version: '1'};
      const params = {appInfo, appCapabilities: {}, protocolVersion: '2026-01-26'};
      follow(member(await ask('ui/initialize', params, signal), 'hostContext'));
      ready = true;
      tell({method: `${NOTIFICATION}initialized`});
    }
    const page = document.documentElement;
    const sizes = new ResizeObserver(() => {
      // A page whose height is 100% is only as high as its frame, and the element overflows it.
      const height = Math.ceil(Math.max(page.offsetHeight, options.element.getBoundingClientRect().bottom + scrollY));
      tell({method: `${NOTIFICATION}size-changed`, params: {height}});
    });
    sizes.observe(page);
    sizes.observe(options.element);
    signal.addEventListener('abort', () => sizes.disconnect());
    receiver.status('open');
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
      options.element.shadowRoot!.addEventListener('click', redirect, {signal});
      handshake(signal).catch((thrown) => signal.aborted || fail(receiver, thrown));
    },
    twoWay: true,
    async send(message, signal) {
      const action = message.action ?? message.userAction;
      // Few servers have the tool for errors, and the page has heard of this one already.
      if (message.error)
        return draw(await callTool('a2ui_error', message.error, signal).catch(() => null), signal).then();
      if (!action) throw connectionFault('MCP Apps carries only actions and errors.');
      let result: Json | undefined;
      try {
        if (hasActionTool) result = await callTool('a2ui_action', action, signal);
      } catch (thrown) {
        if (!/(unknown|no such) tool\W+a2ui_action|a2ui_action\W+not found/i.test(reason(thrown))) throw thrown;
        hasActionTool = false;
      }
      // The other convention: each action is a tool.
      await draw(result ?? (await callTool(action.name, action.context, signal)), signal);
    },
    async say(text, signal) {
      await ask('ui/message', {role: 'user', content: [{type: 'text', text}]}, signal);
    },
    openLink,
  };
}
