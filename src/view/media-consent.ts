import {thirdPartyOf} from '../protocol/url-policy.ts';
import {focusAnswer} from './focus.ts';
import {isLeftOut} from './form.ts';
import {create} from './placement.ts';
import type {RenderedComponent, RenderedSurface} from './rendered.ts';

/** What shows media: a component, or the banner with the agent's icon. */
type Viewer = RenderedComponent | Pick<RenderedComponent, 'revision' | 'forget'>;

interface Waiting {
  /** The viewer's revision when it asked. Once that has passed, it no longer shows these. */
  revision: number;
  hostsByUrl: Map<string, string>;
}

const PLAYABLE = /\.(?:mp[34]|m4[av]|mov|webm|og[agv]|wav|aac|flac|m3u8)(?:[?#]|$)/i;
/** How many hosts the line names, and how many the console hears of. */
const NAMED = 3;
const HINTED = 20;

const hinted = new Set<string>();

function hint(host: string): void {
  if (hinted.has(host) || hinted.size >= HINTED) return;
  hinted.add(host);
  console.info(
    `[a2ui-surface] Media from ${host} waits for the visitor to ask for it. To load it at once, add media-hosts="${host}" to the element.`,
  );
}

/** Keeps a surface's third-party media from loading until the visitor asks for it. */
export class MediaConsent {
  readonly #view: RenderedSurface;
  /** Whole URLs and not hosts: a URL that comes later could carry what the agent has learnt since. */
  #allowed: Set<string> | undefined;
  #waiting: Map<Viewer, Waiting> | undefined;
  #button: HTMLElement | undefined;

  constructor(view: RenderedSurface) {
    this.#view = view;
  }

  /** Whether a URL may load now. If not, the viewer is updated once it may. */
  allows(url: string, viewer: Viewer): boolean {
    const host = thirdPartyOf(url, this.#view.host);
    if (host === undefined || this.#allowed?.has(url)) return true;
    hint(host);
    this.#waiting ??= new Map();
    if (!this.isWaiting(viewer)) this.#waiting.set(viewer, {revision: viewer.revision, hostsByUrl: new Map()});
    this.#waiting.get(viewer)?.hostsByUrl.set(url, host);
    return false;
  }

  isWaiting(viewer: Viewer): boolean {
    return this.#waiting?.get(viewer)?.revision === viewer.revision;
  }

  /** Brings the line up to date. */
  draw(): void {
    if (!this.#waiting) return;
    const {container, host} = this.#view;
    const media = this.#offer();
    if (!media.length) return this.#button?.remove();
    const hosts = [...new Set(media.map(({host}) => host))];
    const names = hosts.length > NAMED ? [...hosts.slice(0, NAMED), `+${hosts.length - NAMED}`] : hosts;
    const words = media.some(({url}) => PLAYABLE.test(url)) ? host.strings.showMedia : host.strings.showPictures;
    const text = words.replace('{hosts}', () => names.join(', '));
    if (!this.#button) {
      this.#button = Object.assign(create('button', 'consent'), {type: 'button'});
      this.#button.addEventListener('click', () => this.#agree());
    }
    if (this.#button.textContent !== text) this.#button.textContent = text;
    if (!this.#button.parentNode) container.prepend(this.#button);
  }

  /** The media that is drawn and waits. What a condition hides is not on offer: its loading would tell of the condition. */
  #offer(): {viewer: Viewer; url: string; host: string}[] {
    const media = [];
    for (const [viewer, {hostsByUrl}] of this.#waiting ?? []) {
      const isComponent = 'node' in viewer;
      if (!this.isWaiting(viewer) || (isComponent && !viewer.definition)) this.#waiting?.delete(viewer);
      else if (!isComponent || !isLeftOut(viewer))
        for (const [url, host] of hostsByUrl) media.push({viewer, url, host});
    }
    return media;
  }

  #agree(): void {
    for (const {viewer, url} of this.#offer()) {
      (this.#allowed ??= new Set()).add(url);
      viewer.forget();
    }
    // The button is about to go, and would take the focus with it.
    focusAnswer(this.#view.container);
  }
}
