import {overLimit, toError} from '../../../src/protocol/errors.ts';
import {defaultLimits} from '../../../src/protocol/limits.ts';
import {matches} from '../functions/regex/index.ts';
import {build, setAttribute, setLabel} from './component.ts';
import {toInputValue} from './date-time-input.ts';
import {Field} from './field.ts';
import {submitOnEnter} from './submit.ts';

const INPUT_TYPES: Record<string, string> = {number: 'number', obscured: 'password', date: 'date'};

export class TextField extends Field<string> {
  placeholder?: string;
  variant?: string;
  validationRegexp?: string;
  #input?: HTMLInputElement;
  #caption?: HTMLElement;
  #composing?: boolean;
  #refusedPattern?: string;
  /** The control and the value that it was last given or gave. */
  #synced?: [HTMLElement, string];

  protected draw(): HTMLInputElement {
    const {label, variant} = this;
    const tag = variant === 'longText' ? 'textarea' : 'input';
    let input = this.#input;
    if (input?.localName !== tag) {
      const old = input;
      input = this.#input = build(tag, 'input') as HTMLInputElement;
      input.id = this.uid();
      input.addEventListener('input', this);
      input.addEventListener('compositionstart', this);
      input.addEventListener('compositionend', this);
      if (tag === 'input') input.addEventListener('keydown', submitOnEnter);
      if (old) {
        const {value, selectionStart, selectionEnd} = old;
        old.after(Object.assign(input, {value, selectionStart, selectionEnd}));
        if (old.matches(':focus')) input.focus();
        old.remove();
      } else this.append(input);
    }
    if (tag === 'input') {
      setAttribute(input, 'type', INPUT_TYPES[variant!] ?? 'text');
      setAttribute(input, 'step', variant === 'number' && 'any');
    }
    setAttribute(input, 'placeholder', this.placeholder);

    if (label) {
      const caption = (this.#caption ??= Object.assign(build('label', 'label'), {htmlFor: input.id}));
      setLabel(caption, label);
      if (!caption.parentNode) this.prepend(caption);
    } else this.#caption?.remove();
    return input;
  }

  protected show(input: HTMLInputElement): void {
    const value = this.value ?? '';
    if (this.#composing || (this.#synced?.[0] === input && this.#synced[1] === value)) return;
    this.#synced = [input, value];
    if (input.value === value) return;
    const {selectionStart, selectionEnd} = input;
    const midText = selectionStart !== null && selectionStart < input.value.length;
    input.value = this.variant === 'date' ? toInputValue(value, 'date') : value;
    if (midText && input.matches(':focus')) input.setSelectionRange(selectionStart, selectionEnd);
  }

  protected override spokenName(): string | false {
    return !this.label && (this.placeholder || this.a2ui.strings.field);
  }

  protected override fault(): string | false {
    const {validationRegexp: pattern, value} = this;
    // As with a native `pattern`, an empty field is not held to it.
    if (!pattern || !value || pattern === this.#refusedPattern) return false;
    let steps = defaultLimits.steps;
    try {
      const spend = (count: number): void => {
        if ((steps -= count) < 0) throw overLimit('steps', defaultLimits, 'Matching "validationRegexp"');
      };
      return !matches(pattern, value, spend) && this.a2ui.strings.wrongFormat;
    } catch (thrown) {
      this.#refusedPattern = pattern;
      const {code, message} = toError(thrown, 'EXPRESSION_ERROR');
      this.a2ui.report(code, message);
      return false;
    }
  }

  handleEvent(event: Event): void {
    if (event.type === 'input') this.#edit(event);
    else this.#compose(event);
  }

  #edit(event: Event): void {
    const input = event.target as HTMLInputElement;
    this.#synced = [input, input.value];
    this.write(input.value);
  }

  #compose(event: Event): void {
    this.#composing = event.type === 'compositionstart';
    // What the visitor composed is newer than anything that the agent wrote meanwhile.
    if (!this.#composing && this.value !== (event.target as HTMLInputElement).value) this.#edit(event);
  }
}
