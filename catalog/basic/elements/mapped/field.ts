import {html, type TemplateResult} from 'lit';
import type {Definition} from '../../../../src/protocol/definition.ts';
import type {ElementMapping, MappedValues} from '../../../../src/protocol/element-mapping.ts';
import type {Json} from '../../../../src/protocol/json.ts';
import type {ComponentElement, ComponentHost, ElementOptions} from '../../../../src/view/component.ts';
import {BasicField} from '../field.ts';
import {Mapper} from './mapper.ts';

/** One of the basic inputs, kept out of the page. */
type Rules = ComponentElement & {value?: unknown};

/**
 * An input that a design system draws. Where it replaces a basic input, that one works on out of sight: it reads and
 * shows numbers and dates, and judges patterns and bounds, just as it would on the page.
 */
export class MappedField extends BasicField<unknown, HTMLElement> {
  static a2uiOptions: ElementOptions = {placesChildren: true};

  readonly #mapper: Mapper;
  readonly #rules: Rules | undefined;
  /** Collects the ARIA attributes that are meant for the control. */
  readonly #aria = document.createElement('span');
  readonly #singleLine: boolean;
  #rulesHost: ComponentHost | undefined;

  constructor(definition: Definition, mapping: ElementMapping, rules?: Rules) {
    super();
    this.#rules = rules;
    this.#singleLine = definition.traits.singleLine === true;
    this.#mapper = new Mapper(definition, mapping, {
      write: (value, property) => (property === 'value' ? this.#edit(value) : this.a2ui.write(value, property)),
      fire: (property) => void this.#mapper.values[property]?.(),
    });
    this.addEventListener('keydown', (event) => {
      const inLine = this.#text ? this.#text.localName === 'input' : this.#singleLine;
      if (inLine && !event.defaultPrevented) this.submitOnEnter(event);
    });
  }

  /** The hidden input's control, if it holds text. */
  get #text(): HTMLInputElement | null | undefined {
    return this.#rules?.querySelector('textarea, input:not([type=checkbox], [type=radio], [type=range])');
  }

  get a2uiContainer(): HTMLElement {
    return this.#mapper.element;
  }

  a2uiSet(name: string, value: unknown): void {
    this.#mapper.values[name] = value;
    if (name === 'label' || name === 'value') Object.assign(this, {[name]: value});
    if (this.#rules) Object.assign(this.#rules, {[name]: value});
  }

  a2uiValue(): Json | undefined {
    return this.#rules?.a2uiValue?.();
  }

  a2uiPending(): Promise<unknown> | undefined {
    return this.#rules?.a2uiPending?.();
  }

  override a2uiError(): string | false | undefined {
    return this.ownError();
  }

  override focus(options?: FocusOptions): void {
    this.#mapper.element.focus(options);
  }

  protected override get control(): HTMLElement {
    return this.#aria;
  }

  protected override ownError(): string | false | undefined {
    const {validity} = this.#mapper.element as {validity?: ValidityState};
    return validity?.badInput ? this.string('invalid') : this.#rules?.a2uiError?.();
  }

  protected override spokenName(): string | false | undefined {
    return this.#labelPlace() === 'above' ? this.label : super.spokenName();
  }

  protected override render(): TemplateResult {
    const rules = this.#rules;
    if (rules) {
      rules.a2ui = this.#rulesHost ??= this.#hostOfRules();
      rules.a2uiUpdate?.();
    }
    const place = this.#labelPlace();
    this.setClasses('a2ui-field a2ui-mapped', place !== 'inside' && 'wide');
    this.#mapper.update(this.#offered(), place === 'inside' ? this.label : undefined);
    const label = html`<span class="a2ui-label" part="label" aria-hidden="true" @click=${this.focus}>${this.label}</span>`;
    return html`${place === 'above' ? label : undefined}${this.#mapper.element}`;
  }

  protected override updated(): void {
    const wasInvalid = this.#aria.ariaInvalid;
    super.updated();
    // The verdict on a pattern comes once its matcher has loaded.
    void this.a2uiPending()?.then(() => this.requestUpdate());
    if (this.#aria.ariaInvalid !== wasInvalid) this.render();
    void this.#mapper.describe(this.#aria, this.querySelector(':scope > .a2ui-messages'));
  }

  /** Where the label stands if the element has no property for it. That of a box or a switch is its content. */
  #labelPlace(): 'inside' | 'above' | undefined {
    const mapper = this.#mapper;
    if (!this.label || mapper.takes('label') || mapper.mapping.content) return undefined;
    return 'checked' in mapper.element ? 'inside' : 'above';
  }

  #offered(): MappedValues {
    const text = this.#text;
    const {readonly} = this.a2ui;
    const {element} = this.#mapper;
    const off = this.#mapper.takes('readonly') ? 'readonly' : text && 'readOnly' in element ? 'readOnly' : 'disabled';
    return {
      value: text ? text.value : (this.a2uiValue() ?? this.value),
      invalid: this.#aria.ariaInvalid === 'true',
      readonly,
      [off]: readonly,
      ...(text?.localName === 'input' && {type: text.type, inputmode: text.inputMode || undefined}),
    };
  }

  #edit(value: unknown): void {
    const text = this.#text;
    if (!text || this.a2ui.readonly) return this.write(value);
    text.value = String(value ?? '');
    text.dispatchEvent(new Event('input'));
  }

  /** The hidden input writes through this one. */
  #hostOfRules(): ComponentHost {
    const write = (value: unknown): void => this.write(value);
    return new Proxy(this.a2ui, {
      get(host, key: keyof ComponentHost) {
        const member = key === 'write' ? write : host[key];
        return typeof member === 'function' ? member.bind(host) : member;
      },
    });
  }
}
