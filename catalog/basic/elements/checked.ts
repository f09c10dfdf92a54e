import type {PropertyDeclarations} from 'lit';
import type {Accessibility, FailedCheck} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';

/** A component that takes checks. */
export abstract class CheckedElement extends BasicElement {
  static override properties: PropertyDeclarations = {
    checks: {attribute: false},
    submitAttempts: {attribute: false},
    accessibility: {attribute: false},
  };

  declare checks?: FailedCheck[];
  declare submitAttempts?: number;
  declare accessibility?: Accessibility;
}
