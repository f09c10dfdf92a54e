import {html, nothing, render} from 'lit/html.js';
import {Extra} from './extra.ts';
import {stringsOf} from './strings.ts';

let percent: {locale: string; format: Intl.NumberFormat} | undefined;

export class Progress extends Extra {
  value?: number | null;
  max?: number | null;
  label?: string;

  a2uiUpdate(): void {
    const {label, accessibility} = this;
    const {locale} = this.a2ui;
    const max = this.max ?? 100;
    const value = this.value == null ? undefined : Math.max(0, Math.min(this.value, max));
    const share = value === undefined ? undefined : max > 0 ? value / max : 0;
    if (percent?.locale !== locale) percent = {locale, format: new Intl.NumberFormat(locale, {style: 'percent'})};
    // What is not finished never reads 100%.
    const text = share === undefined ? '' : percent.format.format(share < 1 ? Math.min(share, 0.99) : 1);
    render(
      html`${label ? html`<span part="progress-label" aria-hidden="true">${label}</span>` : nothing}<div part="progress-track" role="progressbar" aria-label=${accessibility?.label || label || stringsOf(this.a2ui).progress} aria-description=${accessibility?.description || nothing} aria-valuemin="0" aria-valuemax=${Math.max(0, max)} aria-valuenow=${value ?? nothing}><div part="progress-bar"></div></div><span part="progress-value" aria-hidden="true" ?hidden=${!text}>${text}</span>`,
      this,
    );
    this.querySelector<HTMLElement>('[part=progress-bar]')!.style.width = share === undefined ? '' : `${share * 100}%`;
  }
}
