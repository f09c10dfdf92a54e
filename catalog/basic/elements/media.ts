import {html, nothing, render, type TemplateResult} from 'lit/html.js';
import {NamedComponent} from './component.ts';
import {icon} from './icon.ts';

/** `url` is undefined while its data is awaited, and null if the URL policy refused it. */
abstract class Media extends NamedComponent {
  url?: string | null;
  description?: string;
  #failedUrl?: string | null;

  protected get failed(): boolean {
    return this.url === null || (Boolean(this.url) && this.url === this.#failedUrl);
  }

  protected get label(): string | undefined {
    return this.accessibility?.label || this.description;
  }

  protected fail(): void {
    this.#failedUrl = this.url;
    this.a2uiUpdate();
  }

  protected unavailable(): TemplateResult {
    return html`<div class="frame" part="fallback">${icon('error')}${this.a2ui.strings.mediaFailed}</div>`;
  }
}

export class Image extends Media {
  fit?: string;
  variant?: string;

  a2uiUpdate(): void {
    const {url, label, failed} = this;
    const description = this.accessibility?.description || nothing;
    this.setClasses(this.variant ?? 'plain', this.fit);
    render(
      url && !failed
        ? html`<img part="picture" referrerpolicy="no-referrer" loading="lazy" alt=${label ?? ''} aria-description=${description} src=${url} @error=${this.fail}>`
        : html`<div class="frame" part="fallback" role=${label ? 'img' : nothing} aria-label=${label || nothing}>${
            failed ? icon(this.variant === 'avatar' ? 'person' : 'photo') : nothing
          }</div>`,
      this,
      {host: this},
    );
  }
}

// Players have no `referrerpolicy`. So they request nothing until the visitor presses play, and a poster is an image.

export class Video extends Media {
  posterUrl?: string | null;
  #playedUrl?: string | null;
  #failedPoster?: string | null;

  #played(): void {
    this.#playedUrl = this.url;
    this.a2uiUpdate();
  }

  #dropPoster(): void {
    this.#failedPoster = this.posterUrl;
    this.a2uiUpdate();
  }

  a2uiUpdate(): void {
    const {url, posterUrl} = this;
    const poster =
      posterUrl && posterUrl !== this.#failedPoster && (!url || url !== this.#playedUrl)
        ? html`<img part="poster" referrerpolicy="no-referrer" alt="" src=${posterUrl} @error=${this.#dropPoster}>`
        : nothing;
    render(
      this.failed
        ? this.unavailable()
        : html`${poster}<video part="player" controls playsinline preload="none" aria-label=${this.label || this.a2ui.strings.video} aria-description=${this.accessibility?.description || nothing} src=${url || nothing} @playing=${this.#played} @error=${this.fail}></video>`,
      this,
      {host: this},
    );
  }
}

export class AudioPlayer extends Media {
  a2uiUpdate(): void {
    const caption = this.description ? html`<div class="label" part="label">${this.description}</div>` : nothing;
    const player = this.failed
      ? this.unavailable()
      : html`<audio part="player" controls preload="none" aria-label=${this.label || this.a2ui.strings.audio} aria-description=${this.accessibility?.description || nothing} src=${this.url || nothing} @error=${this.fail}></audio>`;
    render(html`${caption}${player}`, this, {host: this});
  }
}
