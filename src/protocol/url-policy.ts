import {Fault} from './errors.ts';
import type {UrlUse} from './shape.ts';

export interface UrlRules {
  /** What relative URLs resolve against. */
  readonly baseUrl: string;
  readonly origin: string;
  /** The origins at which the agent itself is reached. Their media loads at once. */
  readonly agentOrigins?: string[];
  /** When set, the only other hosts from which media loads. `*.example.com` covers subdomains, and `*` every host. */
  readonly mediaHosts?: string[];
}

/** Whether a property's name says that it holds a URL, and for what. The last word decides. */
export function urlUseOf(name: string): UrlUse | undefined {
  const word = /(?:^|[_-])(?:(href|link(?:_ur[il])?)|src|ur[il]|poster)s?$/i.exec(
    name.replace(/[a-z\d](?=[A-Z])/g, '$&_'),
  );
  return word ? (word[1] ? 'link' : 'media') : undefined;
}

const MEDIA_DATA = /^data:(?:image\/(?!svg)|audio\/|video\/)[\w.-]+[;,]/i;
/** Parsers skip or rewrite these, so the URL would not go where it seems to. */
const MISLEADING = /[^ -~\xa0-\uffff]|\\|^\/\/|^https?:(?!\/\/[^/])/i;

const isWeb = (url: URL): boolean => url.protocol === 'https:' || url.protocol === 'http:';

/** The error never quotes the URL, because it goes to the agent and the URL may hold what the visitor typed. */
const refusal = (reason: string): Fault => new Fault('URL_BLOCKED', `A URL was refused: ${reason}.`);

/** Whether the page has named this host, as its own or in `media-hosts`. */
function isNamed(url: URL, {origin, mediaHosts = []}: UrlRules): boolean {
  const names = [url.hostname, `${url.hostname}:${url.port || (url.protocol === 'http:' ? 80 : 443)}`];
  const covers = (host: string): boolean =>
    names.some((name) => (host.startsWith('*.') ? name.endsWith(host.slice(1)) : name === host));
  return url.origin === origin || mediaHosts.some(covers);
}

const loadsAtOnce = (url: URL, rules: UrlRules): boolean =>
  !isWeb(url) ||
  isNamed(url, rules) ||
  Boolean(rules.mediaHosts?.includes('*') || rules.agentOrigins?.includes(url.origin));

/**
 * The one policy for media, links, `openUrl` and theme icons. Returns the URL to use, or throws. `typed` says that
 * something which the visitor entered went into it.
 */
export function checkUrl(text: string, use: UrlUse, typed: boolean, rules: UrlRules): string {
  const written = text.trim();
  if (use === 'media' && MEDIA_DATA.test(written)) return written;
  const url = MISLEADING.test(written) ? null : URL.parse(written, rules.baseUrl);
  if (!url) throw refusal('it is malformed');
  const relative = !URL.canParse(written);
  if (!isWeb(url) && !relative && !(use === 'link' && /^(?:mailto|tel):$/.test(url.protocol)))
    throw refusal('its scheme is not allowed');
  if (url.username || url.password) throw refusal('it holds credentials');
  if (isWeb(url) ? isNamed(url, rules) : relative) return written;
  if (typed) throw refusal('it is made from what the visitor typed, and its host is not in media-hosts');
  if (use === 'media' && rules.mediaHosts && !loadsAtOnce(url, rules)) throw refusal('its host is not in media-hosts');
  return written;
}

/** For media that `checkUrl` has let pass: the third party to which the visitor must first agree, if there is one. */
export function thirdPartyOf(text: string, rules: UrlRules): string | undefined {
  if (MEDIA_DATA.test(text)) return undefined;
  const url = new URL(text, rules.baseUrl);
  return loadsAtOnce(url, rules) ? undefined : url.host;
}
