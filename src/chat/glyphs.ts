import {html, type TemplateResult} from 'lit/html.js';

const PATHS = {
  up: 'M8 13V3M3.5 7.5 8 3l4.5 4.5',
  down: 'M8 3v10M3.5 8.5 8 13l4.5-4.5',
  stop: 'M4.5 4.5h7v7h-7z',
  check: 'm3 8.5 3.2 3.2L13 4.5',
  cross: 'm4 4 8 8m0-8-8 8',
  chevron: 'm6 3.5 4.5 4.5L6 12.5',
  ring: 'M13.5 8A5.5 5.5 0 1 1 8 2.5',
  press: 'm3.5 3 9.5 4-4.2 1.8L7 13z',
};

/** A small decorative icon. */
export const glyph = (name: keyof typeof PATHS): TemplateResult =>
  html`<svg class="chat-glyph" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
