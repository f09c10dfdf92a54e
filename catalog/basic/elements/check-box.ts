import {build, setLabel} from './component.js';
import {Field} from './field.js';

export class CheckBox extends Field<boolean> {
  #input?: HTMLInputElement;

  protected draw(): HTMLInputElement {
    let input = this.#input;
    if (!input) {
      input = this.#input = build('input', '', 'checkbox');
      input.type = 'checkbox';
      input.id = this.uid;
      input.addEventListener('change', () => this.write(input!.checked));
      this.appendChild(build('label', 'option')).append(input, build('span', ''));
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
