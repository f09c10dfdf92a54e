import {toError} from '../protocol/errors.ts';
import {OnDemand} from '../protocol/on-demand.ts';
import {thirdPartyOf} from '../protocol/url-policy.ts';
import type {ConsentLine, Viewer, WaitingMedia} from './consent-line.ts';
import type {RenderedSurface} from './rendered.ts';

const linePart = new OnDemand('The button that shows pictures', () => import('./consent-line.ts'));

/** Keeps a surface's third-party media from loading until the visitor asks for it. */
export class MediaConsent {
  readonly #view: RenderedSurface;
  /** Whole URLs and not hosts: a URL that comes later could carry what the agent has learnt since. */
  #allowed: Set<string> | undefined;
  #waiting: Map<Viewer, WaitingMedia> | undefined;
  /** What has begun to wait since the line was last drawn. */
  #arrived: WaitingMedia[] = [];
  #line: ConsentLine | undefined;

  constructor(view: RenderedSurface) {
    this.#view = view;
  }

  /** Whether a URL may load now. If not, the viewer is updated once it may. */
  allows(url: string, viewer: Viewer): boolean {
    const host = thirdPartyOf(url, this.#view.host);
    if (host === undefined || this.#allowed?.has(url)) return true;
    this.#waiting ??= new Map();
    let media = this.#waiting.get(viewer);
    if (media?.revision !== viewer.revision) {
      media = {viewer, revision: viewer.revision, hostsByUrl: new Map()};
      this.#waiting.set(viewer, media);
      this.#arrived.push(media);
    }
    media.hostsByUrl.set(url, host);
    return false;
  }

  isWaiting(viewer: Viewer): boolean {
    return this.#waiting?.get(viewer)?.revision === viewer.revision;
  }

  /** Brings the line up to date. */
  draw(): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    const arrived = this.#arrived.splice(0);
    const view = this.#view;
    if (linePart.module) {
      this.#allowed ??= new Set();
      this.#line ??= new linePart.module.ConsentLine(view, waiting, this.#allowed);
      this.#line.draw(arrived);
    } else if (arrived.length) {
      linePart.load().then(
        () => this.draw(),
        (fault) => view.host.tellPage({...toError(fault, 'LOAD_FAILED'), surfaceId: view.surface.id}),
      );
    }
  }
}
