import type {PropertyDeclarations} from 'lit';
import {DateEditor, incompleteness, LATEST} from './date-editor.ts';
import {build, setAttribute, setLabel} from './dom.ts';
import {BasicField} from './field.ts';
import {readLocalNumber, showLocalNumber, storedNumber} from './local-number.ts';
import {PatternCheck} from './pattern-check.ts';

const INPUT_TYPES: Record<string, string> = {obscured: 'password', date: 'date'};

/** The decimal keypad of iOS has no minus, and only the device's decimal mark. */
const hasPoorKeypad = () => CSS.supports('-webkit-touch-callout', 'none');

export class BasicTextField extends BasicField<string> {
  static override properties: PropertyDeclarations = {
    placeholder: {},
    variant: {},
    validationRegexp: {attribute: 'validation-regexp'},
  };

  declare placeholder?: string;
  declare variant?: string;
  declare validationRegexp?: string;
  #input?: HTMLInputElement;
  #caption?: HTMLElement;
  #composing?: boolean;
  #drawnVariant?: string;
  #pattern?: PatternCheck;
  #dateEditor?: DateEditor;
  /** The value that the control was last given or gave, and for a number, in which language. */
  #synced?: string;
  #syncedLocale?: string;

  /** A number that the agent wrote for people, such as "1,200", is sent in its plain form like a typed one. */
  a2uiValue(): string | undefined {
    if (this.variant !== 'number' || !this.#input) return undefined;
    const read = readLocalNumber(this.#input.value, this.a2ui.locale);
    return read === (this.value ?? '') ? undefined : read;
  }

  a2uiPending(): Promise<void> | undefined {
    return this.value ? this.#pattern?.loading : undefined;
  }

  /** Until the matcher has come, the value is not known to be right. */
  override a2uiError(): string | false {
    return this.ownError() || (Boolean(this.value && this.#pattern?.loading) && this.string('unchecked'));
  }

  handleEvent(event: Event): void {
    const input = event.target as HTMLInputElement;
    if (event.type === 'input') this.#edit(input);
    else if (event.type === 'keydown') this.submitOnEnter(event as KeyboardEvent);
    else {
      this.#composing = event.type === 'compositionstart';
      // What the visitor composed is newer than anything that the agent wrote meanwhile.
      if (!this.#composing && this.value !== this.#read(input)) this.#edit(input);
    }
  }

  protected override get control(): HTMLInputElement | undefined {
    return this.#input;
  }

  protected override updated(): void {
    const {label, variant = 'shortText', validationRegexp} = this;
    const input = this.#input && variant === this.#drawnVariant ? this.#input : this.#drawInput(variant);
    setAttribute(input, 'placeholder', this.placeholder);
    input.readOnly = this.a2ui.readonly;
    if (label) {
      this.#caption ??= Object.assign(build('label', 'a2ui-label', 'label'), {htmlFor: this.controlId});
      setLabel(this.#caption, label);
      if (!this.#caption.parentNode) input.before(this.#caption);
    } else this.#caption?.remove();
    if (validationRegexp !== this.#pattern?.pattern) {
      this.#pattern = validationRegexp ? new PatternCheck(validationRegexp, this) : undefined;
    }
    super.updated();
  }

  protected override show(input: HTMLInputElement): void {
    if (this.#dateEditor) return this.#dateEditor.show(input, this.value);
    const value = this.value ?? '';
    const locale = this.variant === 'number' ? this.a2ui.locale : undefined;
    if (this.#composing || (this.#synced === value && this.#syncedLocale === locale)) return;
    this.#synced = value;
    this.#syncedLocale = locale;
    const text = locale ? showLocalNumber(value, locale) : value;
    if (input.value === text) return;
    const {selectionStart, selectionEnd} = input;
    const midText = selectionStart !== null && selectionStart < input.value.length;
    input.value = text;
    if (midText && input.matches(':focus')) input.setSelectionRange(selectionStart, selectionEnd);
  }

  protected override spokenName(): string | false {
    return !this.label && (this.placeholder || this.string('field'));
  }

  protected override ownError(): string | false {
    const input = this.#input;
    const incomplete = this.#dateEditor && input && incompleteness(input);
    if (incomplete) return this.string(incomplete);
    if (this.variant === 'number' && input?.value.trim()) {
      const {locale} = this.a2ui;
      const example = showLocalNumber('1234.5', locale);
      if (!readLocalNumber(input.value, locale)) return this.string('notANumber', {example});
    }
    // As with a native `pattern`, an empty field is not held to it.
    if (!this.value || !this.#pattern || this.#pattern.loading) return false;
    const matches = this.#pattern.matches(this.value);
    return !matches && this.string(matches === false ? 'wrongFormat' : 'unchecked');
  }

  #drawInput(variant: string): HTMLInputElement {
    this.setClasses('a2ui-field a2ui-text-field wide');
    const tag = variant === 'longText' ? 'textarea' : 'input';
    const input = this.#input?.localName === tag ? this.#input : this.#replaceInput(tag);
    setAttribute(input, 'type', tag === 'input' && (INPUT_TYPES[variant] ?? 'text'));
    // A browser's number input reads by the browser's language, and drops the keys that it does not expect.
    setAttribute(input, 'inputmode', variant === 'number' && !hasPoorKeypad() && 'decimal');
    setAttribute(input, 'max', variant === 'date' && LATEST.date);
    this.#dateEditor = variant === 'date' ? new DateEditor() : undefined;
    this.#drawnVariant = variant;
    this.#synced = undefined;
    return input;
  }

  #replaceInput(tag: 'input' | 'textarea'): HTMLInputElement {
    const old = this.#input;
    const input = build(tag, 'a2ui-input', 'input') as HTMLInputElement;
    input.id = this.controlId;
    input.addEventListener('input', this);
    input.addEventListener('compositionstart', this);
    input.addEventListener('compositionend', this);
    if (tag === 'input') input.addEventListener('keydown', this);
    this.#input = input;
    if (!old) return this.appendChild(input);
    const {value, selectionStart, selectionEnd} = old;
    old.after(Object.assign(input, {value, selectionStart, selectionEnd}));
    if (old.matches(':focus')) input.focus();
    old.remove();
    return input;
  }

  #read(input: HTMLInputElement): string {
    if (this.variant === 'number') return storedNumber(input.value, this.a2ui.locale);
    return this.#dateEditor?.read(input) ?? input.value;
  }

  #edit(input: HTMLInputElement): void {
    this.#synced = this.#read(input);
    this.#pattern?.load();
    this.write(this.#synced);
  }
}
