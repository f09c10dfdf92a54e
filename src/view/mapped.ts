import {BaseElement} from './component.ts';

export class MappedElement extends BaseElement {
  values: Record<string, unknown> = {};
}
