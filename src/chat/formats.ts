import type {OnDemand} from '../index.ts';

/** The parts that define formats, by the format's name. The classic script has none, for it fetches nothing. */
export const formatParts = new Map<string | undefined, OnDemand<unknown>>();

/** Undefined if the format needs no loading. */
export function loadFormat(name: string | undefined): Promise<unknown> | undefined {
  const part = formatParts.get(name);
  return part?.module ? undefined : part?.load();
}
