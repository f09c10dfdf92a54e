import type {Fault} from './errors.ts';
import {member, type JsonObject} from './json.ts';
import {unicodePattern} from './unicode-pattern.ts';
import {harmless, invalid, locate} from './validation.ts';

/** How the agent would like its surface to look. */
export interface Theme {
  primaryColor?: string;
  font?: string;
  agentDisplayName?: string;
  /** Not yet through the URL policy, which depends on the page. */
  iconUrl?: string;
}

const RULES: [keyof Theme, () => RegExp, string][] = [
  ['primaryColor', () => /^#(?:[\da-f]{3}){1,2}$/i, 'a colour such as #1a73e8'],
  ['font', unicodePattern(`^[\\p{L}\\p{N} ,'"._-]{0,200}$`), 'a list of font families'],
  ['agentDisplayName', () => /^.{0,200}$/, 'one line of at most 200 characters'],
  ['iconUrl', () => /^/, 'a URL'],
];

/** The valid members of a new surface's theme. The others are reported. */
export function readTheme(settings: JsonObject, key: string, report: (fault: Fault) => void): Theme | undefined {
  if (!settings[key]) return undefined;
  const theme: Theme = {};
  for (const [name, pattern, wanted] of RULES) {
    const value = member(settings[key], name);
    if (typeof value === 'string' && pattern().test(value)) theme[name] = value;
    else if (value !== undefined) report(harmless(locate(invalid([key, name], `must be ${wanted}`), 'The theme')));
  }
  return theme;
}
