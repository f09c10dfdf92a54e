import {render} from 'lit';
import {isBuiltIn} from '../../../../src/protocol/built-in.ts';
import type {Definition} from '../../../../src/protocol/definition.ts';
import type {ElementMapping, MappedValues, MappedWrite} from '../../../../src/protocol/element-mapping.ts';
import type {ComponentElement} from '../../../../src/view/component.ts';
import {setAttribute} from '../dom.ts';

/** A design system's element, whose properties only the mapping knows. */
export type Foreign = HTMLElement & Record<string, unknown>;

export interface MapperHooks {
  /** The visitor has changed `property` to this. */
  write(value: unknown, property: string): void;
  fire(property: string, event: Event): void;
}

const CONTROL = 'input:not([type=hidden]), textarea, select, button, [role=slider], [role=combobox], [role=switch]';
const DESCRIPTIONS = ['aria-label', 'aria-description', 'aria-invalid', 'aria-busy', 'aria-disabled', 'aria-haspopup'];

const isChild = (value: unknown): boolean => (Array.isArray(value) ? value[0] : value) instanceof Node;

function writesOf({write = []}: ElementMapping): MappedWrite[] {
  return typeof write === 'string' ? [{event: write}] : [write].flat();
}

/** Joins a component's values and events to a design system's element, as a mapping says. */
export class Mapper {
  element: Foreign;
  /** The component's properties, as the view has set them. */
  readonly values: MappedValues = {};
  readonly mapping: ElementMapping;
  readonly #definition: Definition;
  readonly #hooks: MapperHooks;
  /** What the element was last given, and what it had before. */
  #given: MappedValues = {};
  #defaults: MappedValues = {};
  readonly #added = new Set<string>();
  readonly #described = new Set<string>();
  #ownDescription: string | null | undefined;

  constructor(definition: Definition, mapping: ElementMapping, hooks: MapperHooks) {
    this.mapping = mapping;
    this.#definition = definition;
    this.#hooks = hooks;
    this.element = this.#create(mapping.tag);
  }

  /** Whether the element gets a value: it has such a property, or the mapping speaks of it. */
  takes(name: string): boolean {
    const {props = {}} = this.mapping;
    return typeof props === 'function' || (Object.hasOwn(props, name) ? props[name] !== false : this.#has(name));
  }

  /** A property that it has only because it was given one does not count. */
  #has(name: string): boolean {
    return name in this.element && !this.#added.has(name);
  }

  /** Makes the element set a property again, since the visitor has changed it. */
  forget(property: string): void {
    delete this.#given[this.#nameOf(property)];
  }

  /** Gives the element the component's values, and of those `offered` by the wrapper the ones that it takes. */
  update(offered: MappedValues, defaultContent?: unknown): void {
    const values = {...offered, ...this.values};
    if ('value' in offered) values.value = offered.value;
    const tag = this.mapping.tagFor?.(values) || this.mapping.tag;
    if (tag !== this.element.localName) this.#replace(tag);
    const {element} = this;
    const properties = this.#propertiesFor(values, offered);
    for (const name of Object.keys({...this.#given, ...properties})) {
      const value = properties[name];
      if (name in this.#given ? value === this.#given[name] : value === undefined) continue;
      if (!(name in element)) this.#added.add(name);
      if (!(name in this.#defaults)) this.#defaults[name] = element[name];
      const next = value ?? this.#defaults[name];
      // Setting an input to the text that it has would move its caret.
      if (element[name] !== next) element[name] = next;
    }
    this.#given = properties;
    render(this.mapping.content ? this.mapping.content(values) : (defaultContent ?? this.#children()), element);
  }

  /**
   * Gives the control inside the element the ARIA attributes of `source`, and `messages` as its description. On the
   * element itself they would not be read out.
   */
  async describe(source: Element, messages: Element | null): Promise<void> {
    await this.element.updateComplete;
    const control =
      this.element.shadowRoot?.querySelector(CONTROL) ?? this.element.querySelector(CONTROL) ?? this.element;
    for (const name of DESCRIPTIONS) {
      const value = source.getAttribute(name);
      if (value || this.#described.delete(name)) setAttribute(control, name, value ?? undefined);
      if (value) this.#described.add(name);
    }
    if (messages?.isConnected) {
      if (this.#ownDescription === undefined) this.#ownDescription = control.getAttribute('aria-describedby');
      control.ariaDescribedByElements = [messages];
    } else if (this.#ownDescription !== undefined) {
      control.ariaDescribedByElements = null;
      setAttribute(control, 'aria-describedby', this.#ownDescription ?? undefined);
      this.#ownDescription = undefined;
    }
  }

  #nameOf(property: string): string {
    const rule = Object(this.mapping.props)[property];
    return typeof rule === 'string' ? rule : property;
  }

  #propertiesFor(values: MappedValues, offered: MappedValues): MappedValues {
    const {props = {}} = this.mapping;
    if (typeof props === 'function') return props(values);
    const properties: MappedValues = {};
    for (const [name, value] of Object.entries(values)) {
      const isOwn = Object.hasOwn(this.values, name) || !Object.hasOwn(offered, name);
      const wanted = isOwn ? !isChild(value) && typeof value !== 'function' : name in this.element;
      if (wanted && !Object.hasOwn(props, name) && !isBuiltIn(name)) properties[name] = value;
    }
    for (const [name, rule] of Object.entries(props)) {
      if (typeof rule === 'function') Object.assign(properties, rule(values[name], values));
      else if (rule && !isChild(values[name])) properties[rule] = values[name];
    }
    return properties;
  }

  /** The named children, each in the slot of its name or of the name that `props` gives it. */
  #children(): HTMLElement[] {
    return Object.entries(this.values).flatMap(([name, value]) => {
      if (!isChild(value) || name === 'children') return [];
      const nodes: HTMLElement[] = [value].flat();
      const slot = this.#nameOf(name);
      for (const node of nodes) setAttribute(node, 'slot', slot !== 'child' && slot);
      return nodes;
    });
  }

  #create(tag: string): Foreign {
    const element = document.createElement(tag) as Foreign;
    const {fire = {}} = this.mapping;
    const listen = (type: string, handle: (event: Event) => void): void =>
      element.addEventListener(type, (event) => {
        const path = event.composedPath() as ComponentElement[];
        const inner = path.slice(0, path.indexOf(element));
        // An input, a button or tabs inside this one may fire the same event.
        if (!inner.some((node) => node.a2ui && (node.checks || node.a2uiReveal))) handle(event);
      });
    for (const {event: type, property = 'value', from = this.#nameOf(property)} of writesOf(this.mapping)) {
      listen(type, (event) => {
        this.forget(property);
        this.#hooks.write(typeof from === 'function' ? from(element, event) : element[from], property);
      });
    }
    for (const [property, type] of Object.entries(typeof fire === 'string' ? {[this.#action]: fire} : fire)) {
      listen(type, (event) => this.#hooks.fire(property, event));
    }
    return element;
  }

  /** The property that a lone `fire` is for. */
  get #action(): string {
    const {properties} = this.#definition.spec.shape;
    const names = Object.keys(properties).filter((name) => properties[name].kind === 'action');
    return names.length === 1 ? names[0] : 'action';
  }

  #replace(tag: string): void {
    const old = this.element;
    this.element = this.#create(tag);
    this.#given = {};
    this.#defaults = {};
    this.#added.clear();
    this.#ownDescription = undefined;
    old.replaceWith(this.element);
  }
}
