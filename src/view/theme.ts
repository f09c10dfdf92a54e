import css from './surface.css';

/** The tokens, and the look of what the view itself draws around components. */
export const surfaceStyles: string = css;

const OPAQUE_COLOR = /^(#([\da-f]{3}){1,2}|(?!transparent|currentcolor)[a-z]+|(rgb|hsl)\([\d.%]+([, ]+[\d.%]+){2}\))$/i;
const FAMILY = /^[\p{L}\p{N} ._-]{1,100}$/u;
const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|system-ui)$/i;

function toColor(value: string): string | undefined {
  // Inside a function, keywords such as `inherit` are not colours.
  return OPAQUE_COLOR.test(value) && CSS.supports('color', `light-dark(${value}, red)`) ? value : undefined;
}

function toFont(value: string): string | undefined {
  const families = value.split(',', 10).map((name) => name.trim().replace(/^(["'])(.*)\1$/, '$2'));
  if (!families.every((name) => FAMILY.test(name))) return undefined;
  // No font is ever fetched, so the visitor may not have this one.
  return [...families.map((name) => (GENERIC_FAMILY.test(name) ? name : `"${name}"`)), 'system-ui'].join();
}

/** Gives a surface the agent's colour and font, which the page's tokens override. A value that is not valid is left out. */
export function applyTheme(container: HTMLElement, theme: {primaryColor?: string; font?: string}): void {
  const set = (property: string, value: unknown, parse: (value: string) => string | undefined): void =>
    container.style.setProperty(property, (typeof value === 'string' && parse(value.trim())) || null);
  set('--_agent-primary', theme.primaryColor, toColor);
  set('--_agent-font', theme.font, toFont);
}
