import type {Theme} from '../protocol/theme.ts';
import css from './surface.css';

/** The tokens, and the look of what the view itself draws around components. */
export const surfaceStyles: string = css;

const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|system-ui)$/i;

/** Gives a surface the colour and font that `readTheme` let pass. The page's tokens override them. */
export function applyTheme({style}: HTMLElement, {primaryColor = '', font = ''}: Theme): void {
  const families = font.match(/[^,'" ][^,'"]*(?<! )/g)?.map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`));
  style.setProperty('--_agent-primary', primaryColor);
  // No font is ever fetched, so the visitor may not have this one.
  style.setProperty('--_agent-font', families ? `${families},system-ui` : '');
}
