import {html, nothing, type PropertyDeclarations} from 'lit';
import type {ComponentElement, ElementOptions} from '../../../src/index.ts';
import {NamedElement, type Content} from './element.ts';
import {symbol} from './symbols.ts';

interface Section {
  title?: string;
  child?: ComponentElement;
  open?: boolean;
}

export class ExtrasAccordion extends NamedElement {
  static a2uiOptions: ElementOptions = {placesChildren: true};
  static override properties: PropertyDeclarations = {sections: {attribute: false}};

  declare sections?: Section[];

  a2uiReveal(child: HTMLElement): void {
    const details = child.closest('details');
    if (details) details.open = true;
  }

  protected override render(): Content {
    const {accessibility, sections = []} = this;
    this.setClasses('a2ui-accordion', 'a2ui-block');
    return html`
      <div role="group" aria-label=${accessibility?.label || nothing}
        aria-description=${accessibility?.description || nothing}>${sections.map(renderSection)}</div>`;
  }
}

function renderSection({title, child, open}: Section, index: number): Content {
  return html`
    <details part="section" ?open=${open}>
      <summary part="section-title"><span>${title || index + 1}</span>${symbol('chevron')}</summary>
      <div class="extras-panel" part="section-panel">${child}</div>
    </details>`;
}
