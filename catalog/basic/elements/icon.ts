import type {PropertyDeclarations} from 'lit';
import type {Accessibility} from '../../../src/view/component.ts';
import {BasicElement} from './basic-element.ts';
import {describe, setAttribute} from './dom.ts';
import table from './icons.lucide.json';

const SVG = 'http://www.w3.org/2000/svg';

/** Material names that mean the same as one of ours. */
const synonyms = new Map([
  ['playArrow', 'play'],
  ['email', 'mail'],
  ['place', 'locationOn'],
  ['done', 'check'],
  ['image', 'photo'],
  ['creditCard', 'payment'],
  ['fastRewind', 'rewind'],
  ['accessTime', 'schedule'],
  ['taskAlt', 'checkCircle'],
  ['cancel', 'close'],
  ['clear', 'close'],
  ['chevronLeft', 'arrowBack'],
  ['chevronRight', 'arrowForward'],
  ['calendarMonth', 'calendarToday'],
  ['priorityHigh', 'error'],
  ['starBorder', 'starOff'],
  ['favoriteBorder', 'favoriteOff'],
]);

/** Drawn for a name that has no shape: it keeps the icon's place without suggesting a meaning. */
const DOT = 'M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0';

const drawings: Record<number, SVGElement> = {};

function draw(path: string): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return svg;
}

/** A new, decorative drawing of the named icon. */
export function icon(name: string): SVGElement {
  // The build makes the table of Lucide names into our names and, separated by commas, their path data.
  const [names, paths] = table as unknown as [string[], string];
  const index = names.indexOf(name);
  return (drawings[index] ??= draw(paths.split(',')[index] ?? DOT)).cloneNode(true) as SVGElement;
}

function canonical(name: string): string {
  const camel = (/[a-z]/.test(name) ? name : name.toLowerCase())
    .trim()
    .replace(/^.|[-_ ]./g, (match) => (match[1] ? match[1].toUpperCase() : match.toLowerCase()));
  const shape = camel.replace(/(?:Outlined?|Rounded|Sharp|Filled)$/, '');
  return synonyms.get(shape) ?? shape;
}

export class BasicIcon extends BasicElement {
  static override properties: PropertyDeclarations = {name: {}, accessibility: {attribute: false}};

  declare name?: string | {svgPath?: string};
  declare accessibility?: Accessibility;
  #name = '';

  /** What to call a control that shows only this icon. */
  get meaning(): string {
    const strings: Partial<Record<string, string>> = this.a2ui.strings;
    return strings[`icon.${this.#name}`] ?? this.#name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  }

  protected override render(): SVGElement {
    const {name, accessibility} = this;
    const known = (this.#name = typeof name === 'string' ? canonical(name) : '');
    const own = typeof name === 'object' && name?.svgPath;
    const svg = known ? icon(known) : draw(own || '');
    // The half star is a filled half under the whole outline.
    if (known === 'starHalf') svg.append(icon('star').firstChild!);
    this.setClasses(
      'a2ui-icon',
      own ? 'solid' : /^(star|starHalf|favorite)$/.test(known) && 'filled',
      /^(arrowBack|arrowForward)$/.test(known) && 'mirrored',
    );
    if (accessibility?.label) {
      setAttribute(svg, 'aria-hidden', false);
      setAttribute(svg, 'role', 'img');
      describe(svg, accessibility);
    }
    return svg;
  }
}
