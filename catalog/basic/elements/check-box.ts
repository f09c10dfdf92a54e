import type {PropertyDeclarations} from 'lit';
import {setLabel} from './dom.ts';
import {BasicField} from './field.ts';
import {newOption} from './option.ts';

export class BasicCheckBox extends BasicField<boolean> {
  static override properties: PropertyDeclarations = {value: {type: Boolean}};

  readonly #nodes = newOption('option', 'checkbox');

  constructor() {
    super();
    this.addEventListener('change', () => this.write(this.control.checked));
  }

  a2uiValue(): boolean {
    return Boolean(this.value);
  }

  protected override get control(): HTMLInputElement {
    return this.#nodes.input;
  }

  protected override render(): Node {
    this.setClasses('a2ui-field a2ui-check-box');
    setLabel(this.#nodes.words, this.label);
    return this.#nodes.label;
  }

  protected override show(input: HTMLInputElement): void {
    input.checked = Boolean(this.value);
    input.disabled = this.a2ui.readonly;
  }

  protected override spokenName(): string | false {
    return !this.label && this.string('checkBox');
  }
}
