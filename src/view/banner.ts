import {quote, toError} from '../protocol/errors.ts';
import type {Theme} from '../protocol/theme.ts';
import {checkUrl} from '../protocol/url-policy.ts';
import type {MediaConsent} from './media-consent.ts';
import {create} from './placement.ts';
import type {RenderedSurface} from './rendered.ts';
import {applyTheme} from './theme.ts';

/** A surface's theme, and what stands above its components: the agent's name, or the notice of an unknown catalog. */
export class Banner {
  revision = 0;
  readonly #view: RenderedSurface;
  readonly #media: MediaConsent;
  #node: HTMLElement | undefined;
  #theme: Theme | undefined;
  #missingCatalog: string | undefined;
  #refusedIcon: string | undefined;

  constructor(view: RenderedSurface, media: MediaConsent) {
    this.#view = view;
    this.#media = media;
  }

  /** Draws it if the surface has changed, or in any case if `force`. */
  draw(force = false): void {
    const {surface, container} = this.#view;
    const {theme, missingCatalog} = surface;
    if (!force && theme === this.#theme && missingCatalog === this.#missingCatalog) return;
    this.#theme = theme;
    this.#missingCatalog = missingCatalog;
    this.revision++;
    if (theme?.primaryColor || theme?.font || container.hasAttribute('style')) applyTheme(container, theme ?? {});
    this.#node?.remove();
    this.#node = missingCatalog === undefined ? this.#agent(theme ?? {}) : this.#notice(missingCatalog);
    if (this.#node) container.prepend(this.#node);
  }

  forget(): void {
    this.draw(true);
    // No component may be about to update, and with it the line that asked.
    queueMicrotask(() => this.#media.draw());
  }

  #notice(catalogId: string): HTMLElement {
    const notice = create('div', 'notice');
    notice.textContent = this.#view.host.strings.unknownCatalog.replace('{id}', () => quote(catalogId));
    return notice;
  }

  #agent({agentDisplayName, iconUrl}: Theme): HTMLElement | undefined {
    if (!agentDisplayName && !iconUrl) return undefined;
    const node = create('div', 'agent');
    const src = iconUrl && this.#checkIcon(iconUrl);
    if (src) {
      const allowed = this.#media.allows(src, this);
      const icon = allowed
        ? Object.assign(new Image(), {alt: '', referrerPolicy: 'no-referrer', src})
        : create('span', 'agent-icon');
      icon.addEventListener('error', () => icon.remove());
      node.append(icon);
    }
    node.append(Object.assign(document.createElement('span'), {textContent: agentDisplayName ?? ''}));
    return node;
  }

  #checkIcon(url: string): string | undefined {
    const {surface, host} = this.#view;
    try {
      return checkUrl(url, 'media', false, host);
    } catch (fault) {
      if (this.#refusedIcon !== url) surface.report({...toError(fault, 'URL_BLOCKED'), path: '/theme/iconUrl'});
      this.#refusedIcon = url;
      return undefined;
    }
  }
}
