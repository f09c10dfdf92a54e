// The extras' own small drawings, as strokes in a box of 24 by 24.
import {html} from 'lit';
import type {Content} from './element.ts';

const CIRCLE = 'M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0';

const paths = {
  info: `${CIRCLE}M12 11v5.5M12 7.5v.1`,
  success: `${CIRCLE}M8 12.5l2.8 2.8L16 9.5`,
  warning: 'M12 3.5 2.5 20h19zM12 10v4M12 17v.1',
  danger: 'M8.3 3h7.4L21 8.3v7.4L15.7 21H8.3L3 15.7V8.3zM9 9l6 6M15 9l-6 6',
  check: 'M5.5 12.5 10 17l8.5-9.5',
  cross: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  chevron: 'M6.5 9.5 12 15l5.5-5.5',
  upload: 'M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5',
  star: 'M12 2.8l2.8 6 6.5.8-4.8 4.5 1.3 6.5L12 17.4l-5.8 3.2 1.3-6.5-4.8-4.5 6.5-.8z',
};

export const symbol = (name: keyof typeof paths): Content =>
  html`<svg class="extras-symbol" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]}></path></svg>`;
