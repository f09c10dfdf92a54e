import {isObject} from './json.ts';

/** The protocol's rules for reading a value as another type. */
export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function toBoolean(value: unknown): boolean {
  if (typeof value === 'string') return value.length === 4 && value.toLowerCase() === 'true';
  if (typeof value === 'number') return value !== 0;
  return (isObject(value) ? value.valid : value) === true;
}

/** Undefined for whatever is not a number or a decimal string. */
export function toNumber(value: unknown): number | undefined {
  if (typeof value === 'string' && /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(value.trim())) value = +value;
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}
