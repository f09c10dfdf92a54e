import {html, nothing, type PropertyDeclarations} from 'lit';
import {perLocale} from '../caches.ts';
import {wording} from '../strings.ts';
import {NamedElement, type Content} from './element.ts';

const percent = perLocale((locale) => new Intl.NumberFormat(locale, {style: 'percent'}));

/** What is not finished never reads 100%. */
const percentage = (share: number, locale: string): string =>
  percent(locale).format(share < 1 ? Math.min(share, 0.99) : 1);

export class ExtrasProgress extends NamedElement {
  static override properties: PropertyDeclarations = {value: {type: Number}, max: {type: Number}, label: {}};

  declare value?: number | null;
  declare max?: number | null;
  declare label?: string;

  protected override render(): Content {
    const {a2ui, label, accessibility} = this;
    const max = Math.max(0, this.max ?? 100);
    const value = this.value == null ? undefined : Math.max(0, Math.min(this.value, max));
    const share = value && value / max;
    const text = share === undefined ? '' : percentage(share, a2ui.locale);
    this.setClasses('a2ui-progress', 'a2ui-block');
    this.style.setProperty('--share', `${share ?? 0}`);
    return html`
      ${label ? html`<span part="progress-label" aria-hidden="true">${label}</span>` : nothing}
      <div part="progress-track" role="progressbar" aria-valuemin="0" aria-valuemax=${max}
        aria-valuenow=${value ?? nothing} aria-label=${accessibility?.label || label || wording(a2ui, 'progress')}
        aria-description=${accessibility?.description || nothing}>
        <div part="progress-bar"></div>
      </div>
      <span part="progress-value" aria-hidden="true" ?hidden=${!text}>${text}</span>`;
  }
}
