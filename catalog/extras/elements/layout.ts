import {html, nothing, type PropertyDeclarations} from 'lit';
import type {ElementOptions} from '../../../src/index.ts';
import {ExtrasElement, type Content} from './element.ts';

/** The child that is not shown is out of the DOM, which takes it out of its form. It keeps its element and data. */
export class ExtrasShow extends ExtrasElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static override properties: PropertyDeclarations = {
    when: {type: Boolean},
    child: {attribute: false},
    otherwise: {attribute: false},
  };

  declare when?: boolean | null;
  declare child?: Node;
  declare otherwise?: Node;

  protected override render(): Content {
    const shown = this.when ? this.child : this.otherwise;
    this.setClasses('a2ui-show', !shown && 'empty');
    return shown ? html`${shown}` : nothing;
  }
}

/** The view puts the children in place. */
export class ExtrasGrid extends ExtrasElement {
  static override properties: PropertyDeclarations = {minWidth: {type: Number, attribute: 'min-width'}};

  declare minWidth?: number | null;

  protected override willUpdate(): void {
    const {minWidth} = this;
    this.setClasses('a2ui-grid', 'a2ui-block');
    this.style.setProperty('--min-width', minWidth && minWidth > 0 ? `${minWidth}px` : null);
  }
}
