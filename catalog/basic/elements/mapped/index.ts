// The elements that stand between the view and a design system's. This part loads when a mapping is first drawn.
import type {Definition} from '../../../../src/protocol/definition.ts';
import type {ElementMapping} from '../../../../src/protocol/element-mapping.ts';
import {takesInput} from '../../../../src/view/roles.ts';
import {BasicCheckBox} from '../check-box.ts';
import {BasicDateTimeInput} from '../date-time-input.ts';
import {BasicSlider} from '../slider.ts';
import {BasicTextField} from '../text-field.ts';
import {MappedElement} from './element.ts';
import {MappedField} from './field.ts';

/** The basic inputs whose rules hold also for what replaces them. */
const RULES = new Map<string, new () => HTMLElement>([
  ['TextField', BasicTextField],
  ['DateTimeInput', BasicDateTimeInput],
  ['CheckBox', BasicCheckBox],
  ['Slider', BasicSlider],
]);

export function createMapped(definition: Definition, mapping: ElementMapping): HTMLElement {
  if (!customElements.get('a2ui-mapped')) {
    customElements.define('a2ui-mapped', MappedElement);
    customElements.define('a2ui-mapped-field', MappedField);
  }
  if (!takesInput(definition))
    return new MappedElement(definition, mapping, definition.properties.action?.kind === 'action');
  const Rules = RULES.get(definition.type);
  return new MappedField(definition, mapping, Rules && new Rules());
}
