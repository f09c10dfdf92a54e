import {member} from '../../protocol/json.ts';
import type {ConnectionOptions} from '../connection.ts';
import {listOf} from '../payloads.ts';
import {TurnFault} from '../turn.ts';

/** How long a card may take, in milliseconds. */
const PATIENCE = 15_000;
const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/v';
const CARD = '/.well-known/agent-card.json';

interface Endpoint {
  url?: string;
  protocolVersion?: string;
  protocolBinding?: string;
  preferredTransport?: string;
  transport?: string;
  tenant?: string;
}

interface Card extends Endpoint {
  supportedInterfaces?: Endpoint[];
  additionalInterfaces?: Endpoint[];
  capabilities?: {streaming?: boolean; extensions?: {uri: string; params?: unknown}[]};
}

/** How to talk to an A2A agent. */
export interface Agent {
  url: string;
  /** Whether `url` has the origin of `src`, and so may be given the page's credentials. */
  trusted: boolean;
  /** A2A 1.0, as opposed to 0.3. */
  modern: boolean;
  /** HTTP+JSON, as opposed to JSON-RPC. */
  rest: boolean;
  tenant?: string;
  streaming: boolean;
  extensions: string[];
  inlineCatalogs: boolean;
}

const bindingOf = (end: Endpoint): string =>
  (end.protocolBinding ?? end.transport ?? end.preferredTransport ?? 'JSONRPC').toUpperCase();

async function fetchCard(fetch: typeof globalThis.fetch, url: string, parent: AbortSignal): Promise<Card | undefined> {
  const signal = AbortSignal.any([parent, AbortSignal.timeout(PATIENCE)]);
  try {
    // Without the header, a server of both versions shows only its 0.3 card. An older one may not allow it.
    const response = await fetch(url, {signal, headers: {'a2a-version': '1.0'}}).catch(() => fetch(url, {signal}));
    return await response.json();
  } catch {
    parent.throwIfAborted();
    return undefined;
  }
}

/** Reads the agent card at or below `src`, else at the root of its origin. With none, `src` speaks A2A 0.3. */
export async function discover({src = '', fetch, element}: ConnectionOptions, signal: AbortSignal): Promise<Agent> {
  const {href, origin, pathname, search} = new URL(src, element.baseURI);
  const base = origin + pathname.replace(/\/$/, '');
  const nearest = base.endsWith('.json') ? base : base + CARD;
  for (const place of new Set([nearest, origin + CARD])) {
    const card = await fetchCard(fetch, place + search, signal);
    if (!card) continue;
    const endpoints = [card.supportedInterfaces, card, card.additionalInterfaces].flat().flatMap((end) => {
      const url = end?.url && URL.canParse(end.url, place) && new URL(end.url, place);
      // The card at the root may be that of another agent.
      if (!url || (place !== nearest && !url.href.startsWith(base))) return [];
      // In a 0.3 card, the version beside `url` is often that of the agent or of its SDK.
      const modern = end !== card && parseInt(end.protocolVersion ?? '') > 0;
      const binding = bindingOf(end);
      const tenant = end.tenant || undefined;
      return [{url: url.href, trusted: url.origin === origin, modern, binding, rest: binding === 'HTTP+JSON', tenant}];
    });
    if (!endpoints.length) continue;
    const [best] = endpoints
      .filter(({binding, rest}) => rest || binding === 'JSONRPC')
      .sort((a, b) => +b.trusted - +a.trusted || +b.modern - +a.modern || +a.rest - +b.rest);
    if (!best) throw new TurnFault('unsent', 'The agent card offers neither JSON-RPC nor HTTP+JSON.');
    const extensions = listOf(card.capabilities?.extensions).filter((extension) =>
      String(member(extension, 'uri')).startsWith(EXTENSION),
    );
    return {
      ...best,
      streaming: Boolean(card.capabilities?.streaming),
      extensions: extensions.map((extension) => String(member(extension, 'uri'))),
      inlineCatalogs: extensions.some((extension) => member(member(extension, 'params'), 'acceptsInlineCatalogs')),
    };
  }
  return {url: href, trusted: true, modern: false, rest: false, streaming: true, extensions: [], inlineCatalogs: false};
}

/** What to ask of an agent that lists no A2UI extension. */
export const ALL_EXTENSIONS = ['0.8', '0.9', '0.9.1', '1.0'].map((version) => EXTENSION + version);
