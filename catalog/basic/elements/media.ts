import {html, nothing, type PropertyDeclarations, type TemplateResult} from 'lit';
import type {Accessibility} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {icon} from './icon.ts';

abstract class Media extends BasicElement {
  static override properties: PropertyDeclarations = {url: {}, description: {}, accessibility: {attribute: false}};

  /** Undefined while its data or the visitor's consent is awaited, and null if the URL policy refused it. */
  declare url?: string | null;
  declare description?: string;
  declare accessibility?: Accessibility;
  #failedUrl?: string | null;

  protected get failed(): boolean {
    return this.url === null || (Boolean(this.url) && this.url === this.#failedUrl);
  }

  protected get awaitsConsent(): boolean {
    return this.url === undefined && this.a2ui.mediaWaiting;
  }

  protected get label(): string | undefined {
    return this.accessibility?.label || this.description;
  }

  protected fail(): void {
    this.#failedUrl = this.url;
    this.requestUpdate();
  }

  /** Keeps the place of what cannot be shown. */
  protected renderFrame(iconName: string | false, label: string | undefined): TemplateResult {
    return html`<div class="a2ui-frame" part="fallback" role=${label ? 'img' : nothing}
      aria-label=${label || nothing}>${iconName ? icon(iconName) : nothing}</div>`;
  }

  /** What stands in for a player, if anything must. */
  protected renderStandIn(iconName: string, label: string): TemplateResult | undefined {
    if (this.awaitsConsent) return this.renderFrame(iconName, label);
    if (!this.failed) return undefined;
    return html`<div class="a2ui-frame" part="fallback">${icon('error')}${this.string('mediaFailed')}</div>`;
  }
}

export class BasicImage extends Media {
  static override properties: PropertyDeclarations = {fit: {}, variant: {}};

  declare fit?: string;
  declare variant?: string;

  protected override render(): TemplateResult {
    const {url, label, failed} = this;
    this.setClasses('a2ui-image', this.variant ?? 'plain', this.fit);
    if (!url || failed) {
      return this.renderFrame(
        (failed || this.awaitsConsent) && (this.variant === 'avatar' ? 'person' : 'photo'),
        label,
      );
    }
    return html`<img part="picture" referrerpolicy="no-referrer" loading="lazy" alt=${label ?? ''}
      aria-description=${this.accessibility?.description || nothing} src=${url} @error=${this.fail}>`;
  }
}

// Players have no `referrerpolicy`. So they request nothing until the visitor presses play, and a poster is an image.

export class BasicVideo extends Media {
  static override properties: PropertyDeclarations = {posterUrl: {attribute: 'poster-url'}};

  declare posterUrl?: string | null;
  #playedUrl?: string | null;
  #failedPoster?: string | null;

  protected override render(): TemplateResult {
    this.setClasses('a2ui-video a2ui-block');
    const {url, posterUrl} = this;
    const label = this.label || this.string('video');
    const poster =
      posterUrl && posterUrl !== this.#failedPoster && (!url || url !== this.#playedUrl)
        ? html`<img part="poster" referrerpolicy="no-referrer" alt="" src=${posterUrl} @error=${this.#dropPoster}>`
        : nothing;
    return (
      this.renderStandIn('play', label) ??
      html`${poster}<video part="player" controls playsinline preload="none" aria-label=${label}
        aria-description=${this.accessibility?.description || nothing} src=${url || nothing}
        @playing=${this.#played} @error=${this.fail}></video>`
    );
  }

  #played(): void {
    this.#playedUrl = this.url;
    this.requestUpdate();
  }

  #dropPoster(): void {
    this.#failedPoster = this.posterUrl;
    this.requestUpdate();
  }
}

export class BasicAudioPlayer extends Media {
  protected override render(): TemplateResult {
    this.setClasses('a2ui-audio-player a2ui-block');
    const label = this.label || this.string('audio');
    const caption = this.description ? html`<div class="a2ui-label" part="label">${this.description}</div>` : nothing;
    const player =
      this.renderStandIn('volumeUp', label) ??
      html`<audio part="player" controls preload="none" aria-label=${label}
        aria-description=${this.accessibility?.description || nothing} src=${this.url || nothing}
        @error=${this.fail}></audio>`;
    return html`${caption}${player}`;
  }
}
