import {html, nothing, type PropertyDeclarations} from 'lit';
import {isContainer, recordsOf} from '../records.ts';
import {wording} from '../strings.ts';
import {NamedElement, notice, type Content} from './element.ts';
import {formatter, textOf, type Formatter} from './formats.ts';
import {symbol} from './symbols.ts';

const STATES = ['done', 'current', 'pending'] as const;
/** What an item counts for against the `instances` limit. */
const ITEM_COST = 10;

export class ExtrasTimeline extends NamedElement {
  static override properties: PropertyDeclarations = {items: {attribute: false}};

  declare items: unknown;

  protected override render(): Content {
    const {a2ui, accessibility} = this;
    const items = recordsOf(this.items);
    this.setClasses('a2ui-timeline', 'a2ui-block');
    if (!a2ui.claim(items.length * ITEM_COST)) return notice(a2ui);
    const formatTime = formatter({format: 'dateTime'}, a2ui);
    return html`
      <ol aria-label=${accessibility?.label || nothing} aria-description=${accessibility?.description || nothing}>
        ${items.map((item) => this.#renderItem(isContainer(item) ? item : {title: item}, formatTime))}
      </ol>`;
  }

  #renderItem(item: Record<string, unknown>, formatTime: Formatter): Content {
    const {a2ui} = this;
    const state = STATES.find((known) => known === item.state);
    const time = formatTime(item.time);
    const text = textOf(item.text, a2ui);
    return html`
      <li part="timeline-item ${state ?? ''}" aria-current=${state === 'current' ? 'step' : nothing}>
        <span part="timeline-marker" role=${state ? 'img' : nothing}
          aria-label=${state ? wording(a2ui, state) : nothing}>${state === 'done' ? symbol('check') : nothing}</span>
        <div>
          <div class="headline">
            <span part="timeline-title">${textOf(item.title, a2ui)}</span>
            ${time ? html`<span part="timeline-time">${time}</span>` : nothing}
          </div>
          ${text ? html`<div part="timeline-text">${text}</div>` : nothing}
        </div>
      </li>`;
  }
}
