import {compile, type Search, type State} from './parse.ts';

/** Compiled patterns are kept until they weigh this much, in states. */
const MAX_KEPT = 500_000;
/** Each character of a pattern may need a native expression, which weighs as much as many states. */
const STATES_PER_CHARACTER = 50;
/** A `\p{…}` stands for hundreds of ranges. */
const STATES_PER_PROPERTY = 5000;

const searches = new Map<string, Search>();
let kept = 0;
let rounds = 0;

function searchFor(pattern: string, spend: (steps: number) => void): Search {
  const known = searches.get(pattern);
  if (known) return known;
  const reading = pattern.length * STATES_PER_CHARACTER + (pattern.split(/\\p/i).length - 1) * STATES_PER_PROPERTY;
  spend(reading);
  const search = compile(pattern);
  spend(search.size);
  const weight = reading + search.size;
  if ((kept += weight) > MAX_KEPT) {
    searches.clear();
    kept = weight;
  }
  searches.set(pattern, search);
  return search;
}

/**
 * Whether the pattern is found in the value, as `RegExp` with the `u` flag would say. All paths through the pattern
 * advance together, and each lookaround is settled for every position in one pass of its own, so the work is at most
 * the pattern's states times the value's length.
 */
export function matches(pattern: string, value: string, spend: (steps: number) => void): boolean {
  const lookarounds = new Map<Search, Uint8Array>();

  function holds(test: RegExp | Search, at: number): boolean {
    if (test instanceof RegExp) {
      test.lastIndex = at;
      return test.test(value);
    }
    let ends = lookarounds.get(test);
    if (!ends) {
      lookarounds.set(test, (ends = new Uint8Array(value.length + 1)));
      scan(test, ends);
    }
    return !ends[at] === !!test.negated;
  }

  /** Marks in `ends` each position where a match ends. Without `ends`, stops at the first. */
  function scan({start, backward}: Search, ends?: Uint8Array): boolean {
    let current: State[] = [];
    let following: State[] = [];
    for (let at = backward ? value.length : 0; at >= 0 && at <= value.length;) {
      const width = value.codePointAt(backward ? at - 2 : at)! > 0xffff ? 2 : 1;
      const from = backward ? at - width : at;
      const round = ++rounds;
      let steps = 0;
      for (let state: State | undefined = start; state; state = current.pop()) {
        steps++;
        if (state.round === round) continue;
        state.round = round;
        if (!state.next.length) {
          if (!ends) return true;
          ends[at] = 1;
        } else if (state.reads) {
          if (from >= 0 && holds(state.reads, from)) following.push(state.next[0]);
        } else if (!state.needs || holds(state.needs, at)) for (const next of state.next) current.push(next);
      }
      spend(steps);
      [current, following] = [following, current];
      at += backward ? -width : width;
    }
    return false;
  }

  return scan(searchFor(pattern, spend));
}
