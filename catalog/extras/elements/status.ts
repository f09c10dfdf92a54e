// The components that have a tone. A shape and a name tell it, as well as a colour.
import {html, nothing, type PropertyDeclarations} from 'lit';
import {wording} from '../strings.ts';
import {ExtrasElement, type Content} from './element.ts';
import {textOf} from './formats.ts';
import {symbol} from './symbols.ts';

const TONE_NAMES = {info: 'toneInfo', success: 'toneSuccess', warning: 'toneWarning', danger: 'toneDanger'} as const;

export type Tone = keyof typeof TONE_NAMES | 'neutral';

abstract class TonedElement extends ExtrasElement {
  static override properties: PropertyDeclarations = {tone: {}};

  declare tone?: Tone | null;

  get #tone(): keyof typeof TONE_NAMES | undefined {
    const {tone} = this;
    return tone && tone !== 'neutral' && Object.hasOwn(TONE_NAMES, tone) ? tone : undefined;
  }

  protected get tonePart(): string {
    return `tone-${this.#tone ?? 'neutral'}`;
  }

  protected renderTone(): Content {
    const tone = this.#tone;
    if (!tone) return nothing;
    return html`<span part="tone" role="img" aria-label=${wording(this.a2ui, TONE_NAMES[tone])}>${symbol(tone)}</span>`;
  }
}

export class ExtrasBadge extends TonedElement {
  static override properties: PropertyDeclarations = {text: {}};

  declare text?: string | number;

  protected override render(): Content {
    const text = textOf(this.text, this.a2ui);
    this.setClasses('a2ui-badge', `a2ui-${this.tonePart}`);
    if (!text) return nothing;
    return html`<span part="badge-body ${this.tonePart}">${this.renderTone()}<span>${text}</span></span>`;
  }
}

export class ExtrasAlert extends TonedElement {
  static override properties: PropertyDeclarations = {title: {attribute: false}, text: {}};

  declare text?: string;

  protected override render(): Content {
    const {title, text, tone} = this;
    this.setClasses('a2ui-alert', 'a2ui-block', `a2ui-${this.tonePart}`);
    if (!title && !text) return nothing;
    return html`
      <div part="alert-body ${this.tonePart}" role=${tone === 'danger' || tone === 'warning' ? 'alert' : 'status'}>
        ${this.renderTone()}
        <div>
          ${title ? html`<div part="alert-title">${title}</div>` : nothing}
          ${text ? html`<div part="alert-text">${text}</div>` : nothing}
        </div>
      </div>`;
  }
}

export class ExtrasStat extends TonedElement {
  static override properties: PropertyDeclarations = {label: {}, value: {}, change: {}};

  declare label?: string;
  declare value?: string | number;
  declare change?: string | number;

  protected override render(): Content {
    const {a2ui, label} = this;
    const value = textOf(this.value, a2ui);
    const change = textOf(this.change, a2ui);
    const tone = this.renderTone();
    const note = html`<div part="stat-change">${tone}<span>${change}</span></div>`;
    this.setClasses('a2ui-stat', 'a2ui-block', `a2ui-${this.tonePart}`);
    this.style.setProperty('--characters', `${Math.max(1, value.length) + (change || tone === nothing ? 0 : 2)}`);
    return html`
      <div part="stat-label">${label}</div>
      <div part="stat-value">${change ? nothing : tone}<span>${value || '–'}</span></div>
      ${change ? note : nothing}`;
  }
}
