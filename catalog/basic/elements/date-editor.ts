import {readDateTime, type DateTimeParts} from '../functions/date-time.ts';
import type {BasicStrings} from '../strings.ts';

export type DateInputType = 'date' | 'time' | 'datetime-local';

/** Without a maximum, a browser takes years of six digits, and the keys that were meant for the time go there. */
export const LATEST = {date: '9999-12-31', time: '', 'datetime-local': '9999-12-31T23:59'};

const INCOMPLETE = {date: 'incompleteDate', time: 'incompleteTime', 'datetime-local': 'incompleteDateTime'} as const;

/** The part of a value that an input shows. It is cut out as written: no zone can shift the day. */
export function toInputValue(value: string | undefined, type: DateInputType, defaultTime = '00:00'): string {
  const {date = '', time} = readDateTime(value) ?? {};
  if (type === 'time') return time ?? '';
  return type === 'date' ? date : date && `${date}T${time ?? defaultTime}`;
}

/** The key of the message for an input that is filled only in part, or whose year is not of four digits. */
export function incompleteness(input: HTMLInputElement): keyof BasicStrings | false {
  const oddYear = input.type !== 'time' && input.value !== '' && !/^[1-9]\d{3}-/.test(input.value);
  return (input.validity.badInput || oddYear) && INCOMPLETE[input.type as DateInputType];
}

/** Joins a date or time input to a value, of which it changes only its own part. */
export class DateEditor {
  /** The value as it was given. It outlasts the moments in which a half-typed input reads as empty. */
  #given: DateTimeParts = {};
  #synced?: {value: string; type: string};

  show(input: HTMLInputElement, value = ''): void {
    // Setting a half-typed input would wipe it.
    if (this.#synced?.value === value && this.#synced.type === input.type) return;
    this.#synced = {value, type: input.type};
    this.#given = readDateTime(value) ?? {};
    input.value = toInputValue(value, input.type as DateInputType);
  }

  /** The value after an edit. */
  read(input: HTMLInputElement): string {
    const value = input.value && this.#merged(input);
    this.#synced = {value, type: input.type};
    return value;
  }

  #merged({type, value}: HTMLInputElement): string {
    const [first, second] = value.split('T');
    const edited = type === 'time' ? {time: first} : {date: first, ...(second && {time: second})};
    const {date, time, seconds, zone = ''} = {...this.#given, ...edited};
    if (!time) return first;
    const clock = time.slice(0, 5);
    return date ? `${date}T${clock}${seconds ?? ':00'}${zone}` : `${clock}${seconds ?? ''}${zone}`;
  }
}
