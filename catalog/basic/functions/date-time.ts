/** A date, a time or both, in pieces that join into ISO 8601. */
export interface DateTimeParts {
  /** `2027-03-05` */
  date?: string;
  /** `14:07` */
  time?: string;
  /** `:09` or `:09.25` */
  seconds?: string;
  /** `Z` or `-08:00` */
  zone?: string;
}

const DATE = /^(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?:[T ]|$)/i;
/** Models also write "2:30 PM", which is not half past two at night. */
const TIME =
  /^(\d\d?)(:[0-5]\d)?(:[0-5]\d(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?\s?(?:(Z|UTC|GMT)|(?:UTC|GMT)?([+-](?:[01]\d|2[0-3])):?([0-5]\d)?)?$/i;

/** "March 5, 2027", or "Fri, 05 Mar 2027" as in mail and feeds. */
const DATE_IN_WORDS =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?:(\d\d?) )?([a-z]{3,9})\.? (?:(\d\d?)(?:st|nd|rd|th)?,? )?(\d{4})(?:,? (?:at )?|$)/i;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** As seconds since 1970 this is the year 5138, and as milliseconds 1973. */
const LEAST_MILLISECONDS = 1e11;
/** A smaller number is more likely a year, or a date without its dashes. */
const LEAST_SECONDS = 1e8;

const twoDigits = (value: string | number): string => String(value).padStart(2, '0');

/** An instant states no clock time, so it gets the viewer's. */
function fromEpoch(count: number): string {
  const instant = count < LEAST_MILLISECONDS ? count * 1000 : count;
  const offset = -new Date(instant).getTimezoneOffset();
  const clock = new Date(instant + offset * 60_000).toJSON() ?? '';
  const [hours, minutes] = [Math.trunc(Math.abs(offset) / 60), Math.abs(offset) % 60].map(twoDigits);
  return clock.replace('Z', `${offset < 0 ? '-' : '+'}${hours}:${minutes}`);
}

/** The same text, with a date in English words put in figures, and without a zone's name after its offset. */
function towardsIso(text: string): string {
  return text
    .replace(/(?<=[+-]\d\d:\d\d|Z)\[[\w/+-]{1,40}\]$/, '')
    .replace(DATE_IN_WORDS, (_, before, name, after, year) => {
      const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) + 1;
      return `${year}-${month}-${before ?? after ?? 1} `;
    });
}

function readTime(text: string): DateTimeParts | undefined {
  const [, hours, minutes, seconds, half, utc, zoneHours, zoneMinutes = '00'] = TIME.exec(text) ?? [];
  if (!(minutes || half) || Number(hours) > 23) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hours;
  return {
    time: twoDigits(hour) + (minutes ?? ':00'),
    seconds: seconds?.replace(',', '.'),
    zone: utc ? 'Z' : zoneHours && `${zoneHours}:${zoneMinutes}`,
  };
}

/**
 * Reads ISO 8601, a date in English words, a time alone, or seconds or milliseconds since 1970. Text is taken as written: no zone shifts it.
 * Undefined for anything else, and for a day that does not exist.
 */
export function readDateTime(value: unknown): DateTimeParts | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = Number(value) >= LEAST_SECONDS ? fromEpoch(Number(value)) : towardsIso(String(value).trim());
  const [written, year, month, day = '1'] = DATE.exec(text) ?? [];
  if (!written) return readTime(text);
  const date = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  // `Date` rolls 30 February into March.
  if (new Date(date).getUTCDate() !== Number(day)) return undefined;
  if (written === text) return {date};
  const time = readTime(text.slice(written.length));
  return time && {date, ...time};
}
