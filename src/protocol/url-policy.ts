import {Fault} from './errors.ts';
import type {UrlUse} from './shape.ts';

/** Who supplied what a value was made from. `secret` is what an obscured field holds. */
export type Provenance = 'agent' | 'typed' | 'secret';

export interface UrlRules {
  /** What relative URLs resolve against. */
  readonly baseUrl: string;
  readonly origin: string;
  /** When set, the only other hosts from which media loads. `*.example.com` covers subdomains. */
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

/**
 * The one policy for media, links, `openUrl` and theme icons. Returns the URL to use, or throws. The error never
 * quotes the URL, because it goes to the agent and the URL may hold what the visitor typed.
 */
export function checkUrl(text: string, use: UrlUse, provenance: Provenance, rules: UrlRules): string {
  const refuse = (reason: string): never => {
    throw new Fault('URL_BLOCKED', `A URL was refused: ${reason}.`);
  };
  const written = text.trim();
  if (provenance === 'secret') refuse('it is made from an obscured field');
  if (use === 'media' && MEDIA_DATA.test(written)) return written;
  // Parsers skip or rewrite these, so the URL would not go where it seems to.
  if (/[^ -~\xa0-\uffff]|\\|^\/\/|^https?:(?!\/\/[^/])/i.test(written) || !URL.canParse(written, rules.baseUrl))
    refuse('it is malformed');
  const url = new URL(written, rules.baseUrl);
  const web = /^https?:$/.test(url.protocol);
  const relative = !URL.canParse(written);
  if (!web && !relative && !(use === 'link' && /^(?:mailto|tel):$/.test(url.protocol)))
    refuse('its scheme is not allowed');
  if (url.username || url.password) refuse('it holds credentials');
  const isListed = (host: string): boolean =>
    [url.hostname, `${url.hostname}:${url.port || (url.protocol === 'http:' ? 80 : 443)}`].some((name) =>
      host.startsWith('*.') ? name.endsWith(host.slice(1)) : name === host,
    );
  if (web ? url.origin === rules.origin || rules.mediaHosts?.some(isListed) : relative) return written;
  if (provenance === 'typed') refuse('it is made from what the visitor typed, and its host is not in media-hosts');
  if (use === 'media' && rules.mediaHosts) refuse('its host is not in media-hosts');
  return written;
}
