import {toText} from '../../../src/protocol/coerce.ts';
import type {CatalogFunction} from '../../../src/protocol/functions.ts';
import {unicodePattern} from '../../../src/protocol/unicode-pattern.ts';
import {readDateTime} from './date-time.ts';
import {intl} from './intl.ts';

/** Words of these letters are runs of tokens. Any other word, such as an unquoted `at`, is meant as written. */
const TOKENS = /^[yYMLdDEHhmsSaATzZXx]+$/;

const LETTER = unicodePattern('\\p{L}');

const pad = (value: number, width: number) => String(value).padStart(width, '0');

/** Writes the date and clock time that a value states, whatever the viewer's time zone, by a TR35 pattern. */
export const formatDate: CatalogFunction = ({value, format}, context) => {
  // Other date libraries write a day's ordinal as `Do` or `do`. The number alone is right in any language.
  const pattern = toText(format).replace(/(?<=M )[Dd]o\b|(?<![Dd]'? '?)\b[Dd]o(?= M)/, 'd') || 'yyyy-MM-dd';
  context.spend((typeof value === 'string' ? value.length : 0) + pattern.length * 10);
  const parts = readDateTime(value);
  if (!parts) return '';
  const {time = '00:00', seconds = ':00', zone} = parts;
  // A time alone has no day to tell of.
  if (!parts.date && !/[Hh]/.test(pattern)) return time;
  const fraction = seconds.slice(4);
  const offset = zone === 'Z' ? '' : (zone ?? '');
  const clock = `${parts.date ?? '2000-01-01'}T${time}${seconds.slice(0, 3)}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  // The stated time is held as if it were UTC, so that no zone can move it.
  const date = new Date(`${clock}Z`);
  if (pattern === 'ISO') return new Date(clock + (zone ?? 'Z')).toISOString();

  const formatter = (options: Intl.DateTimeFormatOptions) =>
    intl(Intl.DateTimeFormat, {...options, timeZone: 'UTC', calendar: 'gregory'}, context);
  const part = (type: string, options: Intl.DateTimeFormatOptions) =>
    formatter(options)
      .formatToParts(date)
      .find((each) => each.type === type)?.value ?? '';

  const hasDay = /d/i.test(pattern);

  function fill(token: string, letter: string): string {
    if (!parts?.date && /[yYMLdDE]/.test(letter)) return '';
    const {length} = token;
    const width = length < 4 ? 'short' : length > 4 ? 'narrow' : 'long';
    switch (letter) {
      // Models also write YYYY, DD, dddd and A, as other date libraries spell the same things.
      case 'y':
      case 'Y':
        return pad(date.getUTCFullYear() % (length === 2 ? 100 : 1e4), length);
      case 'M':
      case 'L': {
        if (length < 3) return pad(date.getUTCMonth() + 1, length);
        // Some languages inflect a month that follows a day; others only number it there.
        const inflected = letter === 'M' && hasDay ? part('month', {month: width, day: 'numeric'}) : '';
        return LETTER().test(inflected) ? inflected : formatter({month: width}).format(date);
      }
      case 'd':
      case 'D':
      case 'E':
        return letter !== 'E' && length < 3 ? pad(date.getUTCDate(), length) : formatter({weekday: width}).format(date);
      case 'H':
        return pad(date.getUTCHours(), length);
      case 'h':
        return pad(date.getUTCHours() % 12 || 12, length);
      case 'm':
        return pad(date.getUTCMinutes(), length);
      case 's':
        return pad(date.getUTCSeconds(), length);
      case 'S':
        return fraction.padEnd(length, '0').slice(0, length);
      case 'a':
      case 'A':
        return part('dayPeriod', {hour: 'numeric', hour12: true});
      case 'T':
        return token;
      case 'z':
        return zone ? `UTC${offset}` : '';
      default:
        return zone ?? '';
    }
  }

  const filled = pattern.replace(/''|'((?:[^']|'')*)'?|[a-zÀ-ɏ]+/gi, (piece, quoted?: string) => {
    if (piece[0] === "'") return quoted?.replaceAll("''", "'") ?? "'";
    return TOKENS.test(piece) ? piece.replace(/(.)\1*/g, fill) : piece;
  });
  return parts.date ? filled : filled.replace(/^[ ,./-]+/, '').trimEnd();
};
