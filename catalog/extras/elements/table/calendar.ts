// Names of months and days, which sort by the calendar and not by the alphabet.
import {perLocale} from '../../caches.ts';

/** The place of a text in time, if it is such a name. */
export type CalendarReader = (value: unknown) => number | undefined;

const LONGEST = 40;
const YEAR = /\b\d{4}\b|\b\d\d$/;

const bare = (name: string): string => name.toLowerCase().replace(/[\s.,'’-]/g, '');

function placesOf(locale: string, unit: 'month' | 'weekday'): Map<string, number> {
  // 1 January 2024 was a Monday.
  const dates = Array.from({length: unit === 'month' ? 12 : 7}, (_, index) =>
    unit === 'month' ? Date.UTC(2024, index) : Date.UTC(2024, 0, 1 + index),
  );
  const places = new Map<string, number>();
  for (const language of ['en-US', 'en-GB', locale]) {
    for (const width of ['short', 'long']) {
      const {format} = new Intl.DateTimeFormat(language, {[unit]: width, timeZone: 'UTC', calendar: 'gregory'});
      dates.forEach((date, index) => places.set(bare(format(date)), index));
    }
  }
  return places;
}

function readerOf(places: Map<string, number>): CalendarReader {
  return (value) => {
    if (typeof value !== 'string' || value.length > LONGEST) return undefined;
    const place = places.get(bare(value.replace(YEAR, '')));
    return place === undefined ? undefined : Number(YEAR.exec(value)?.[0] ?? 0) * 12 + place;
  };
}

const readersOf = perLocale((locale) => [placesOf(locale, 'month'), placesOf(locale, 'weekday')].map(readerOf));

/** The reader that knows every one of these values, in English or the page's language: "Mar", "March 2026", "Tue". */
export function calendarReader(values: unknown[], locale: string): CalendarReader | undefined {
  if (!values.length || values.some((value) => typeof value !== 'string' || value.length > LONGEST)) return undefined;
  return readersOf(locale).find((read) => values.every((value) => read(value) !== undefined));
}
