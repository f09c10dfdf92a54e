import type {ElementOptions} from '../../../src/view/component.ts';
import {Component, NamedComponent, describe, setAttribute} from './component.ts';

export class Row extends Component {
  justify?: string;
  align?: string;

  a2uiUpdate(): void {
    const {justify, align} = this;
    this.setClasses(justify && justify !== 'start' && `justified justify-${justify}`, align && `align-${align}`);
  }
}

export class Column extends Row {
  static a2uiOptions: ElementOptions = {groupsChildren: true};
}

export class List extends NamedComponent {
  static a2uiOptions: ElementOptions = {groupsChildren: true, childRole: 'listitem'};

  direction?: string;
  align?: string;
  listStyle?: string;

  a2uiUpdate(): void {
    const horizontal = this.direction === 'horizontal';
    this.setClasses(horizontal && 'horizontal', this.align && `align-${this.align}`, this.listStyle);
    // A list directly inside another is already its item.
    this.role ??= 'list';
    // A keyboard can scroll only what it can focus.
    setAttribute(this, 'tabindex', horizontal && '0');
    describe(this, this.accessibility);
  }
}

export class Card extends Component {
  elevation?: number;

  a2uiUpdate(): void {
    this.setClasses(this.elevation !== undefined && (this.elevation > 0 ? 'raised' : 'flat'));
  }
}

export class Divider extends Component {
  axis?: string;
  #rule?: HTMLElement;

  a2uiUpdate(): void {
    const vertical = this.axis === 'vertical' && 'vertical';
    const rule = (this.#rule ??= this.appendChild(document.createElement('hr')));
    this.setClasses(vertical);
    setAttribute(rule, 'aria-orientation', vertical);
  }
}
