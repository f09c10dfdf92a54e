// The line that offers to load a surface's third-party media. Loaded on demand.
import {focusAnswer} from './focus.ts';
import {isLeftOut} from './form.ts';
import {create} from './placement.ts';
import type {RenderedComponent, RenderedSurface} from './rendered.ts';

/** What shows media: a component, or the banner with the agent's icon. */
export type Viewer = RenderedComponent | Pick<RenderedComponent, 'revision' | 'forget'>;

export interface WaitingMedia {
  viewer: Viewer;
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

const isCurrent = ({viewer, revision}: WaitingMedia): boolean =>
  viewer.revision === revision && (!('node' in viewer) || viewer.definition !== undefined);

/** What a condition hides is not on offer: its loading would tell of the condition. */
const isOnOffer = (media: WaitingMedia): boolean =>
  isCurrent(media) && !('node' in media.viewer && isLeftOut(media.viewer));

export class ConsentLine {
  readonly #view: RenderedSurface;
  readonly #waiting: Map<Viewer, WaitingMedia>;
  readonly #allowed: Set<string>;
  readonly #button = Object.assign(create('button', 'consent'), {type: 'button'});
  /** The few that decide the words. While they stay on offer, a long list need not be gone through again. */
  #deciding: WaitingMedia[] = [];
  #hidden: WaitingMedia[] = [];
  /** How many waited when all were last gone through. */
  #swept = 0;

  constructor(view: RenderedSurface, waiting: Map<Viewer, WaitingMedia>, allowed: Set<string>) {
    this.#view = view;
    this.#waiting = waiting;
    this.#allowed = allowed;
    this.#button.addEventListener('click', () => this.#agree());
  }

  /** `arrived` is what has begun to wait since the last call. */
  draw(arrived: WaitingMedia[]): void {
    const holds = this.#waiting.size <= 2 * this.#swept && this.#deciding.every(isOnOffer);
    const candidates = holds ? [...this.#deciding, ...this.#hidden, ...arrived] : this.#sweep();
    const {offered = [], hidden = []} = Object.groupBy(candidates.filter(isCurrent), (media) =>
      isOnOffer(media) ? 'offered' : 'hidden',
    );
    const hosts = new Set<string>();
    let playable = false;
    this.#hidden = hidden;
    this.#deciding = [];
    for (const media of offered) {
      const known = hosts.size;
      for (const host of media.hostsByUrl.values()) hosts.add(host);
      const firstPlayable: boolean = !playable && media.hostsByUrl.keys().some((url) => PLAYABLE.test(url));
      playable ||= firstPlayable;
      if (firstPlayable || hosts.size > known) this.#deciding.push(media);
    }
    this.#show([...hosts], playable);
  }

  /** Forgets what no longer waits, and gives the rest. */
  #sweep(): WaitingMedia[] {
    for (const [viewer, media] of this.#waiting) if (!isCurrent(media)) this.#waiting.delete(viewer);
    this.#swept = this.#waiting.size;
    return [...this.#waiting.values()];
  }

  #show(hosts: string[], playable: boolean): void {
    const button = this.#button;
    if (!hosts.length) return button.remove();
    for (const host of hosts) hint(host);
    const {container, host} = this.#view;
    const names = hosts.length > NAMED ? [...hosts.slice(0, NAMED), `+${hosts.length - NAMED}`] : hosts;
    const words = playable ? host.strings.showMedia : host.strings.showPictures;
    const text = words.replace('{hosts}', () => names.join(', '));
    if (button.textContent !== text) button.textContent = text;
    if (!button.parentNode) container.prepend(button);
  }

  #agree(): void {
    for (const {viewer, hostsByUrl} of this.#sweep().filter(isOnOffer)) {
      for (const url of hostsByUrl.keys()) this.#allowed.add(url);
      viewer.forget();
    }
    // The button is about to go, and would take the focus with it.
    focusAnswer(this.#view.container);
  }
}
