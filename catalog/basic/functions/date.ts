import {toText} from '../../../src/protocol/coerce.ts';
import type {CatalogFunction} from '../../../src/protocol/functions.ts';
import {unicodePattern} from '../../../src/protocol/unicode-pattern.ts';
import {intl} from './intl.ts';

const ISO =
  /^(\d{4}-\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:(Z|UTC)|([+-](?:[01]\d|2[0-3])):?([0-5]\d)?)?)?)?$/i;

/** Words of these letters are runs of tokens. Any other word, such as an unquoted `at`, is meant as written. */
const TOKENS = /^[yYMLdDEHhmsSaATzZXx]+$/;

const LETTER = unicodePattern('\\p{L}');

const pad = (value: number, width: number) => String(value).padStart(width, '0');

/** Writes the date and clock time that an ISO string states, whatever the viewer's time zone, by a TR35 pattern. */
export const formatDate: CatalogFunction = ({value, format}, context) => {
  const pattern = toText(format) || 'yyyy-MM-dd';
  const text = typeof value === 'string' ? value : '';
  context.spend(text.length + pattern.length * 10);
  const found = ISO.exec(text.trim());
  if (!found) return '';
  const [, month, day = '01', time = '00:00', seconds = '00', fraction = '', utc, zoneHours, zoneMinutes = '00'] =
    found;
  const clock = `${month}-${day}T${time}:${seconds}.${fraction.padEnd(3, '0').slice(0, 3)}`;
  const offset = zoneHours ? `${zoneHours}:${zoneMinutes}` : '';
  // The stated time is held as if it were UTC, so that no zone can move it. `Date` rolls 30 February into March.
  const date = new Date(`${clock}Z`);
  if (date.getUTCDate() !== +day) return '';
  if (pattern === 'ISO') return new Date(clock + (offset || 'Z')).toISOString();

  const formatter = (options: Intl.DateTimeFormatOptions) =>
    intl(Intl.DateTimeFormat, {...options, timeZone: 'UTC', calendar: 'gregory'}, context);
  const part = (type: string, options: Intl.DateTimeFormatOptions) =>
    formatter(options)
      .formatToParts(date)
      .find((each) => each.type === type)?.value ?? '';

  const hasDay = /d/i.test(pattern);

  function fill(token: string, letter: string): string {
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
        return letter !== 'E' && length < 3 ? pad(+day, length) : formatter({weekday: width}).format(date);
      case 'H':
        return pad(date.getUTCHours(), length);
      case 'h':
        return pad(date.getUTCHours() % 12 || 12, length);
      case 'm':
        return pad(date.getUTCMinutes(), length);
      case 's':
        return pad(+seconds, length);
      case 'S':
        return fraction.padEnd(length, '0').slice(0, length);
      case 'a':
      case 'A':
        return part('dayPeriod', {hour: 'numeric', hour12: true});
      case 'T':
        return token;
      case 'z':
        return utc || offset ? `UTC${offset}` : '';
      default:
        return utc ? 'Z' : offset;
    }
  }

  return pattern.replace(/''|'((?:[^']|'')*)'?|[a-zÀ-ɏ]+/gi, (piece, quoted?: string) => {
    if (piece[0] === "'") return quoted?.replaceAll("''", "'") ?? "'";
    return TOKENS.test(piece) ? piece.replace(/(.)\1*/g, fill) : piece;
  });
};
