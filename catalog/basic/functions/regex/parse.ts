import {Fault, quote} from '../../../../src/protocol/errors.ts';

const MAX_LENGTH = 10_000;
const MAX_DEPTH = 100;
const MAX_STATES = 200_000;

/** A state of the automaton. One with no `next` accepts. */
export interface State {
  next: State[];
  /** A sticky expression for the one character that this state reads. */
  reads?: RegExp;
  /** What must hold here: a sticky `^`, `$`, `\b` or `\B`, or a lookaround. */
  needs?: RegExp | Search;
  /** The last round of a scan to have reached this state. */
  round?: number;
}

/** An automaton to run over the whole value. A lookahead's is built and run backward, from where it may end. */
export interface Search {
  start: State;
  backward?: boolean;
  negated?: boolean;
}

/** Part of a pattern. Its size is known before it is built, so that a huge repeat is refused at no cost. */
interface Piece {
  size: number;
  build(next: State, backward: boolean): State;
}

const ESCAPE = String.raw`\\(?:[pPu]\{[\w=]*\}|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|c\w|.)`;
const TOKEN = String.raw`\[(?:\\.|[^\]\\])*\]?|${ESCAPE}|\((?:\?(?:<?[=!]|P?<[^>(]+>|.))?|(?:[*+?]|\{(?:\d+,?\d*|,\d+)\})\??|.`;

/** Rewrites for the `u` flag what other dialects allow: needless escapes, lone brackets and `[\w-.]`. */
const strict = (atom: string) =>
  atom
    .replace(/\\([^a-z\d])|^[\]{}]$/giu, (all, sign = all) => `\\u{${sign.codePointAt(0).toString(16)}}`)
    .replace(/-?\\(?:[dsw]|p\{[\w=]*\})-?/gi, (set) => set.replaceAll('-', '\\-'));

const total = (pieces: Piece[]) => pieces.reduce((sum, piece) => sum + piece.size, 1);

const repeat = (piece: Piece, min: number, max: number): Piece => ({
  size: (piece.size + 1) * (max === Infinity ? min + 1 : max || 1),
  build(next, backward) {
    let state = next;
    if (max === Infinity) {
      state = {next: [next]};
      state.next.push(piece.build(state, backward));
    } else for (let i = min; i < max; i++) state = {next: [next, piece.build(state, backward)]};
    for (let i = 0; i < min; i++) state = piece.build(state, backward);
    return state;
  },
});

/** Builds the automaton for a pattern, and says about how many states it has. */
export function compile(pattern: string): Search & {size: number} {
  const fault = (reason: string) => new Fault('EXPRESSION_ERROR', `The pattern ${quote(pattern)} ${reason}.`);
  const bound = (value: number, limit: number, unit: string) => {
    if (value > limit) throw fault(`is over the limit of ${limit} ${unit}`);
  };
  bound(pattern.length, MAX_LENGTH, 'characters');
  const [prefix, flags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [''];
  const tokens = pattern.slice(prefix.length).match(new RegExp(TOKEN, 'gsu')) ?? [];
  let at = 0;

  function atom(token: string, depth: number): Piece {
    if (/^\((\?(:|<?[=!]|P?<.+>))?$/.test(token)) {
      const inner = alternatives(depth + 1);
      if (tokens[at++] !== ')') throw fault('has an unclosed "("');
      if (!/[=!]$/.test(token)) return inner;
      const backward = token[2] !== '<';
      const negated = token.endsWith('!');
      return {
        size: inner.size + 2,
        build: (next) => ({next: [next], needs: {start: inner.build({next: []}, backward), backward, negated}}),
      };
    }
    if (/^\\[1-9k]/.test(token)) throw fault(`has a backreference, ${token}, which is not supported`);
    const source = token === '\\A' ? '^' : /^\\z$/i.test(token) ? '$' : token;
    try {
      // A POSIX class would pass for a list of its letters.
      if (/.\[:\w+:\]$/.test(token)) throw token;
      // One character or one position leaves the native engine nothing to backtrack over.
      const test = new RegExp(strict(source), `${flags}uy`);
      const role = /^([$^]|\\b)$/i.test(source) ? 'needs' : 'reads';
      return {size: 1, build: (next) => ({next: [next], [role]: test})};
    } catch {
      throw fault(`has ${quote(token)}, which is not valid there or not supported`);
    }
  }

  function sequence(depth: number): Piece {
    const pieces: Piece[] = [];
    while (at < tokens.length && tokens[at] !== '|' && tokens[at] !== ')') {
      let piece = atom(tokens[at++], depth);
      // Whether a repeat is lazy changes where a match ends, never whether there is one.
      const [count, sign, least, comma, most] = /^(?:([*+?])|\{(\d*)(,?)(\d*)\})/.exec(tokens[at] ?? '') ?? [];
      if (count) {
        const min = sign ? +(sign === '+') : +least!;
        const max = sign === '?' ? 1 : most ? +most : sign || comma ? Infinity : min;
        if (min > max) throw fault(`has the counts of ${count} out of order`);
        piece = repeat(piece, min, max);
        at++;
      }
      pieces.push(piece);
    }
    return {
      size: total(pieces),
      build: (next, backward) =>
        (backward ? pieces : [...pieces].reverse()).reduce((state, piece) => piece.build(state, backward), next),
    };
  }

  function alternatives(depth: number): Piece {
    bound(depth, MAX_DEPTH, 'nested groups');
    const options = [sequence(depth)];
    while (tokens[at] === '|') {
      at++;
      options.push(sequence(depth));
    }
    if (options.length === 1) return options[0];
    return {size: total(options), build: (next, backward) => ({next: options.map((it) => it.build(next, backward))})};
  }

  const {size, build} = alternatives(0);
  if (at < tokens.length) throw fault('has an unmatched ")"');
  bound(size, MAX_STATES, 'states, once its repeats are written out');
  return {start: build({next: []}, false), size};
}
