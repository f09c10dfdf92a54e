import type {PropertyDeclarations} from 'lit';
import {setLabel} from './dom.ts';
import {BasicField} from './field.ts';
import {newOption} from './option.ts';

export class BasicCheckBox extends BasicField<boolean> {
  static override properties: PropertyDeclarations = {value: {type: Boolean}};

  readonly #nodes = newOption('option', 'checkbox');

  handleEvent(): void {
    this.write(this.control.checked);
  }

  a2uiValue(): boolean {
    return Boolean(this.value);
  }

  protected override get control(): HTMLInputElement {
    return this.#nodes.input;
  }

  protected override firstUpdated(): void {
    this.setClasses('a2ui-field a2ui-check-box');
    this.appendChild(this.#nodes.label).addEventListener('change', this);
  }

  protected override show(input: HTMLInputElement): void {
    const {readonly} = this.a2ui;
    setLabel(this.#nodes.words, this.label);
    if (input.checked !== Boolean(this.value)) input.checked = !input.checked;
    if (input.disabled !== readonly) input.disabled = readonly;
  }

  protected override spokenName(): string | false {
    return !this.label && this.string('checkBox');
  }
}
