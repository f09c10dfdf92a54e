import {member} from '../protocol/json.ts';
import type {ConnectionOptions} from './connection.ts';
import {inTime} from './http.ts';
import {listOf} from './payloads.ts';

const EXTENSION = 'https://a2ui.org/a2a-extension/a2ui/v';
const CARD = '/.well-known/agent-card.json';

interface Endpoint {
  url?: string;
  protocolVersion?: string;
  protocolBinding?: string;
  preferredTransport?: string;
  transport?: string;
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
  streaming: boolean;
  extensions: string[];
  inlineCatalogs: boolean;
}

/** Reads the agent card at or below `src`, else at the root of its origin. With none, `src` speaks A2A 0.3. */
export async function discover({src, fetch, element}: ConnectionOptions, signal: AbortSignal): Promise<Agent> {
  const {href, origin, pathname, search} = new URL(src!, element.baseURI);
  const base = origin + pathname.replace(/\/$/, '');
  const nearest = base.endsWith('.json') ? base : base + CARD;
  for (const place of new Set([nearest, origin + CARD])) {
    // Without the header, a server of both versions shows only its 0.3 card.
    const request = fetch(place + search, {signal, headers: {'a2a-version': '1.0'}}).catch(() =>
      fetch(place + search, {signal}),
    );
    const card: Card | undefined = await inTime(
      request.then((response) => response.json()),
      signal,
    ).catch(() => {});
    const extensions = (listOf(card?.capabilities?.extensions) as {uri: string; params?: unknown}[]).filter(({uri}) =>
      uri?.startsWith(EXTENSION),
    );
    const [best] = [card?.supportedInterfaces, card, card?.additionalInterfaces]
      .flat()
      .filter(
        (end) =>
          end?.url && /^jsonrpc$/i.test(end.protocolBinding ?? end.transport ?? end.preferredTransport ?? 'jsonrpc'),
      )
      .map((end) => {
        const url = new URL(end!.url!, place);
        // In a 0.3 card, the version beside `url` is often that of the agent or of its SDK.
        const modern = end !== card && parseInt(end!.protocolVersion!) > 0;
        return {url: url.href, trusted: url.origin === origin, modern};
      })
      // The card at the root may be that of another agent.
      .filter(({url}) => place === nearest || url.startsWith(base))
      .sort((a, b) => +b.trusted - +a.trusted || +b.modern - +a.modern);
    if (best) {
      const inlineCatalogs = extensions.some(({params}) => member(params, 'acceptsInlineCatalogs'));
      return {
        ...best,
        streaming: Boolean(card!.capabilities?.streaming),
        extensions: extensions.map(({uri}) => uri),
        inlineCatalogs,
      };
    }
  }
  return {url: href, trusted: true, modern: false, streaming: true, extensions: [], inlineCatalogs: false};
}

/** What to ask of an agent that lists no A2UI extension. */
export const ALL_EXTENSIONS = ['0.8', '0.9', '0.9.1', '1.0'].map((version) => EXTENSION + version);
