import {html, type TemplateResult} from 'lit/html.js';
import {Field} from './field.js';

export class CheckBox extends Field<boolean> {
  protected template(): TemplateResult {
    return html`<label class="option" part="option"><input part="checkbox" id=${this.uid} type="checkbox" @change=${this.#edit}><span>${this.label}</span></label>`;
  }

  protected show(input: HTMLInputElement): void {
    input.checked = Boolean(this.value);
  }

  protected override spokenName(): string | false {
    return !this.label && this.a2ui.strings.checkBox;
  }

  #edit(event: Event): void {
    this.write((event.target as HTMLInputElement).checked);
  }
}
