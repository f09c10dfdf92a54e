import {html, type PropertyDeclarations} from 'lit';
import {ExtrasField, type Content} from './element.ts';

export class ExtrasSwitch extends ExtrasField<boolean> {
  static override properties: PropertyDeclarations = {value: {type: Boolean}};

  a2uiValue(): boolean {
    return Boolean(this.value);
  }

  protected override render(): Content {
    this.setClasses('a2ui-field', 'a2ui-switch');
    return html`
      <label part="switch-label">
        <input part="switch-track" id=${this.controlId} type="checkbox" role="switch"
          aria-readonly=${this.a2ui.readonly} @change=${this.#toggle}>
        <span>${this.label}</span>
      </label>`;
  }

  protected override show(input: HTMLInputElement): void {
    input.checked = Boolean(this.value);
  }

  #toggle(event: Event): void {
    this.write((event.target as HTMLInputElement).checked);
  }
}
