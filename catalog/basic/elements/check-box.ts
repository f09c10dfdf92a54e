import {setLabel} from './component.ts';
import {Field} from './field.ts';
import {newOption} from './option.ts';

export class CheckBox extends Field<boolean> {
  #input?: HTMLInputElement;

  protected draw(): HTMLInputElement {
    let input = this.#input;
    if (!input) {
      input = this.#input = newOption('option', 'checkbox');
      input.addEventListener('change', () => this.write(input!.checked));
      this.appendChild(input.parentNode!);
    }
    setLabel(input.nextElementSibling!, this.label);
    return input;
  }

  protected show(input: HTMLInputElement): void {
    input.checked = Boolean(this.value);
  }

  protected override spokenName(): string | false {
    return !this.label && this.a2ui.strings.checkBox;
  }
}
