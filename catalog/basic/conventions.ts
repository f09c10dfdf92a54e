// What other catalogs borrow from the basic one without saying so.
import type {ImpliedTraits} from '../../src/protocol/catalog.ts';
import type {OldSpellings} from '../../src/protocol/codec.ts';
import type {Conventions} from '../../src/protocol/registry.ts';
import type {TraitRules} from '../../src/protocol/traits.ts';
import {invalid} from '../../src/protocol/validation.ts';
import {basicCatalog} from './index.ts';

const AXES = {distribution: 'justify', alignment: 'align'};

const oldSpellings: OldSpellings = {
  Text: {renamed: {usageHint: 'variant'}, content: 'text'},
  Image: {
    renamed: {usageHint: 'variant', altText: 'description'},
    convert(properties) {
      if (properties.fit === 'scale-down') properties.fit = 'scaleDown';
    },
  },
  Row: {renamed: AXES},
  Column: {renamed: AXES},
  List: {renamed: AXES},
  Tabs: {renamed: {tabItems: 'tabs'}},
  Modal: {renamed: {entryPointChild: 'trigger', contentChild: 'content'}},
  Button: {
    renamed: {primary: 'variant'},
    convert(properties, {primary}) {
      if (primary === undefined) return;
      if (typeof primary !== 'boolean') throw invalid(['primary'], 'must be of type boolean');
      properties.variant = primary ? 'primary' : 'default';
    },
  },
  TextField: {renamed: {text: 'value', textFieldType: 'variant', value: 'value'}},
  MultipleChoice: {
    type: 'ChoicePicker',
    renamed: {selections: 'value', variant: 'displayStyle', type: 'displayStyle'},
    convert(properties, {maxAllowedSelections}) {
      properties.variant = maxAllowedSelections === 1 ? 'mutuallyExclusive' : 'multipleSelection';
    },
  },
  Slider: {renamed: {minValue: 'min', maxValue: 'max'}},
  DateTimeInput: {ignored: ['outputFormat']},
};

export const conventions: Conventions = {standard: basicCatalog, oldSpellings};

const BY_VARIANT: TraitRules = {primary: {variant: 'primary'}, obscured: {variant: 'obscured'}};

/** A component has the traits of the basic one of its name, and those for which its `variant` has the basic words. */
export const impliedTraits: ImpliedTraits = (component, spec) => {
  const named = basicCatalog.components('1.0').get(component)?.traits;
  return spec.shape.properties.variant ? {...BY_VARIANT, ...named} : named;
};
