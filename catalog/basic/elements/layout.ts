import type {PropertyDeclarations} from 'lit';
import type {Accessibility, ElementOptions} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {describe, setAttribute} from './dom.ts';
import {ThinElement} from './thin-element.ts';

abstract class Box extends ThinElement {
  connectedCallback(): void {
    this.placed();
  }
}

/** Children along one axis. */
abstract class Stack extends Box {
  static {
    this.reactive('justify', 'align');
  }

  declare justify?: string;
  declare align?: string;

  protected arrange(className: string): void {
    const justified = this.justify && this.justify !== 'start' ? ` justified justify-${this.justify}` : '';
    this.setClasses(className + justified + (this.align ? ` aligned align-${this.align}` : ''));
  }
}

export class BasicRow extends Stack {
  protected update(): void {
    this.arrange('a2ui-row');
  }
}

export class BasicColumn extends Stack {
  static a2uiOptions: ElementOptions = {groupsChildren: true};

  protected update(): void {
    this.arrange('a2ui-column');
  }
}

export class BasicCard extends Box {
  static {
    this.reactive('elevation');
  }

  declare elevation?: number;

  protected update(): void {
    if (this.elevation === undefined) this.setClasses('a2ui-card');
    else this.setClasses(this.elevation > 0 ? 'a2ui-card raised' : 'a2ui-card flat');
  }
}

export class BasicList extends BasicElement {
  static a2uiOptions: ElementOptions = {groupsChildren: true, childRole: 'listitem'};
  static override properties: PropertyDeclarations = {
    direction: {},
    align: {},
    listStyle: {attribute: 'list-style'},
    accessibility: {attribute: false},
  };

  declare direction?: string;
  declare align?: string;
  declare listStyle?: string;
  declare accessibility?: Accessibility;

  protected override updated(): void {
    const horizontal = this.direction === 'horizontal';
    this.setClasses('a2ui-list', horizontal && 'horizontal', this.align && `align-${this.align}`, this.listStyle);
    // A list directly inside another is already its item.
    this.role ??= 'list';
    // A keyboard can scroll only what it can focus.
    setAttribute(this, 'tabindex', (horizontal || this.classList.contains('scrolls')) && '0');
    describe(this, this.accessibility);
  }
}

export class BasicDivider extends Box {
  static {
    this.reactive('axis');
  }

  declare axis?: string;
  #rule: HTMLElement | undefined;

  protected update(): void {
    const vertical = this.axis === 'vertical' && 'vertical';
    this.setClasses(vertical ? 'a2ui-divider vertical' : 'a2ui-divider');
    this.#rule ??= this.appendChild(document.createElement('hr'));
    setAttribute(this.#rule, 'aria-orientation', vertical);
  }
}
